//! The grammar's fast path: a beacon line whose numbers have at most four characters each.
//!
//! Each of the three numbers has one of four lengths, so a line has one of 64 *shapes*. The
//! positions of the commas and of the line's end show which. The shape's shuffle moves each number
//! to the end of its own four bytes, where all three are checked and converted at once:
//!
//! ```text
//!                          x    y    z    the two commas
//! -618,7,-21    becomes    -618 0007 0-21 ,,
//! ```
//!
//! A short number is padded with zeros on the left, even in front of its minus sign.

use fearless_simd::prelude::*;
use fearless_simd::{i8x16, i32x4, u8x16, u16x8};
use grid_geometry::Point3;

/// How to shuffle and check the lines whose numbers have three given lengths.
#[derive(Clone, Copy)]
struct LineShape {
    /// For each shuffled byte, where in the line it comes from, or [`NOWHERE`] for a leading 0.
    sources: [u8; 16],
    /// For each shuffled byte, the minus sign or the comma that may stand there, or else 0. As with
    /// the bytes of the line, `'0'` has been subtracted from it.
    allowed: [u8; 16],
    /// The length of the line, without its line end.
    length: usize,
}

/// A source that makes the shuffle write 0.
const NOWHERE: u8 = 0x80;

/// The shuffled bytes are four for each number, and then the two commas.
const FIRST_COMMA: usize = 12;

impl LineShape {
    const BLANK: Self = Self { sources: [NOWHERE; 16], allowed: [0; 16], length: 0 };

    /// Returns the shape of a line whose three numbers end just before these positions.
    const fn new(ends: [usize; 3]) -> Self {
        let starts = [0, ends[0] + 1, ends[1] + 1];
        let mut shape = Self { length: ends[2], ..Self::BLANK };

        // A constant function cannot use `for`.
        let mut axis = 0;
        while axis < 3 {
            let length = ends[axis] - starts[axis];
            let first_byte = 4 * (axis + 1) - length;
            let mut offset = 0;
            while offset < length {
                shape.sources[first_byte + offset] = (starts[axis] + offset) as u8;
                offset += 1;
            }
            if length > 1 {
                shape.allowed[first_byte] = b'-'.wrapping_sub(b'0');
            }
            if axis < 2 {
                shape.sources[FIRST_COMMA + axis] = ends[axis] as u8;
                shape.allowed[FIRST_COMMA + axis] = b','.wrapping_sub(b'0');
            }
            axis += 1;
        }
        shape
    }
}

/// A perfect hash: each of the 64 shapes has an index of its own. Each end has four possible values
/// once the ends before it are known, so it needs only two more bits of the index.
const fn shape_index([x_end, y_end, z_end]: [usize; 3]) -> usize {
    (x_end + 4 * y_end + 16 * z_end) % 64
}

static SHAPES: [LineShape; 64] = {
    let mut shapes = [LineShape::BLANK; 64];
    // The three digits of this counter in base 4 give the lengths of the three numbers.
    let mut counter = 0;
    while counter < 64 {
        let [x, y, z] = [1 + counter % 4, 1 + counter / 4 % 4, 1 + counter / 16];
        let ends = [x, x + 1 + y, x + 1 + y + 1 + z];
        shapes[shape_index(ends)] = LineShape::new(ends);
        counter += 1;
    }
    shapes
};

/// Reads lines for as long as they are short beacons, and returns the rest of the text.
///
/// It accepts only lines that the full grammar accepts too. It stops at any unusual line, and when
/// the rest of the text is shorter than the window of [`read_line`].
#[inline(always)]
pub(super) fn read_run<'a, S: Simd>(
    simd: S,
    mut text: &'a [u8],
    beacons: &mut Vec<Point3>,
) -> &'a [u8] {
    while let Some(window) = text.first_chunk()
        && let Some((beacon, length)) = read_line(simd, window)
    {
        beacons.push(beacon);
        text = &text[length..];
    }
    text
}

