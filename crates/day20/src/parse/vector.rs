//! Reads tiles that are written in the usual way, 64 bytes at a time.
//!
//! It accepts only what the full grammar accepts, and stops at anything unusual. It compares a
//! tile's text with the text of a full tile and with that of a blank tile. Each byte must match one
//! of the two, which checks the tile. The first comparison also gives a bit for each cell:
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

/// The number of 64-byte chunks in the largest tile that is read this way, if its lines end in
/// CRLF.
const CHUNKS: usize = (LONGEST_SHORT_EDGE * (LONGEST_SHORT_EDGE + 2)).div_ceil(64);

/// The number of tiles that are unpacked together, one in each lane of a vector.
const LANES: usize = 8;

/// The side of a tile in a real input.
const REAL_SIDE: usize = 10;
/// The bytes of a real input's header.
const REAL_HEADER: usize = "Tile 2311:\n".len();
/// The bytes of a real tile, with its header and the blank line below it.
const REAL_TILE: usize = REAL_HEADER + REAL_SIDE * (REAL_SIDE + 1) + 1;
/// The bytes that are loaded to read a real tile: its header and two whole chunks.
const REAL_WINDOW: usize = REAL_HEADER + 2 * 64;

/// Stands for a side that is not known at compile time.
const ANY_SIDE: usize = 0;

/// Adds tiles to `batch` for as long as they are usual, and returns the rest of the text.
pub(super) fn read_usual_tiles<'a>(text: &'a [u8], side: usize, batch: &mut Batch) -> &'a [u8] {
    // A usual header is much shorter than 32 bytes.
    let mut first_line = text.iter().take(32).take_while(|&&byte| byte != b'\n');
    let crlf = first_line.any(|&byte| byte == b'\r');
    dispatch!(VectorPath::current_level(), simd => match (side, crlf) {
        // The same code is compiled twice. In this copy the side is a constant, and so is every
        // offset.
        (REAL_SIDE, false) => read_tiles::<_, REAL_SIDE>(simd, text, side, crlf, batch),
        (..=LONGEST_SHORT_EDGE, _) => read_tiles::<_, ANY_SIDE>(simd, text, side, crlf, batch),
        _ => text,
    })
}

/// If `SIDE` is not [`ANY_SIDE`], it must equal `side`, and lines must end in LF.
#[inline(always)]
fn read_tiles<'a, S: Simd, const SIDE: usize>(
    simd: S,
    mut text: &'a [u8],
    side: usize,
    crlf: bool,
    batch: &mut Batch,
) -> &'a [u8] {
    let (side, crlf) = if SIDE == ANY_SIDE { (side, crlf) } else { (SIDE, false) };
    let most_tiles = LANES + text.len() / (side * (side + 1) + "Tile 1:".len());
    batch.ids.reserve(most_tiles);
    batch.short_edges.reserve(most_tiles);
    batch.insides.reserve(most_tiles * (side - 2).div_ceil(8).pow(2));

    let template = Template::new(side, crlf);
    let mut pending = PendingTiles::default();
    loop {
        while !pending.is_full() {
            // Every tile of a real input has the same length, which saves all bounds checks. This
            // needs a blank line and the `T` of the next header after the tile.
            if SIDE == REAL_SIDE
                && let Some(window) = text.first_chunk::<REAL_WINDOW>()
                && window[REAL_TILE - 1..].starts_with(b"\nT")
                && let Some(id) = real_header(window)
                && template.read(simd, id, &window[REAL_HEADER..], &mut pending).is_some()
            {
                text = &text[REAL_TILE..];
                continue;
            }
            let Ok((body, id)) = plain::header(text) else { break };
            let Some(rest) = template.read(simd, id, body, &mut pending) else { break };
            text = blank_lines(rest).map_or(rest, |(rest, ())| rest);
        }
        let is_last = !pending.is_full();
        template.unpack(simd, &mut pending, batch);
        if is_last {
            return text;
        }
    }
}

/// The text of a blank tile, all `.`, and the text of a full tile, all `#`, without their headers.
struct Template {
    side: usize,
    crlf: bool,
    /// At the indices [`BLANK`] and [`FULL`].
    texts: [[[u8; 64]; CHUNKS]; 2],
}

const BLANK: usize = 0;
const FULL: usize = 1;

/// Tiles that have been checked but not unpacked. They wait until there is one for each lane.
#[derive(Default)]
struct PendingTiles {
    /// For each chunk and tile, a bit for each byte. It is set if the byte equals the full tile's.
    cells: [[u64; LANES]; CHUNKS + 1],
    ids: [u32; LANES],
    count: usize,
}

