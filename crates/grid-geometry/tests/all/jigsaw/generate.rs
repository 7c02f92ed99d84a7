//! Random puzzles.
//!
//! Tiles are cut from a *sheet* on which neighbours overlap by one cell, so that their edges match.
//! For cards, which have 3 x 3 cells, the sheet has a label on each point between two cards'
//! centres.

use fastrand::Rng;
use grid_geometry::{Direction, Grid, GridView, Group, Point2, Symmetry};

use super::oracle::{PLAIN, Puzzle, RIM, label_cell, partner};
use crate::random::any_turn;

/// The cells of a card that hold no label.
const BLANK: u8 = u8::MAX;

/// Any group, but most often the full one.
fn any_group(rng: &mut Rng) -> Group {
    let generators = (0..rng.usize(..3)).map(|_| any_turn::<2>(rng));
    let group = Group::generated_by(generators);
    if rng.u8(..3) > 0 { group } else { Group::Full }
}

/// The tiles of a sheet, `side` cells wide, in reading order.
pub(super) fn tiles_of(sheet: &Grid<u8>, side: i32) -> Vec<GridView<'_, u8>> {
    let windows = sheet.windows(Point2::splat(side));
    let tiles = windows.filter(|(corner, _)| *corner % (side - 1) == Point2::ZERO);
    tiles.map(|(_, tile)| tile).collect()
}

/// The tiles of a sheet, turned by the group and shuffled.
pub(super) fn cut(sheet: &Grid<u8>, side: i32, group: Group, rng: &mut Rng) -> Vec<Grid<u8>> {
    let mut tiles = Vec::from_iter(tiles_of(sheet, side).iter().map(|tile| tile.to_grid()));
    turn_each(&mut tiles, group, rng);
    rng.shuffle(&mut tiles);
    tiles
}

pub(super) fn turn_each(tiles: &mut [Grid<u8>], group: Group, rng: &mut Rng) {
    let orientations = Vec::from_iter(group.orientations());
    for tile in tiles {
        *tile = tile.to_oriented(*rng.choice(&orientations).unwrap());
    }
}

/// A sheet for pictures, `side` cells wide, whose cells are 0 or 1.
pub(super) fn binary_sheet(size: Point2, side: i32, rng: &mut Rng) -> Grid<u8> {
    Grid::from_size_fn(size * (side - 1) + 1, |_| rng.u8(..2))
}

/// Unturned cards for a board of this size, in reading order.
fn labelled_cards(
    size: Point2,
    has_rim: bool,
    mut next_label: impl FnMut() -> u8,
) -> Vec<Grid<u8>> {
    let sheet = Grid::from_size_fn(size * 2 + 1, |point| {
        let is_on_rim = (0..2).any(|axis| point[axis] % (2 * size[axis]) == 0);
        if point.element_sum() % 2 == 0 {
            BLANK
        } else if has_rim && is_on_rim {
            RIM
        } else {
            next_label()
        }
    });

    let mut cards = Vec::from_iter(tiles_of(&sheet, 3).iter().map(|card| card.to_grid()));
    // Neighbours share a label on the sheet, but one of them needs its partner.
    for card in &mut cards {
        for cell in [Direction::Up, Direction::Left].map(label_cell) {
            card[cell] = partner(card[cell]);
        }
    }
    cards
}

/// Cards with random `labels` for a board of this size, turned by the group and shuffled.
pub(super) fn cards(
    size: Point2,
    labels: &[u8],
    has_rim: bool,
    group: Group,
    rng: &mut Rng,
) -> Vec<Grid<u8>> {
    let mut cards = labelled_cards(size, has_rim, || *rng.choice(labels).unwrap());
    turn_each(&mut cards, group, rng);
    rng.shuffle(&mut cards);
    cards
}

