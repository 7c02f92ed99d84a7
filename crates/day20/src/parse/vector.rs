//! Reads tiles that are written in the usual way, 64 bytes at a time.
//!
//! It takes nothing that the grammar would refuse, and stops at whatever is unusual. A tile's text
//! is compared with those of a blank and a full tile, which checks it and gives a bit a cell. The
//! edges and the inside are picked out of those bits later, for eight tiles together.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64, u64x8};
use grid_geometry::VectorPath;
use puzzle_kit::input::grammar::blank_lines;

use super::Batch;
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
    batch.blocks.reserve(most_tiles * (side - 2).div_ceil(8).pow(2));

    let (template, mut waiting) = (Template::new(side, crlf), Waiting::default());
    loop {
        while !waiting.is_full() {
            // A real input's tiles all take the same bytes, and knowing so saves every bounds check.
            if SIDE == 10
                && let Some(window) = text.first_chunk::<{ REAL_HEADER + 128 }>()
                && window[REAL_TILE - 1..].starts_with(b"\nT")
                && let Some((body, id)) = header_with(4, window, false)
                && template.read(simd, id, body, &mut waiting).is_some()
            {
                text = &text[REAL_TILE..];
                continue;
            }
            let Some((body, id)) = short_header(text, crlf).or_else(|| super::header(text).ok())
            else {
                break;
            };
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
    /// For each chunk and tile, a bit for each byte that is as in the full tile.
    hashes: [[u64; LANES]; CHUNKS + 1],
    ids: [u32; LANES],
    count: usize,
}

/// The rest of the text and the ID, after a header in its usual form with an ID of up to 7 digits.
#[inline(always)]
fn short_header(text: &[u8], crlf: bool) -> Option<(&[u8], u32)> {
    // The CPU guesses where this search ends, and goes on to the tile without waiting for it.
    let digits = 1 + text.first_chunk::<13>()?[6..].iter().position(|&byte| byte == b':')?;
    header_with(digits, text, crlf)
}

#[inline(always)]
fn header_with(digits: usize, text: &[u8], crlf: bool) -> Option<(&[u8], u32)> {
    const EACH_BYTE: u64 = u64::MAX / 0xff;
    let after = text.strip_prefix(b"Tile ")?;
    let word: &[u8; 8] = after.first_chunk()?;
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
            let hashes = is_full.to_bitmask();
            wrong |= in_tile & !(hashes | is_blank.to_bitmask());
            waiting.hashes[chunk][waiting.count % LANES] = hashes;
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
        let (side, (pitch, _)) = (self.side, pitch_and_length(self.side, self.crlf));
        let count = std::mem::take(&mut waiting.count);
        batch.ids.extend(waiting.ids);
        batch.ids.truncate(batch.ids.len() - LANES + count);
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
        let start = batch.short_edges.len();
        batch.short_edges.extend(edges);
        batch.short_edges.truncate(start + count);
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
    use grid_geometry::{BitGrid, TileSet};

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
                    let rest = template.read(simd, 1, &text, &mut waiting);
                    template.unpack(simd, &mut waiting, &mut fast);
                    rest
                });
                assert!(damaged || rest.is_some());
                if rest.is_some() {
                    assert_eq!(rest, tile_by_rows(&text, &text, 1, side, &mut plain).ok());
                    assert_eq!((fast.ids, fast.short_edges), (plain.ids, plain.short_edges));
                    assert_eq!(TileSet::from_blocks(side - 2, fast.blocks).blocks(), plain.blocks);
                }
            }
        });
    }
}
