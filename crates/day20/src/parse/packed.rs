//! The hot leaf of the grammar: a whole tile, checked and turned into bits 64 bytes at a time.

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u32x8};
use puzzle_kit::input::grammar::end_of_line;

use super::Batch;
use crate::tiles::LONGEST_SPELLED;

/// The chunks of 64 bytes in the largest tile that is read this way.
const CHUNKS: usize = (LONGEST_SPELLED * (LONGEST_SPELLED + 2)).div_ceil(64);

/// The text of a blank tile, from which a real one may differ only by `#` in place of `.`.
pub(super) struct Template {
    text: [[u8; 64]; CHUNKS],
    /// A bit a byte: the cells, and the bytes that are part of the tile at all.
    cells: [u64; CHUNKS],
    used: [u64; CHUNKS],
}

/// The bytes from one row to the next, and those of a tile without its last line end.
#[inline(always)]
fn pitch_and_length(side: usize, crlf: bool) -> (usize, usize) {
    let pitch = side + 1 + usize::from(crlf);
    (pitch, pitch * (side - 1) + side)
}

impl Template {
    #[inline(always)]
    pub(super) fn new(side: usize, crlf: bool) -> Self {
        let (pitch, length) = pitch_and_length(side, crlf);
        let mut this = Self { text: [[b'.'; 64]; CHUNKS], cells: [0; CHUNKS], used: [0; CHUNKS] };
        for chunk in 0..length.div_ceil(64) {
            this.used[chunk] = u64::MAX >> (64 * chunk + 64).saturating_sub(length);
        }
        this.cells = this.used;
        for end in (side..length).step_by(pitch) {
            for (at, &byte) in (end..).zip(if crlf { &b"\r\n"[..] } else { b"\n" }) {
                this.text[at / 64][at % 64] = byte;
                this.cells[at / 64] &= !(1 << (at % 64));
            }
        }
        this
    }

    /// Adds the tile that `body` starts with and returns the rest, if it is laid out as expected.
    /// `side` and `crlf` are those of the template, given again so that they can be constants.
    #[inline(always)]
    pub(super) fn read<'a, S: Simd>(
        &self,
        simd: S,
        body: &'a [u8],
        side: usize,
        crlf: bool,
        batch: &mut Batch,
    ) -> Option<&'a [u8]> {
        let (pitch, length) = pitch_and_length(side, crlf);
        let (rest, ()) = end_of_line(body.get(length..)?).ok()?;

        let mut hashes = [0; CHUNKS + 1];
        let mut wrong = 0;
        for chunk in 0..length.div_ceil(64) {
            let bytes = match body[64 * chunk..].first_chunk() {
                Some(bytes) => u8x64::load_array_ref(simd, bytes),
                None => u8x64::load_array(simd, padded(&body[64 * chunk..])),
            };
            hashes[chunk] = bytes.simd_eq(b'#').to_bitmask();
            let as_blank =
                bytes.simd_eq(u8x64::load_array_ref(simd, &self.text[chunk])).to_bitmask();
            wrong |= self.used[chunk] & !(as_blank | hashes[chunk] & self.cells[chunk]);
        }
        if wrong != 0 {
            return None;
        }

        // Each row, and each column from the top, has its first cell in the lowest bit.
        let row = |y: usize| cells_at(&hashes, y * pitch, side);
        let across = (side - 2).div_ceil(8);
        let (top, bottom) = (row(0), row(side - 1));
        let mut left = top & 1 | (bottom & 1) << (side - 1);
        let mut right = top >> (side - 1) | bottom & 1 << (side - 1);
        for first in (1..side - 1).step_by(8) {
            let mut blocks = [0; LONGEST_SPELLED / 8];
            for y in first..(first + 8).min(side - 1) {
                let cells = row(y);
                left |= (cells & 1) << y;
                right |= (cells >> (side - 1)) << y;
                for (x, block) in blocks.iter_mut().enumerate() {
                    *block |= u64::from((cells >> (1 + 8 * x)) as u8) << (8 * (y - first));
                }
            }
            batch.blocks.extend_from_slice(&blocks[..across]);
        }

        // Clockwise, the first cell is the highest. So the bottom and the left are right as they
        // are, and the top and the right are backwards.
        let given = u32x8::load_array(simd, [top, right, bottom, left, top, right, bottom, left]);
        let reversed = given.reverse_bits() >> (32 - side as u32);
        let reverse = u32x8::load_array(simd, [1, 1, 0, 0, 0, 0, 1, 1]).simd_eq(1);
        batch.readings.push(reverse.select(reversed, given).to_array());
        Some(rest)
    }
}

#[inline(always)]
fn cells_at(hashes: &[u64; CHUNKS + 1], offset: usize, count: usize) -> u32 {
    let pair = u128::from(hashes[offset / 64]) | u128::from(hashes[offset / 64 + 1]) << 64;
    (pair >> (offset % 64)) as u32 & u32::MAX >> (32 - count)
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
                let rest = dispatch!(VectorPath::current_level(), simd => template.read(simd, &text, side, crlf, &mut fast));
                assert!(damaged || rest.is_some());
                if rest.is_some() {
                    assert_eq!(rest, tile_by_rows(&text, &text, 1, side, &mut plain).ok());
                    assert_eq!(fast.readings, plain.readings);
                    assert_eq!(TileSet::from_blocks(side - 2, fast.blocks).blocks(), plain.blocks);
                }
            }
        });
    }
}
