//! The hot leaf of the grammar: a beacon line whose numbers have at most four characters each.
//!
//! Where the commas and the line's end are picks one of 64 layouts. That moves each number to the
//! end of its own four bytes, where all three are checked and converted at once:
//!
//! ```text
//! -618,7,-21    becomes    -618 0007 0-21 ,,
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{i8x16, i32x4, u8x16, u16x8};
use grid_geometry::Point3;

#[derive(Clone, Copy)]
struct Layout {
    /// For each byte, where in the line it comes from, or [`NOWHERE`] for a leading 0.
    sources: [u8; 16],
    /// For each byte, the one character besides a digit that may stand there, less `'0'`.
    allowed: [u8; 16],
    length: usize,
}

const NOWHERE: u8 = 0x80;

/// The numbers' lengths give 64 different values of this.
const fn layout_index([x_end, y_end, z_end]: [usize; 3]) -> usize {
    (x_end + 4 * y_end + 16 * z_end) % 64
}

static LAYOUTS: [Layout; 64] = {
    let blank = Layout { sources: [NOWHERE; 16], allowed: [0; 16], length: 0 };
    let (mut layouts, mut lengths) = ([blank; 64], 0);
    while lengths < 64 {
        let (mut layout, mut ends, mut at, mut byte) = (blank, [0; 3], 0, 0);
        while byte < 12 {
            let (axis, left) = (byte / 4, 4 - byte % 4);
            let length = 1 + (lengths >> (2 * axis)) % 4;
            if left <= length {
                layout.sources[byte] = at as u8;
                at += 1;
            }
            if left == length && length > 1 {
                layout.allowed[byte] = b'-'.wrapping_sub(b'0');
            }
            if left == 1 {
                (ends[axis], at) = (at, at + 1);
            }
            byte += 1;
        }
        (layout.sources[12], layout.sources[13]) = (ends[0] as u8, ends[1] as u8);
        (layout.allowed[12], layout.allowed[13]) =
            (b','.wrapping_sub(b'0'), b','.wrapping_sub(b'0'));
        layout.length = ends[2];
        layouts[layout_index(ends)] = layout;
        lengths += 1;
    }
    layouts
};

/// Reads lines for as long as they are short beacons, and returns the rest. It takes nothing that
/// the full grammar would refuse, and leaves that grammar whatever is unusual.
#[inline(always)]
pub(super) fn read_run<'a, S: Simd>(
    simd: S,
    mut text: &'a [u8],
    beacons: &mut Vec<Point3>,
) -> &'a [u8] {
    while let Some((beacon, length)) = text.first_chunk().and_then(
        #[inline(always)]
        |window| read_line(simd, window),
    ) {
        beacons.push(beacon);
        text = &text[length..];
    }
    text
}

/// Nothing here branches on the signs or the lengths of the numbers, which are random.
#[inline(always)]
fn read_line<S: Simd>(simd: S, window: &[u8; 24]) -> Option<(Point3, usize)> {
    let text = u8x16::from_slice(simd, &window[..16]);
    // The bits past the vector are set too, so there are always three stops.
    let first = text.bitcast::<i8x16<S>>().simd_lt(b'-' as i8).to_bitmask() as u32 | !0xffff;
    let second = first & (first - 1);
    let ends = [first, second, second & (second - 1)].map(|stops| stops.trailing_zeros() as usize);
    let layout = &LAYOUTS[layout_index(ends)];

    let bytes = (text - b'0').swizzle_dyn_precise(u8x16::load_array_ref(simd, &layout.sources));
    let is_digit = bytes.simd_le(9).to_bitmask() & 0xfff;
    let is_allowed = bytes.simd_eq(u8x16::load_array_ref(simd, &layout.allowed)).to_bitmask();
    if is_digit | is_allowed != 0xffff || layout.length != ends[2] {
        return None;
    }
    let length = match window[ends[2].min(16)..] {
        [b'\n', ..] => ends[2] + 1,
        [b'\r', b'\n', ..] => ends[2] + 2,
        _ => return None,
    };

    // Neighbouring digits are joined into twos, and then into fours.
    let digits = bytes.bitcast::<i8x16<S>>().max(0);
    let twos = (digits.bitcast::<u16x8<S>>() * (10 << 8 | 1)) >> 8;
    let sizes = (twos.bitcast::<i32x4<S>>() * (100 << 16 | 1)) >> 16;
    let has_no_sign = digits.bitcast::<i32x4<S>>().simd_eq(bytes.bitcast::<i32x4<S>>());
    let [x, y, z, _] = has_no_sign.select(sizes, -sizes).to_array();
    Some((Point3::new(x, y, z), length))
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;
    use grid_geometry::VectorPath;

    use super::*;

    #[test]
    fn whatever_it_takes_the_full_grammar_reads_alike() {
        let mut rng = fastrand::Rng::with_seed(19);
        test_support::on_each_vector_path(|| {
            let mut taken = 0;
            for _ in 0..20_000 {
                let [x, y, z] =
                    [(); 3].map(|()| rng.i32(-20_000..20_000) / 10_i32.pow(rng.u32(..5)));
                let mut text =
                    format!("{x},{y},{z}{}{:24}", ["\n", "\r\n"][rng.usize(..2)], "").into_bytes();
                for _ in 0..rng.usize(..3) {
                    text[rng.usize(..18)] = b"0189-,+/:\n\r ."[rng.usize(..13)];
                }
                let window = text.first_chunk().unwrap();
                if let Some((beacon, length)) =
                    dispatch!(VectorPath::current_level(), simd => read_line(simd, window))
                {
                    assert_eq!(crate::parse::beacon(&text).ok(), Some((&text[length..], beacon)));
                    taken += 1;
                }
            }
            assert!(taken > 3000, "only {taken} lines took the short way");
        });
    }
}
