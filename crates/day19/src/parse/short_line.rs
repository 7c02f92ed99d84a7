//! The hot leaf of the grammar: a beacon line that fits in one 16-byte vector.

use fearless_simd::prelude::*;
use fearless_simd::u8x16;
use grid_geometry::Point3;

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
    let bytes = u8x16::from_slice(simd, &window[..16]);
    let minuses = bytes.simd_eq(b'-').to_bitmask() as u32;
    let digits = (bytes - b'0').simd_le(9).to_bitmask() as u32;
    // The bits past the vector are set too, so there are always three stops.
    let mut stops = !(minuses | digits);

    let (mut beacon, mut start, mut valid, mut signs) = (Point3::ZERO, 0, true, 0);
    for axis in 0..3 {
        let end = (stops.trailing_zeros() as usize).min(18);
        stops &= stops - 1;
        let negative = minuses >> start & 1;
        let first = start + negative as usize;
        let length = end.wrapping_sub(first);
        valid &= (length.wrapping_sub(1) < 4) & ((axis == 2) | (window[end] == b','));
        signs |= negative << start;
        beacon[axis] = number(&window[first..], length) * (1 - 2 * negative as i32);
        start = end + 1;
    }
    valid &= minuses & ((1 << start) - 1) == signs;
    match window[start - 1..] {
        [b'\n', ..] if valid => Some((beacon, start)),
        [b'\r', b'\n', ..] if valid => Some((beacon, start + 1)),
        _ => None,
    }
}

/// The number that the first `length` bytes spell, if they are 1 to 4 digits.
#[inline(always)]
fn number(bytes: &[u8], length: usize) -> i32 {
    let word = u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]);
    let digits = (word & 0x0f0f_0f0f).wrapping_shl((length as u32).wrapping_mul(8).wrapping_neg());
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff;
    (pairs.wrapping_mul(100 << 16 | 1) >> 16) as i32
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
            assert!(taken > 5000, "only {taken} lines took the short way");
        });
    }
}
