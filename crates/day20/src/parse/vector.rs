//! Reads tiles that are written in the usual way, 64 bytes at a time.
//!
//! It takes nothing that the grammar would refuse, and stops at whatever is unusual. A tile's text is
//! compared with that of a full tile and that of a blank one. Each byte must be as in one of them,
//! which checks the tile, and the first comparison gives a bit for each cell:
//!
//! ```text
//!     text     # . . ⏎ . # # ⏎ . . #
//!     full     # # # ⏎ # # # ⏎ # # #
//!     blank    . . . ⏎ . . . ⏎ . . .
//!     bits     1 0 0 1 0 1 1 1 0 0 1
//! ```
//!
//! The edges and the inside are picked out of those bits later, for eight tiles together.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64, u64x8};
use grid_geometry::VectorPath;
use puzzle_kit::input::grammar::blank_lines;

use super::batch::Batch;
use super::plain;
use crate::tiles::LONGEST_SHORT_EDGE;

/// The chunks of 64 bytes in the largest tile that is read this way.
const CHUNKS: usize = (LONGEST_SHORT_EDGE * (LONGEST_SHORT_EDGE + 2)).div_ceil(64);

/// The tiles that are unpacked together, one in each lane of a vector.
const LANES: usize = 8;

/// The bytes of a real input's header, and of its whole tile with the blank line below.
const REAL_HEADER: usize = "Tile 2311:\n".len();
const REAL_TILE: usize = REAL_HEADER + 10 * 11 + 1;

/// Adds tiles to `batch` for as long as they are usual, and returns the rest of the text.
pub(super) fn read_usual_tiles<'a>(text: &'a [u8], side: usize, batch: &mut Batch) -> &'a [u8] {
    let crlf = text.iter().take(32).take_while(|&&byte| byte != b'\n').any(|&byte| byte == b'\r');
    dispatch!(VectorPath::current_level(), simd => match (side, crlf) {
        // The same code twice. With the real puzzle's size as a constant, so is every offset.
        (10, false) => read_tiles::<_, 10>(simd, text, side, crlf, batch),
        (..=LONGEST_SHORT_EDGE, _) => read_tiles::<_, 0>(simd, text, side, crlf, batch),
        _ => text,
    })
}

/// Unless `SIDE` is 0, it is the side, and lines end in LF.
#[inline(always)]
fn read_tiles<'a, S: Simd, const SIDE: usize>(
    simd: S,
    mut text: &'a [u8],
    side: usize,
    crlf: bool,
    batch: &mut Batch,
) -> &'a [u8] {
    let (side, crlf) = if SIDE > 0 { (SIDE, false) } else { (side, crlf) };
    let most_tiles = LANES + text.len() / (side * (side + 1) + "Tile 1:".len());
    batch.ids.reserve(most_tiles);
    batch.short_edges.reserve(most_tiles);
    batch.insides.reserve(most_tiles * (side - 2).div_ceil(8).pow(2));

    let (template, mut waiting) = (Template::new(side, crlf), Waiting::default());
    loop {
        while !waiting.is_full() {
            // A real input's tiles all take the same bytes, and knowing so saves every bounds check.
            if SIDE == 10
                && let Some(window) = text.first_chunk::<{ REAL_HEADER + 128 }>()
                && window[REAL_TILE - 1..].starts_with(b"\nT")
                && let Some(id) = real_header(window)
                && template.read(simd, id, &window[REAL_HEADER..], &mut waiting).is_some()
            {
                text = &text[REAL_TILE..];
                continue;
            }
            let Ok((body, id)) = plain::header(text) else { break };
            let Some(rest) = template.read(simd, id, body, &mut waiting) else { break };
            text = blank_lines(rest).map_or(rest, |(rest, ())| rest);
        }
        let is_last = !waiting.is_full();
        template.unpack(simd, &mut waiting, batch);
        if is_last {
            return text;
        }
    }
}

