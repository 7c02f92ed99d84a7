//! The values that a grid can show.
//!
//! Each value is converted to an integer, its *key*, without losing a digit. So the rest of the
//! crate does not need to be generic over the type of a cell.

/// A character, a boolean or a number, or an `Option` of one.
pub trait Cell: Sized {
    #[doc(hidden)]
    const KIND: Kind;

    /// `None` if there is nothing in the cell.
    #[doc(hidden)]
    fn key(&self) -> Option<Key>;
}

/// A value as an integer. Within one [`Kind`], keys compare as their values do.
pub(super) type Key = u128;

/// What a key stands for.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Character,
    Boolean,
    /// Any integer that an `i128` holds.
    Integer,
    U128,
    F32,
    F64,
}

/// Flipping this bit maps an `i128` to a key in the same order. So it is also the key of 0.
const SIGN: Key = 1 << 127;

impl Kind {
    pub(super) const NUMBERS: [Self; 4] = [Self::Integer, Self::U128, Self::F32, Self::F64];

    /// Whether a cell of a grid in space is see-through: `.`, a space, `false` or 0.
    #[inline]
    pub(super) fn is_clear(self, key: Key) -> bool {
        match self {
            Self::Character => key == '.' as Key || key == ' ' as Key,
            Self::Boolean | Self::U128 => key == 0,
            Self::Integer | Self::F32 | Self::F64 => key == SIGN,
        }
    }

    /// Returns the value as text, with all its digits.
    pub(super) fn text(self, key: Key) -> String {
        match self {
            Self::Character => character(key).to_string(),
            Self::Boolean => (key == 1).to_string(),
            Self::Integer => (key ^ SIGN).cast_signed().to_string(),
            Self::U128 => key.to_string(),
            Self::F32 => format!("{:?}", float(key) as f32),
            Self::F64 => format!("{:?}", float(key)),
        }
    }

    /// Returns the text to write in a cell. Only a long float is rounded.
    pub(super) fn label(self, key: Key) -> String {
        const LONGEST_FLOAT: usize = 7;
        let text = self.text(key);
        if !matches!(self, Self::F32 | Self::F64) || text.len() <= LONGEST_FLOAT {
            return text;
        }
        let number = float(key);
        if (0.01..1000.0).contains(&number.abs()) {
            format!("{number:.3}")
        } else {
            format!("{number:.2e}")
        }
    }
}

pub(super) fn character(key: Key) -> char {
    char::from_u32(key as u32).unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// Read as an integer, the bits of a positive float grow with its value. So the key of a float is
/// the key of the integer with the same sign, and the bits of its absolute value. NaN is an empty
/// cell.
#[inline]
fn key_of_float(number: f64) -> Option<Key> {
    if number.is_nan() {
        return None;
    }
    let magnitude = i128::from(number.abs().to_bits());
    let signed = if number < 0.0 { -magnitude } else { magnitude };
    signed.key()
}

/// The inverse of [`key_of_float`].
fn float(key: Key) -> f64 {
    let signed = (key ^ SIGN).cast_signed();
    let magnitude = f64::from_bits(signed.unsigned_abs() as u64);
    if signed < 0 { -magnitude } else { magnitude }
}

impl<T: Cell> Cell for Option<T> {
    const KIND: Kind = T::KIND;

    fn key(&self) -> Option<Key> {
        self.as_ref()?.key()
    }
}

/// Implements [`Cell`] for some types, given their kind and the expression for their key.
macro_rules! cells {
    ($($type:ty)*, $kind:ident, |$value:ident| $key:expr) => {$(
        impl Cell for $type {
            const KIND: Kind = Kind::$kind;

            #[inline]
            fn key(&self) -> Option<Key> {
                let $value = *self;
                $key
            }
        }
    )*};
}

cells!(char, Character, |c| Some(c as Key));
cells!(bool, Boolean, |is_set| Some(is_set.into()));
cells!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 usize, Integer, |n| Some(n as i128 as Key ^ SIGN));
cells!(u128, U128, |n| Some(n));
cells!(f32, F32, |number| key_of_float(number.into()));
cells!(f64, F64, |number| key_of_float(number));

#[cfg(test)]
mod tests {
    use super::*;

    fn check<T: Cell + std::fmt::Debug>(rising: &[T]) {
        let keys = Vec::from_iter(rising.iter().map(|value| value.key().unwrap()));
        assert!(keys.is_sorted_by(|a, b| a < b));
        for (key, value) in keys.into_iter().zip(rising) {
            assert_eq!(T::KIND.text(key), format!("{value:?}"));
        }
    }

    #[test]
    fn keys_keep_the_order_and_every_digit() {
        check(&[i128::MIN, -1, 0, 1 << 60, (1 << 60) + 1, i128::MAX]);
        check(&[0, u64::MAX - 1, u64::MAX]);
        check(&[0, u128::MAX - 1, u128::MAX]);
        check(&[f64::NEG_INFINITY, -2.5, -1e-300, 0.0, 0.1, 0.1 + 1e-16, 1e300]);
        check(&[-0.1_f32, 0.0, 0.1]);
        assert_eq!((f64::NAN.key(), None::<char>.key()), (None, None));
    }
}