/// Returns the beacon that `window` starts with, and the length of its line with the line end.
///
/// The window is longer than the vector, so that the line end can be read with no bounds check.
/// Nothing here branches on the signs or the lengths of the numbers, which are random.
#[inline(always)]
fn read_line<S: Simd>(simd: S, window: &[u8; 24]) -> Option<(Point3, usize)> {
    // A *stop* is a byte that is less than `-` as a signed number. Commas and line ends are stops,
    // and digits are not. The mask has a bit for each stop. Its bits past the vector are set too,
    // so there are always at least three.
    let text = u8x16::from_slice(simd, &window[..16]);
    let stops = text.bitcast::<i8x16<S>>().simd_lt(b'-' as i8).to_bitmask() as u32 | !0xffff;
    let from_second = stops & (stops - 1);
    let from_third = from_second & (from_second - 1);
    let ends = [stops, from_second, from_third].map(|mask| mask.trailing_zeros() as usize);
    let shape = &SHAPES[shape_index(ends)];

    // Each byte must be the character that the shape allows there, or a digit within a number.
    let bytes = (text - b'0').swizzle_dyn_precise(u8x16::load_array_ref(simd, &shape.sources));
    let is_digit = bytes.simd_le(9).to_bitmask() & ((1 << FIRST_COMMA) - 1);
    let is_allowed = bytes.simd_eq(u8x16::load_array_ref(simd, &shape.allowed)).to_bitmask();
    let all_bytes_are_valid = (is_digit | is_allowed) == 0xffff;
    // A line with a longer number has no shape, but its hash still picks one.
    let has_that_shape = shape.length == ends[2];
    if !all_bytes_are_valid || !has_that_shape {
        return None;
    }

    // The `min` changes nothing, but shows the compiler that the index is within the window.
    let length = match window[ends[2].min(16)..] {
        [b'\n', ..] => ends[2] + 1,
        [b'\r', b'\n', ..] => ends[2] + 2,
        _ => return None,
    };

    // A minus sign is now `'-' - '0'`, which is -3. Taking the maximum with 0 removes it.
    let digits = bytes.bitcast::<i8x16<S>>().max(0);

    // Join neighbours twice: 0, 6, 1, 8 become 6, 18, and those become 618. The earlier of two
    // neighbours is the low half of its lane. The multiplication adds 10 or 100 times that half to
    // the high half, and the shift keeps only the sum.
    let pairs = (digits.bitcast::<u16x8<S>>() * (10 << 8 | 1)) >> 8;
    let magnitudes = (pairs.bitcast::<i32x4<S>>() * (100 << 16 | 1)) >> 16;

    // If removing minus signs did not change a number's four bytes, it has none.
    let has_no_sign = digits.bitcast::<i32x4<S>>().simd_eq(bytes.bitcast::<i32x4<S>>());
    let [x, y, z, _] = has_no_sign.select(magnitudes, -magnitudes).to_array();
    Some((Point3::new(x, y, z), length))
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;
    use grid_geometry::VectorPath;

    use super::*;

    /// Runs the fast path on the line that `text` starts with.
    fn read_fast(text: &[u8]) -> Option<(Point3, usize)> {
        let window = text.first_chunk().unwrap();
        dispatch!(VectorPath::current_level(), simd => read_line(simd, window))
    }

    #[test]
    fn lines_of_every_shape_take_the_fast_path() {
        let numbers = [7, 42, -3, 618, -59, 1000, -987];
        test_support::on_each_vector_path(|| {
            for x in numbers {
                for y in numbers {
                    for z in numbers {
                        let line = format!("{x},{y},{z}\n");
                        let padded = format!("{line:24}");
                        let expected = (Point3::new(x, y, z), line.len());
                        assert_eq!(read_fast(padded.as_bytes()), Some(expected));
                    }
                }
            }
        });
    }

    #[test]
    fn the_full_grammar_agrees_on_every_line_that_the_fast_path_accepts() {
        let mut rng = fastrand::Rng::with_seed(19);
        test_support::on_each_vector_path(|| {
            let mut accepted = 0;
            for _ in 0..20_000 {
                let [x, y, z] =
                    [(); 3].map(|()| rng.i32(-20_000..20_000) / 10_i32.pow(rng.u32(..5)));
                let line_end = ["\n", "\r\n"][rng.usize(..2)];
                let padding = " ".repeat(24);
                let mut text = format!("{x},{y},{z}{line_end}{padding}").into_bytes();
                // Change up to two bytes.
                for _ in 0..rng.usize(..3) {
                    text[rng.usize(..18)] = b"0189-,+/:\n\r ."[rng.usize(..13)];
                }

                if let Some((beacon, length)) = read_fast(&text) {
                    assert_eq!(crate::parse::beacon(&text).ok(), Some((&text[length..], beacon)));
                    accepted += 1;
                }
            }
            assert!(accepted > 3000, "only {accepted} lines took the fast path");
        });
    }
}