/// Returns the ID if the text starts with a header whose ID has four digits, as all real ones do.
#[inline(always)]
fn real_header(text: &[u8]) -> Option<u32> {
    let (digits, rest) = text.strip_prefix(b"Tile ")?.split_first_chunk()?;

    // Each byte of one word holds a character. The XOR turns `0` to `9` into 0 to 9, and anything
    // else into a larger number. Such a number has its top bit set, or gets it when 0x76 is added.
    let digits = u32::from_le_bytes(*digits) ^ 0x3030_3030;
    let are_digits = (digits | digits.wrapping_add(0x7676_7676)) & 0x8080_8080 == 0;

    // The bytes 2, 3, 1, 1 become 23, _, 11, _, and those become 2311.
    let pairs = digits.wrapping_mul(10).wrapping_add(digits >> 8);
    let id = (pairs & 0xff) * 100 + (pairs >> 16 & 0xff);
    (are_digits && rest.starts_with(b":\n")).then_some(id)
}

/// The number of bytes from the start of one row to the start of the next.
#[inline(always)]
fn pitch(side: usize, crlf: bool) -> usize {
    side + 1 + usize::from(crlf)
}

/// The number of bytes in a tile's rows, without the last line end.
#[inline(always)]
fn body_length(side: usize, crlf: bool) -> usize {
    pitch(side, crlf) * (side - 1) + side
}

#[inline(always)]
fn line_end(crlf: bool) -> &'static [u8] {
    if crlf { b"\r\n" } else { b"\n" }
}

impl Template {
    #[inline(always)]
    fn new(side: usize, crlf: bool) -> Self {
        let pitch = pitch(side, crlf);
        let length = body_length(side, crlf);
        let mut texts = [[[b'.'; 64]; CHUNKS], [[b'#'; 64]; CHUNKS]];
        for text in &mut texts {
            for end in (side..length).step_by(pitch) {
                text.as_flattened_mut()[end..end + pitch - side].copy_from_slice(line_end(crlf));
            }
        }
        Self { side, crlf, texts }
    }