/// The texts of a tile that is all `.` and of one that is all `#`. Each byte of a real tile is as in
/// one of them.
struct Template {
    side: usize,
    crlf: bool,
    texts: [[[u8; 64]; CHUNKS]; 2],
}

/// Tiles that have been checked, and wait for a full vector.
#[derive(Default)]
struct Waiting {
    /// For each chunk and tile, a bit for each byte that is as in the full tile, as a `#` is.
    cells: [[u64; LANES]; CHUNKS + 1],
    ids: [u32; LANES],
    count: usize,
}

/// The ID, if the text starts with a header that has one of four digits, as all real ones do.
#[inline(always)]
fn real_header(text: &[u8]) -> Option<u32> {
    let (digits, rest) = text.strip_prefix(b"Tile ")?.split_first_chunk()?;
    // All four at once, a digit in each byte. Adding 0x76 sets the top bit of one above 9.
    let digits = u32::from_le_bytes(*digits) ^ 0x3030_3030;
    let are_digits = (digits | digits.wrapping_add(0x7676_7676)) & 0x8080_8080 == 0;
    // The bytes 2, 3, 1, 1 become 23, _, 11, _, and those 2311.
    let pairs = digits.wrapping_mul(10).wrapping_add(digits >> 8);
    (are_digits && rest.starts_with(b":\n")).then_some((pairs & 0xff) * 100 + (pairs >> 16 & 0xff))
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
    fn new(side: usize, crlf: bool) -> Self {
        let (pitch, length) = pitch_and_length(side, crlf);
        let mut texts = [[[b'.'; 64]; CHUNKS], [[b'#'; 64]; CHUNKS]];
        for text in &mut texts {
            for end in (side..length).step_by(pitch) {
                text.as_flattened_mut()[end..end + pitch - side].copy_from_slice(line_end(crlf));
            }
        }
        Self { side, crlf, texts }
    }

    /// Takes the tile that `body` starts with and returns the rest, if it is laid out as expected.
    #[inline(always)]
    fn read<'a, S: Simd>(
        &self,
        simd: S,
        id: u32,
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
            let is_full = bytes.simd_eq(u8x64::load_array_ref(simd, &self.texts[1][chunk]));
            let is_blank = bytes.simd_eq(u8x64::load_array_ref(simd, &self.texts[0][chunk]));
            let in_tile = u64::MAX >> (64 * chunk + 64).saturating_sub(length);
            let cells = is_full.to_bitmask();
            wrong |= in_tile & !(cells | is_blank.to_bitmask());
            waiting.cells[chunk][waiting.count % LANES] = cells;
        }
        (wrong == 0).then(|| {
            waiting.ids[waiting.count % LANES] = id;
            waiting.count += 1;
            rest
        })
    }

    /// Adds the waiting tiles to `batch`.
    #[inline(always)]
    fn unpack<S: Simd>(&self, simd: S, waiting: &mut Waiting, batch: &mut Batch) {
        let count = std::mem::take(&mut waiting.count);
        // Adding all lanes and dropping the unused ones is quicker than a copy of any length.
        batch.ids.extend(waiting.ids);
        batch.ids.truncate(batch.ids.len() - LANES + count);
        self.unpack_insides(simd, waiting, count, &mut batch.insides);
        self.unpack_edges(simd, waiting, count, &mut batch.short_edges);
    }

    #[inline(always)]
    fn unpack_insides<S: Simd>(
        &self,
        simd: S,
        waiting: &Waiting,
        count: usize,
        all: &mut Vec<u64>,
    ) {
        let (side, (pitch, _)) = (self.side, pitch_and_length(self.side, self.crlf));
        let across = (side - 2).div_ceil(8);
        let start = all.len();
        all.resize(start + LANES * across * across, 0);
        for row in 0..across {
            let top = 1 + 8 * row;
            for column in 0..across {
                // This block of each of the tiles.
                let mut blocks = u64x8::splat(simd, 0);
                for y in top..(top + 8).min(side - 1) {
                    let eight_cells = waiting.bits(simd, y * pitch + 1 + 8 * column, 8);
                    blocks |= eight_cells << (8 * (y - top)) as u32;
                }
                let tiles = all[start..].chunks_exact_mut(across * across);
                for (tile, block) in tiles.zip(blocks.to_array()) {
                    tile[row * across + column] = block;
                }
            }
        }
        all.truncate(start + count * across * across);
    }

    #[inline(always)]
    fn unpack_edges<S: Simd>(
        &self,
        simd: S,
        waiting: &Waiting,
        count: usize,
        all: &mut Vec<[u32; 4]>,
    ) {
        let (side, (pitch, _)) = (self.side, pitch_and_length(self.side, self.crlf));
        // Each row, and each column from the top, has its first cell in the lowest bit.
        let (top, bottom) =
            (waiting.bits(simd, 0, side), waiting.bits(simd, (side - 1) * pitch, side));
        let (mut left, mut right) = (u64x8::splat(simd, 0), u64x8::splat(simd, 0));
        for y in 0..side {
            left |= waiting.bits(simd, y * pitch, 1) << y as u32;
            right |= waiting.bits(simd, y * pitch + side - 1, 1) << y as u32;
        }
        // Clockwise, the first cell is the highest, so the top and the right must be reversed. One
        // reversal of a word does that for both its halves, and exchanges them.
        let top_and_right = (top << 32 | right).reverse_bits() >> (32 - side as u32);
        let (early, late) = top_and_right.interleave(bottom | left << 32);
        let pairs = [early.to_array(), late.to_array()];
        let halves = |pair: u64| [pair as u32, (pair >> 32) as u32];
        let edges = pairs.as_flattened().as_chunks().0.iter().map(|&[first, second]| {
            let ([top, right], [bottom, left]) = (halves(first), halves(second));
            [top, right, bottom, left]
        });
        let start = all.len();
        all.extend(edges);
        all.truncate(start + count);
    }
}

