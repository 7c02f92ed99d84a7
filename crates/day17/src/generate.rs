//! Random seeds, with their answers from a plain simulation that shares no code with the engines.

use grid_geometry::{BitGrid, Point2};
use puzzle_kit::input::MAX_BYTES;
use puzzle_kit::threads;

const CYCLES: usize = 6;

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

/// The size is 0, or makes more text than a day reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a seed needs at least one cell, and at most {} MiB of text", MAX_BYTES >> 20)]
#[non_exhaustive]
pub struct GenerateError;

/// A seed with about half its cells active. The same arguments give the same seed.
pub fn generate(width: usize, height: usize, seed: u64) -> Result<Generated, GenerateError> {
    if width.min(height) == 0 || width.saturating_add(1).saturating_mul(height) > MAX_BYTES {
        return Err(GenerateError);
    }
    let mut rng = fastrand::Rng::with_seed(seed);
    let grid = BitGrid::from_fn(width, height, |_| rng.bool());
    Ok(Generated {
        text: format!("{grid}\n"),
        part1: plain_count(&grid, 3),
        part2: plain_count(&grid, 4),
    })
}

/// Counts one square of the final world at a time. Nothing farther off than the number of cycles
/// can affect it, so memory stays small for a seed of any size.
fn plain_count(seed: &BitGrid, dims: usize) -> u64 {
    const SQUARE: usize = 128;
    let spans = |length: usize| {
        let grown = length + 2 * CYCLES;
        (0..grown)
            .step_by(SQUARE)
            .map(move |start| (start as i32 - CYCLES as i32, SQUARE.min(grown - start)))
    };
    let squares: Vec<_> =
        spans(seed.height()).flat_map(|y| spans(seed.width()).map(move |x| (x, y))).collect();
    let count = |&((left, width), (top, height)): &((i32, usize), (i32, usize))| {
        count_square(seed, dims, Point2::new(left, top), width, height)
    };
    if squares.len() > 4 {
        threads::map(squares.iter().collect(), count).into_iter().sum()
    } else {
        squares.iter().map(count).sum()
    }
}

/// A byte a cell, with no use of symmetry. Errors creep in from the sides of the box at a cell a
/// cycle, and so stop short of the square.
fn count_square(seed: &BitGrid, dims: usize, corner: Point2, width: usize, height: usize) -> u64 {
    let (row, depth) = (width + 2 * CYCLES, 2 * CYCLES + 3);
    let slice = row * (height + 2 * CYCLES);
    let strides = [1, row, slice, slice * depth, slice * depth * depth];
    let mut cells = vec![0_u8; strides[dims]];
    let middle = strides[2..dims].iter().sum::<usize>() * (depth / 2);
    for (index, cell) in cells[middle..][..slice].iter_mut().enumerate() {
        let point =
            corner + Point2::new((index % row) as i32, (index / row) as i32) - CYCLES as i32;
        *cell = seed.get(point).unwrap_or(false).into();
    }

    let (mut totals, mut partial) = (cells.clone(), cells.clone());
    for _ in 0..CYCLES {
        totals.copy_from_slice(&cells);
        for &stride in &strides[..dims] {
            partial.copy_from_slice(&totals);
            let sides = partial.iter().zip(&partial[2 * stride..]);
            totals[stride..]
                .iter_mut()
                .zip(sides)
                .for_each(|(total, (before, after))| *total += before + after);
        }
        cells.iter_mut().zip(&totals).for_each(|(cell, total)| {
            *cell = u8::from((total - *cell == 3) | (*cell == 1) & (*total == 3))
        });
    }
    let rows = cells.chunks(slice).flat_map(|slice| slice.chunks(row).skip(CYCLES).take(height));
    rows.flat_map(|row| &row[CYCLES..][..width]).map(|&cell| u64::from(cell)).sum()
}