    /// If `body` starts with a tile that matches the template, adds that tile to the `pending` ones
    /// and returns the rest of the text.
    #[inline(always)]
    fn read<'a, S: Simd>(
        &self,
        simd: S,
        id: u32,
        body: &'a [u8],
        pending: &mut PendingTiles,
    ) -> Option<&'a [u8]> {
        let length = body_length(self.side, self.crlf);
        let rest = body.get(length..)?;
        let rest = if rest.is_empty() { rest } else { rest.strip_prefix(line_end(self.crlf))? };

        // The count is below `LANES` here. The `%` shows that to the compiler, and saves bounds
        // checks.
        let lane = pending.count % LANES;
        let mut wrong = 0;
        for chunk in 0..length.div_ceil(64) {
            let bytes = match body[64 * chunk..].first_chunk() {
                Some(bytes) => u8x64::load_array_ref(simd, bytes),
                None => u8x64::load_array(simd, padded(&body[64 * chunk..])),
            };
            let is_full = bytes.simd_eq(u8x64::load_array_ref(simd, &self.texts[FULL][chunk]));
            let is_blank = bytes.simd_eq(u8x64::load_array_ref(simd, &self.texts[BLANK][chunk]));
            // The last chunk reaches past the tile, and those bytes may be anything.
            let in_tile = u64::MAX >> (64 * chunk + 64).saturating_sub(length);
            let cells = is_full.to_bitmask();
            wrong |= in_tile & !(cells | is_blank.to_bitmask());
            pending.cells[chunk][lane] = cells;
        }
        if wrong != 0 {
            return None;
        }

        pending.ids[lane] = id;
        pending.count += 1;
        Some(rest)
    }

    /// Moves the pending tiles to `batch`.
    #[inline(always)]
    fn unpack<S: Simd>(&self, simd: S, pending: &mut PendingTiles, batch: &mut Batch) {
        let count = std::mem::take(&mut pending.count);
        // Adding all lanes and dropping the unused ones is faster than a copy of variable length.
        batch.ids.extend(pending.ids);
        batch.ids.truncate(batch.ids.len() - LANES + count);
        self.unpack_insides(simd, pending, count, &mut batch.insides);
        self.unpack_edges(simd, pending, count, &mut batch.short_edges);
    }

    /// Appends the insides of the first `count` pending tiles, as blocks of 8 x 8 cells.
    #[inline(always)]
    fn unpack_insides<S: Simd>(
        &self,
        simd: S,
        pending: &PendingTiles,
        count: usize,
        insides: &mut Vec<u64>,
    ) {
        let side = self.side;
        let pitch = pitch(side, self.crlf);
        let across = (side - 2).div_ceil(8);
        let start = insides.len();
        insides.resize(start + LANES * across * across, 0);
        for row in 0..across {
            let top = 1 + 8 * row;
            for column in 0..across {
                // Each lane gets this block of its own tile.
                let mut blocks = u64x8::splat(simd, 0);
                for y in top..(top + 8).min(side - 1) {
                    let eight_cells = pending.bits(simd, y * pitch + 1 + 8 * column, 8);
                    blocks |= eight_cells << (8 * (y - top)) as u32;
                }
                let tiles = insides[start..].chunks_exact_mut(across * across);
                for (tile, block) in tiles.zip(blocks.to_array()) {
                    tile[row * across + column] = block;
                }
            }
        }
        insides.truncate(start + count * across * across);
    }

    /// Appends the edges of the first `count` pending tiles, clockwise from the top.
    #[inline(always)]
    fn unpack_edges<S: Simd>(
        &self,
        simd: S,
        pending: &PendingTiles,
        count: usize,
        all_edges: &mut Vec<[u32; 4]>,
    ) {
        let side = self.side;
        let pitch = pitch(side, self.crlf);

        // Read the rows from the left and the columns from the top, with the first cell in bit 0.
        let top = pending.bits(simd, 0, side);
        let bottom = pending.bits(simd, (side - 1) * pitch, side);
        let mut left = u64x8::splat(simd, 0);
        let mut right = u64x8::splat(simd, 0);
        for y in 0..side {
            left |= pending.bits(simd, y * pitch, 1) << y as u32;
            right |= pending.bits(simd, y * pitch + side - 1, 1) << y as u32;
        }

        // An edge's number has the first cell clockwise as its highest bit. That already holds for
        // the bottom and the left, but the top and the right must be reversed. Reversing one word
        // reverses both of its halves and swaps them, so the top ends up in the low half.
        let top_and_right = (top << 32 | right).reverse_bits() >> (32 - side as u32);
        let bottom_and_left = bottom | left << 32;

        // After the interleaving, the two words of each tile are next to each other.
        let (early, late) = top_and_right.interleave(bottom_and_left);
        let pairs = [early.to_array(), late.to_array()];
        let halves = |pair: u64| [pair as u32, (pair >> 32) as u32];
        let edges = pairs.as_flattened().as_chunks().0.iter().map(|&[first, second]| {
            let [top, right] = halves(first);
            let [bottom, left] = halves(second);
            [top, right, bottom, left]
        });
        let start = all_edges.len();
        all_edges.extend(edges);
        all_edges.truncate(start + count);
    }
}

impl PendingTiles {
    #[inline(always)]
    fn is_full(&self) -> bool {
        self.count == LANES
    }

    /// Returns `count` bits of each tile, from bit `offset` on.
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

/// Returns the last bytes of the text, padded with zeros to a whole chunk.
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
    fn the_full_grammar_agrees_on_every_header_that_the_fast_path_accepts() {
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
    fn every_clean_tile_is_accepted_and_the_full_grammar_agrees_on_all_that_are() {
        let mut rng = fastrand::Rng::with_seed(20);
        test_support::on_each_vector_path(|| {
            for case in 0..600 {
                let side = 3 + case % 30;
                let crlf = rng.bool();
                let damaged = rng.bool();
                let tile = BitGrid::from_fn(side, side, |_| rng.bool());
                let text = format!("{tile}\n{}", "#".repeat(rng.usize(..70)));
                let mut text = text.replace('\n', if crlf { "\r\n" } else { "\n" }).into_bytes();
                if damaged {
                    let at = rng.usize(..text.len());
                    text[at] = b"#.\n\r x"[rng.usize(..6)];
                }

                let template = Template::new(side, crlf);
                let mut fast = Batch::default();
                let rest = dispatch!(VectorPath::current_level(), simd => {
                    let mut pending = PendingTiles::default();
                    let rest = template.read(simd, 1, &text, &mut pending);
                    template.unpack(simd, &mut pending, &mut fast);
                    rest
                });
                assert!(damaged || rest.is_some());
                if rest.is_some() {
                    let mut plain = Batch::default();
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
