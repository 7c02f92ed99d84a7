//! Pieces on a board of 20 x 20, beside loops that shift and AND the rows of a `[u32; 20]`.

use std::collections::BTreeSet;
use std::hint::black_box;

use fastrand::Rng;
use grid_geometry::{BitGrid, Orientation2, Pattern, Point2, Shape2};
use test_support::bench::{beside, section};

const SIDE: usize = 20;
/// With this many boards, the CPU cannot learn their branches.
const BOARDS: usize = 1000;

type Rows = [u32; SIDE];

/// A position of Blokus. A legal move covers only `free` cells, and at least one of the `corners`.
struct Position {
    /// The cells that the player may cover.
    free: BitGrid,
    /// The free cells that touch one of the player's pieces at a corner.
    corners: BitGrid,
}

fn main() {
    let rng = &mut Rng::with_seed(1);
    let positions = Vec::from_iter((0..BOARDS).map(|_| {
        let free = BitGrid::from_fn(SIDE, SIDE, |_| rng.u8(..5) < 3);
        let corners = BitGrid::from_fn(SIDE, SIDE, |point| free[point] && rng.u8(..20) == 0);
        Position { free, corners }
    }));
    if section("one orientation of a pentomino, on 1000 boards") {
        one_piece(&positions);
    }
    if section("all moves of Blokus, in 100 positions") {
        all_moves(&positions[..100]);
    }
}

fn one_piece(positions: &[Position]) {
    let piece = Pattern::parse(".##\n##\n.#", |c| (c == '#').then_some(true)).unwrap();
    let cells = Vec::from_iter(piece.positions(&true));
    let boards = Vec::from_iter(positions.iter().map(|position| rows(&position.free)));
    let ours =
        |position: &Position| position.free.find(black_box(&piece), [Orientation2::IDENTITY]);
    let by_hand = |board: &Rows| places(board, black_box(&cells), piece.height());
    beside(
        "counting the places",
        || positions.iter().map(|position| ours(position).len()).sum::<usize>(),
        || boards.iter().map(|board| count(&by_hand(board))).sum::<usize>(),
    );
}

fn all_moves(positions: &[Position]) {
    let pieces = pieces();
    let cells = Vec::from_iter(pieces.iter().map(|piece| Vec::from_iter(piece.positions(&true))));
    let boards = Vec::from_iter(
        positions.iter().map(|position| (rows(&position.free), rows(&position.corners))),
    );
    let by_hand = || {
        let mut moves = 0;
        for (free, corners) in &boards {
            for (piece, cells) in pieces.iter().zip(&cells) {
                moves += count(&legal_places(free, corners, cells, piece.height()));
            }
        }
        moves
    };
    // The legal places are all places, less those that avoid every corner.
    let by_find = || {
        let mut moves = 0;
        for Position { free, corners } in positions {
            let without_corners = free - corners;
            for piece in &pieces {
                moves += free.find(piece, [Orientation2::IDENTITY]).len();
                moves -= without_corners.find(piece, [Orientation2::IDENTITY]).len();
            }
        }
        moves
    };
    let by_shifts = || {
        let mut moves = 0;
        for Position { free, corners } in positions {
            for cells in &cells {
                let mut fits = free.shifted(-cells[0]);
                let mut touches = corners.shifted(-cells[0]);
                for &cell in &cells[1..] {
                    fits &= free.shifted(-cell);
                    touches |= corners.shifted(-cell);
                }
                moves += (fits & touches).count_ones();
            }
        }
        moves
    };
    beside("by find", by_find, by_hand);
    beside("by shifted and &=", by_shifts, by_hand);
}

/// The 91 pieces of up to five cells, with each orientation as a piece of its own.
fn pieces() -> Vec<Pattern> {
    let mut shapes = BTreeSet::from([Shape2::solid(Point2::ONE)]);
    for _ in 1..5 {
        for shape in shapes.clone() {
            shapes.extend(shape.adjacent_points().into_iter().map(|point| shape.with(point)));
        }
    }
    assert_eq!(shapes.len(), 91);
    shapes.iter().map(|shape| shape.iter().map(|cell| (cell, true)).collect()).collect()
}

fn rows(grid: &BitGrid) -> Rows {
    std::array::from_fn(|y| grid.word_at(Point2::new(0, y as i32)) as u32)
}

fn count(rows: &Rows) -> usize {
    rows.iter().map(|row| row.count_ones() as usize).sum()
}

/// A bit for each place where a piece with these cells covers only free cells.
fn places(free: &Rows, cells: &[Point2], height: usize) -> Rows {
    let mut places = [0; SIDE];
    let rows = &mut places[..=SIDE - height];
    rows.fill(u32::MAX);
    for cell in cells {
        for (places, row) in rows.iter_mut().zip(&free[cell.y() as usize..]) {
            *places &= row >> cell.x();
        }
    }
    places
}

/// Like [`places`], but the piece must also cover one of the `corners`.
fn legal_places(free: &Rows, corners: &Rows, cells: &[Point2], height: usize) -> Rows {
    let mut places = [0; SIDE];
    for y in 0..=SIDE - height {
        let mut fits = u32::MAX;
        let mut touches = 0;
        for cell in cells {
            fits &= free[y + cell.y() as usize] >> cell.x();
            touches |= corners[y + cell.y() as usize] >> cell.x();
        }
        places[y] = fits & touches;
    }
    places
}