impl Waiting {
    #[inline(always)]
    fn is_full(&self) -> bool {
        self.count == LANES
    }

    /// For each tile, the `count` bits from `offset` on.
    #[inline(always)]
    fn bits<S: Simd>(&self, simd: S, offset: usize, count: usize) -> u64x8<S> {
        let (chunk, shift) = (offset / 64, offset as u32 % 64);
        let mut bits = u64x8::load_array_ref(simd, &self.cells[chunk]) >> shift;
        if shift as usize + count > 64 {
            bits |= u64x8::load_array_ref(simd, &self.cells[chunk + 1]) << (64 - shift);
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
    use grid_geometry::{BitGrid, TileSet};

    use super::*;

    #[test]
    fn a_real_header_is_one_that_the_grammar_reads_alike() {
        let mut rng = fastrand::Rng::with_seed(1);
        for id in 1000..10_000 {
            let mut text = format!("Tile {id}:\n#.........").into_bytes();
            assert_eq!(real_header(&text), Some(id));
            text[rng.usize(..REAL_HEADER)] = rng.u8(..);
            if let Some(id) = real_header(&text) {
                assert_eq!(plain::header(&text).ok(), Some((&text[REAL_HEADER..], id)));
            }
        }
    }

    #[test]
    fn it_takes_every_clean_tile_and_only_what_the_plain_reading_reads_alike() {
        let mut rng = fastrand::Rng::with_seed(20);
        test_support::on_each_vector_path(|| {
            for case in 0..600 {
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
                    let rest = template.read(simd, 1, &text, &mut waiting);
                    template.unpack(simd, &mut waiting, &mut fast);
                    rest
                });
                assert!(damaged || rest.is_some());
                if rest.is_some() {
                    let text = [b"Tile 1:\n", &text[..]].concat();
                    assert_eq!(rest, plain::read_tile(&text, side, &mut plain).ok());
                    assert_eq!((fast.ids, fast.short_edges), (plain.ids, plain.short_edges));
                    let insides = |blocks| TileSet::from_blocks(side - 2, blocks);
                    assert_eq!(insides(fast.insides), insides(plain.insides));
                }
            }
        });
    }
}
