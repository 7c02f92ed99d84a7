//! Random seeds, with their answers from a plain simulation that shares no code with the engines.

use grid_geometry::{BitGrid, Bounds2, Point2};
use puzzle_kit::input::MAX_BYTES;
use puzzle_kit::threads;

const CYCLES: usize = 6;

/// The final world is counted in squares of this many cells a side.
const SQUARE_SIDE: usize = 128;

/// Up to this many squares are not worth sharing between threads.
const FEW_SQUARES: usize = 4;

/// A made-up input and its answers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The input.
    pub text: String,
    /// The answer to part 1.
    pub part1: u64,
    /// The answer to part 2.
    pub part2: u64,
}

/// The size is 0, or the seed's text would be longer than an input may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a seed needs at least one cell, and at most {} MiB of text", MAX_BYTES >> 20)]
#[non_exhaustive]
pub struct GenerateError;

/// A seed with about half its cells active. The same arguments give the same seed.
pub fn generate(width: usize, height: usize, seed: u64) -> Result<Generated, GenerateError> {
    let text_bytes = width.saturating_add(1).saturating_mul(height);
    if width == 0 || height == 0 || text_bytes > MAX_BYTES {
        return Err(GenerateError);
    }
    let mut rng = fastrand::Rng::with_seed(seed);
    let grid = BitGrid::from_fn(width, height, |_| rng.bool());
    Ok(Generated {
        text: format!("{grid}\n"),
        part1: count_by_squares(&grid, 3),
        part2: count_by_squares(&grid, 4),
    })
}

/// Counts the final world one square at a time, so that memory stays small for a seed of any size.
fn count_by_squares(seed: &BitGrid, dims: usize) -> u64 {
    let (width, height) = (seed.width() + 2 * CYCLES, seed.height() + 2 * CYCLES);
    let mut squares = Vec::new();
    for y in (0..height).step_by(SQUARE_SIDE) {
        for x in (0..width).step_by(SQUARE_SIDE) {
            let corner = Point2::new(x as i32, y as i32) - CYCLES as i32;
            let size = [width - x, height - y].map(|left| left.min(SQUARE_SIDE) as i32);
            squares.push(Bounds2::from_min_size(corner, size.into()));
        }
    }

    let count = |square: Bounds2| count_square(seed, dims, square);
    if squares.len() > FEW_SQUARES {
        threads::map(squares, count).into_iter().sum()
    } else {
        squares.into_iter().map(count).sum()
    }
}

/// Counts the active cells whose x and y are in `square`. It uses a byte per cell and no symmetry.
///
/// It simulates a box that is `CYCLES` cells larger than the square on each side. The cells at the
/// edge of the box go wrong, but errors spread by one cell per cycle, and stop before the square.
fn count_square(seed: &BitGrid, dims: usize, square: Bounds2) -> u64 {
    let [width, height] = square.size().0.map(|length| length as usize);
    let row_len = width + 2 * CYCLES;
    let slice_len = row_len * (height + 2 * CYCLES);
    // On an extra axis, there is the seed's slice, one more per side and cycle, and two blank ends.
    let depth = 1 + 2 * CYCLES + 2;
    let strides = [1, row_len, slice_len, slice_len * depth, slice_len * depth * depth];

    let mut cells = vec![0_u8; strides[dims]];
    let middle_slice = strides[2..dims].iter().sum::<usize>() * (depth / 2);
    let box_corner = square.min() - CYCLES as i32;
    for (index, cell) in cells[middle_slice..][..slice_len].iter_mut().enumerate() {
        let offset = Point2::new((index % row_len) as i32, (index / row_len) as i32);
        *cell = seed.get(box_corner + offset).unwrap_or(false).into();
    }

    run_cycles(&mut cells, &strides[..dims]);

    let mut active = 0;
    for slice in cells.chunks(slice_len) {
        for row in slice.chunks(row_len).skip(CYCLES).take(height) {
            active += row[CYCLES..][..width].iter().map(|&cell| u64::from(cell)).sum::<u64>();
        }
    }
    active
}

/// Runs Life on a box of cells, in which a step along each axis moves the index by its stride.
fn run_cycles(cells: &mut [u8], strides: &[usize]) {
    let mut totals = cells.to_vec();
    let mut partial = cells.to_vec();
    for _ in 0..CYCLES {
        // Sum each cell's neighbourhood, itself included, one axis at a time.
        totals.copy_from_slice(cells);
        for &stride in strides {
            partial.copy_from_slice(&totals);
            let sides = partial.iter().zip(&partial[2 * stride..]);
            for (total, (before, after)) in totals[stride..].iter_mut().zip(sides) {
                *total += before + after;
            }
        }

        for (cell, total) in cells.iter_mut().zip(&totals) {
            let neighbors = total - *cell;
            // `|` and `&` do not branch, so the compiler can vectorise this loop.
            *cell = u8::from((neighbors == 3) | ((*cell == 1) & (neighbors == 2)));
        }
    }
}