/// A small puzzle of any sort, with any options. One in eight has a wrong cell.
pub(super) fn any_puzzle(rng: &mut Rng) -> Puzzle {
    const LABELS: [&[u8]; 7] = [
        &[100],
        &[100, 101, 102],
        &[1, 2],
        &[1, 2, 3, 4, 100],
        &[RIM, 100, 101],
        &[RIM, 1, 2, 3, 4],
        &[1, 2, 3, 4, 5, 6, 7, 8, 100, 101, 102],
    ];
    let group = any_group(rng);
    let are_cards = rng.u8(..3) > 0;
    let size = Point2::new(rng.i32(1..5), rng.i32(1..4));
    let mut tiles = if are_cards {
        let labels = LABELS[rng.usize(..LABELS.len())];
        let has_rim = rng.u8(..3) > 0;
        cards(size, labels, has_rim, group, rng)
    } else {
        let side = rng.i32(2..5);
        let colors = [2, 3, 200][rng.usize(..3)];
        let sheet = Grid::from_size_fn(size * (side - 1) + 1, |_| rng.u8(..colors));
        cut(&sheet, side, group, rng)
    };
    if rng.u8(..8) == 0 {
        tiles[0][Point2::X] = 101;
    }
    Puzzle { tiles, are_cards, group, size: rng.bool().then_some(size), pins: Vec::new() }
}

/// A small board with a marked rim, which usually has several fits.
pub(super) fn any_puzzle_with_a_rim(rng: &mut Rng) -> Puzzle {
    const LABELS: [&[u8]; 4] = [&[100, 101], &[100, 101, 102], &[1, 2, 100], &[RIM, 100, 101]];
    let group = any_group(rng);
    let size = Point2::new(rng.i32(3..5), rng.i32(2..4));
    let labels = LABELS[rng.usize(..LABELS.len())];
    let tiles = cards(size, labels, true, group, rng);
    Puzzle::of_cards(tiles, group, rng.bool().then_some(size))
}

/// A puzzle with unique edges. Its tiles may be turned in ways that its group cannot undo, and its
/// size may be wrong.
pub(super) fn any_unique_puzzle(rng: &mut Rng) -> Puzzle {
    let group = any_group(rng);
    let size = Point2::new(rng.i32(1..5), rng.i32(1..4));
    let are_cards = rng.u8(..3) > 0;
    let mut tiles =
        if are_cards { unique_cards(size, rng.bool(), rng) } else { unique_pictures(size, rng) };
    let scrambling = if rng.u8(..5) == 0 { any_group(rng) } else { group };
    turn_each(&mut tiles, scrambling, rng);

    let sizes = [size, Point2::new(size.y(), size.x()), Point2::new(size.element_product(), 1)];
    let size = if rng.bool() { rng.choice(sizes) } else { None };
    Puzzle { tiles, are_cards, group, size, pins: Vec::new() }
}

/// Cards on which each seam has a label of its own. None, half or all of the labels are plain.
fn unique_cards(size: Point2, has_rim: bool, rng: &mut Rng) -> Vec<Grid<u8>> {
    let plain_halves = rng.u8(..=2);
    let mut count = 0;
    let mut cards = labelled_cards(size, has_rim, || {
        count += 1;
        if rng.u8(..2) < plain_halves { PLAIN + count } else { 2 * count - rng.u8(..2) }
    });
    rng.shuffle(&mut cards);
    cards
}

/// Pictures on which each seam has cells of its own. Some edges read the same both ways.
fn unique_pictures(size: Point2, rng: &mut Rng) -> Vec<Grid<u8>> {
    // An edge has three cells, so it is symmetric if both of its corners are 0. None, half or all
    // of the corners are.
    let zero_halves = rng.u8(..=2);
    let mut count = 0;
    let sheet = Grid::from_size_fn(size * 2 + 1, |point| {
        count += 1;
        let is_corner = point % 2 == Point2::ZERO;
        if is_corner && rng.u8(..2) < zero_halves { 0 } else { count }
    });
    cut(&sheet, 3, Group::Identity, rng)
}
