//! The hot leaves of the grammar: the usual header, and a whole tile 64 bytes at a time.
//!
//! They take nothing that the full grammar would refuse, and leave it whatever is unusual. A tile's
//! text is checked and turned into a bit a byte at once. Its edges and its inside are picked out of
//! those bits later, for eight tiles together, one in each lane.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u64x8};

use super::Batch;
use crate::tiles::LONGEST_SPELLED;

/// The chunks of 64 bytes in the largest tile that is read this way.
const CHUNKS: usize = (LONGEST_SPELLED * (LONGEST_SPELLED + 2)).div_ceil(64);

const LANES: usize = 8;

/// The text of a blank tile, from which a real one may differ only by `#` in place of `.`.
pub(super) struct Template {
    side: usize,
    crlf: bool,
    text: [[u8; 64]; CHUNKS],
    /// A bit a byte: the cells, and the bytes that are part of the tile at all.
    cells: [u64; CHUNKS],
    used: [u64; CHUNKS],
}

/// Tiles that have been checked, and wait for a full vector.
#[derive(Default)]
pub(super) struct Waiting {
    /// For each chunk and tile, a bit for each byte that is `#`.
    hashes: [[u64; LANES]; CHUNKS + 1],
    count: usize,
}

/// The rest of the text and the ID, after a header in its usual form with an ID of up to 7 digits.
#[inline(always)]
pub(super) fn short_header(text: &[u8], crlf: bool) -> Option<(&[u8], u32)> {
    const EACH_BYTE: u64 = u64::MAX / 0xff;
    let after = text.strip_prefix(b"Tile ")?;
    let word: &[u8; 8] = after.first_chunk()?;
    // The CPU guesses where this search ends, and goes on to the tile without waiting for it.
    let digits = 1 + word[1..].iter().position(|&byte| byte == b':')?;
    let values = (u64::from_le_bytes(*word) ^ (EACH_BYTE * 0x30)) << (64 - 8 * digits);
    // Adding 0x76 sets the top bit of a byte above 9.
    if (values | values.wrapping_add(EACH_BYTE * 0x76)) & (EACH_BYTE * 0x80) != 0 {
        return None;
    }
    let rest = after[digits..].strip_prefix(if crlf { &b":\r\n"[..] } else { b":\n" })?;
    // Neighbouring digits are joined into twos, then fours, then all.
    let twos = (values.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    Some((rest, (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32))
}

/// The bytes from one row to the next, and those of a tile without its last line end.
#[inline(always)]
fn pitch_and_length(side: usize, crlf: bool) -> (usize, usize) {
    let pitch = side + 1 + usize::from(crlf);
    (pitch, pitch * (side - 1) + side)
}

#[inline(always)]
fn line_end(crlf: bool) -> &'static [u8] {
    if crlf { b"\r\n" } else { b"\n" }
}

impl Template {
    #[inline(always)]
    pub(super) fn new(side: usize, crlf: bool) -> Self {
        let (pitch, length) = pitch_and_length(side, crlf);
        let mut this =
            Self { side, crlf, text: [[b'.'; 64]; CHUNKS], cells: [0; CHUNKS], used: [0; CHUNKS] };
        for chunk in 0..length.div_ceil(64) {
            this.used[chunk] = u64::MAX >> (64 * chunk + 64).saturating_sub(length);
        }
        this.cells = this.used;
        for end in (side..length).step_by(pitch) {
            for (at, &byte) in (end..).zip(line_end(crlf)) {
                this.text[at / 64][at % 64] = byte;
                this.cells[at / 64] &= !(1 << (at % 64));
            }
        }
        this
    }

    /// Takes the tile that `body` starts with and returns the rest, if it is laid out as expected.
    #[inline(always)]
    pub(super) fn read<'a, S: Simd>(
        &self,
        simd: S,
        body: &'a [u8],
        waiting: &mut Waiting,
    ) -> Option<&'a [u8]> {
        let (_, length) = pitch_and_length(self.side, self.crlf);
        let rest = body.get(length..)?;
        let rest = if rest.is_empty() { rest } else { rest.strip_prefix(line_end(self.crlf))? };

        let mut wrong = 0;
        for chunk in 0..length.div_ceil(64) {
            let bytes = match body[64 * chunk..].first_chunk() {
                Some(bytes) => u8x64::load_array_ref(simd, bytes),
                None => u8x64::load_array(simd, padded(&body[64 * chunk..])),
            };
            let hashes = bytes.simd_eq(b'#').to_bitmask();
            let as_blank =
                bytes.simd_eq(u8x64::load_array_ref(simd, &self.text[chunk])).to_bitmask();
            wrong |= self.used[chunk] & !(as_blank | hashes & self.cells[chunk]);
            waiting.hashes[chunk][waiting.count % LANES] = hashes;
        }
        (wrong == 0).then(|| {
            waiting.count += 1;
            rest
        })
    }

    /// Adds the waiting tiles to `batch`.
    #[inline(always)]
    pub(super) fn unpack<S: Simd>(&self, simd: S, waiting: &mut Waiting, batch: &mut Batch) {
        let (side, (pitch, _)) = (self.side, pitch_and_length(self.side, self.crlf));
        let count = std::mem::take(&mut waiting.count);
        let across = (side - 2).div_ceil(8);
        let start = batch.blocks.len();
        batch.blocks.resize(start + LANES * across * across, 0);
        for (row, first) in (1..side - 1).step_by(8).enumerate() {
            for (column, x) in (1..side - 1).step_by(8).enumerate() {
                let mut block = u64x8::splat(simd, 0);
                for y in first..(first + 8).min(side - 1) {
                    block |= waiting.bits(simd, y * pitch + x, 8) << (8 * (y - first)) as u32;
                }
                for (tile, &block) in
                    batch.blocks[start..].chunks_exact_mut(across * across).zip(block.iter())
                {
                    tile[row * across + column] = block;
                }
            }
        }
        batch.blocks.truncate(start + count * across * across);

        // Each row, and each column from the top, has its first cell in the lowest bit.
        let (top, bottom) =
            (waiting.bits(simd, 0, side), waiting.bits(simd, (side - 1) * pitch, side));
        let (mut left, mut right) = (u64x8::splat(simd, 0), u64x8::splat(simd, 0));
        for y in 0..side {
            left |= waiting.bits(simd, y * pitch, 1) << y as u32;
            right |= waiting.bits(simd, y * pitch + side - 1, 1) << y as u32;
        }
        // Clockwise, the first cell is the highest. So the top and the right are backwards as they
        // are, and go in the upper half of their pairs.
        let gap = 32 - side as u32;
        let (top, right) = (top << 32, right << 32);
        let (top, right) = (top | top.reverse_bits() >> gap, right | right.reverse_bits() >> gap);
        let (bottom, left) =
            (bottom | bottom.reverse_bits() >> gap, left | left.reverse_bits() >> gap);
        let (even, odd) = (top.interleave(bottom), right.interleave(left));
        let (early, late) = (even.0.interleave(odd.0), even.1.interleave(odd.1));
        let pairs = [early.0.to_array(), early.1.to_array(), late.0.to_array(), late.1.to_array()];

        let start = batch.spellings.len();
        batch
            .spellings
            .extend(pairs.as_flattened().iter().map(|&pair| [pair as u32, (pair >> 32) as u32]));
        batch.spellings.truncate(start + 4 * count);
    }
}

