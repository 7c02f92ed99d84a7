//! The values that a grid can show, and their one exact form.

/// A character, a boolean or a number, or an `Option` of one.
pub trait Cell: Sized {
    #[doc(hidden)]
    const KIND: Kind;

    /// `None` if there is nothing in the cell.
    #[doc(hidden)]
    fn key(&self) -> Option<Key>;
}

/// A value as an integer. The keys of one [`Kind`] differ if their values do, and are in their order.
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

    /// The value with all its digits.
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

    /// What is written in a cell. Only a long float is rounded.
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

/// Without its sign, a float's bits rise with its size. So a float is keyed as the integer with those
/// bits and that sign.
#[inline]
fn key_of_float(number: f64) -> Option<Key> {
    let size = i128::from(number.abs().to_bits());
    if number.is_nan() { None } else { (if number < 0.0 { -size } else { size }).key() }
}

fn float(key: Key) -> f64 {
    let signed = (key ^ SIGN).cast_signed();
    let size = f64::from_bits(signed.unsigned_abs() as u64);
    if signed < 0 { -size } else { size }
}

impl<T: Cell> Cell for Option<T> {
    const KIND: Kind = T::KIND;

    fn key(&self) -> Option<Key> {
        self.as_ref()?.key()
    }
}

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