impl Waiting {
    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.count == LANES
    }

    /// For each tile, the `count` bits from `offset` on.
    #[inline(always)]
    fn bits<S: Simd>(&self, simd: S, offset: usize, count: usize) -> u64x8<S> {
        let (chunk, shift) = (offset / 64, offset as u32 % 64);
        let mut bits = u64x8::load_array_ref(simd, &self.hashes[chunk]) >> shift;
        if shift as usize + count > 64 {
            bits |= u64x8::load_array_ref(simd, &self.hashes[chunk + 1]) << (64 - shift);
        }
        bits & ((1 << count) - 1)
    }
}

#[cold]
fn padded(end_of_text: &[u8]) -> [u8; 64] {
    let mut bytes = [0; 64];
    bytes[..end_of_text.len()].copy_from_slice(end_of_text);
    bytes
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;
    use grid_geometry::{BitGrid, TileSet, VectorPath};

    use super::*;
    use crate::parse::tile_by_rows;

    #[test]
    fn a_short_header_is_one_that_the_full_grammar_reads_alike() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let (id, crlf, damaged) = (rng.u32(..) >> rng.u32(..32), rng.bool(), rng.bool());
            let mut text =
                [format!("Tile {id}:").as_bytes(), line_end(crlf), b"#........."].concat();
            if damaged {
                text[rng.usize(..16)] = rng.u8(..);
            }
            let short = short_header(&text, crlf);
            assert!(short.is_some() || damaged || id > 9_999_999);
            assert!(short.is_none() || short == crate::parse::header(&text).ok());
        }
    }

    #[test]
    fn it_takes_every_clean_tile_and_only_what_the_plain_reading_reads_alike() {
        let mut rng = fastrand::Rng::with_seed(20);
        test_support::on_each_vector_path(|| {
            for case in 0..3000 {
                let (side, crlf, damaged) = (3 + case % 30, rng.bool(), rng.bool());
                let text = format!(
                    "{}\n{}",
                    BitGrid::from_fn(side, side, |_| rng.bool()),
                    "#".repeat(rng.usize(..70))
                );
                let mut text = text.replace('\n', if crlf { "\r\n" } else { "\n" }).into_bytes();
                if damaged {
                    let at = rng.usize(..text.len());
                    text[at] = b"#.\n\r x"[rng.usize(..6)];
                }
                let (mut fast, mut plain, template) =
                    (Batch::default(), Batch::default(), Template::new(side, crlf));
                let rest = dispatch!(VectorPath::current_level(), simd => {
                    let mut waiting = Waiting::default();
                    let rest = template.read(simd, &text, &mut waiting);
                    template.unpack(simd, &mut waiting, &mut fast);
                    rest
                });
                assert!(damaged || rest.is_some());
                if rest.is_some() {
                    assert_eq!(rest, tile_by_rows(&text, &text, 1, side, &mut plain).ok());
                    assert_eq!(fast.spellings, plain.spellings);
                    assert_eq!(TileSet::from_blocks(side - 2, fast.blocks).blocks(), plain.blocks);
                }
            }
        });
    }
}
