//! What a picture shows, before it has a scale: the sea, or how far the tiles fit.

use grid_geometry::{BitGrid, Bounds2, Direction, Grid, Point2};
use puzzle_draw::{Captions, Color, Mark};
use puzzle_kit::{counted, listed};

use crate::diagnose::{Error, Misfit};
use crate::show::facts::{Explanation, Layout, PlacedTile, Sea};

pub(super) const CORNER: Color = Color::White;
pub(super) const FAULTY: Color = Color::Pink;
pub(super) const HOLE: Color = Color::Orange;

/// Tiles in rows and columns. A *place* is measured in tiles, and the bit grids have a bit for each
/// cell.
pub(super) struct TileScene {
    /// The columns and rows of the puzzle. Tiles that fit nowhere lie below it.
    pub(super) puzzle: Point2,
    pub(super) tiles: Vec<PlacedTile>,
    /// The places of the puzzle that have no tile.
    pub(super) empty: Vec<Point2>,
    /// The places that get an outline, and its colour.
    pub(super) outlined: Vec<(Point2, Color)>,
    /// The `#` cells of the tiles' insides.
    pub(super) insides: BitGrid,
    /// The `#` cells of their borders. This is empty if the borders are not shown.
    pub(super) borders: BitGrid,
    /// The cells that stand out: monsters, or border cells that do not match.
    pub(super) marked: BitGrid,
    pub(super) captions: Captions,
}

/// The side of one tile of the scene, in cells. The tiles of a whole sea have no borders.
pub(super) fn tile_side(facts: &Explanation) -> usize {
    let side = facts.source.side();
    if facts.sea.is_some() { side - 2 } else { side }
}

/// The width and height of the scene, in cells.
pub(super) fn size_in_cells(facts: &Explanation) -> [usize; 2] {
    // Left-over tiles need their own row, and an empty one above it.
    let rows_below = if left_over(facts).is_empty() { 0 } else { 2 };
    let size = [facts.layout.columns, facts.layout.rows + rows_below];
    size.map(|tiles| tiles.saturating_mul(tile_side(facts)))
}

impl TileScene {
    pub(super) fn new(facts: &Explanation) -> Self {
        match &facts.sea {
            Some(sea) => Self::of_sea(facts, sea),
            None => Self::of_partial_fit(facts),
        }
    }

    fn of_sea(facts: &Explanation, sea: &Sea) -> Self {
        let captions = Captions::new("Jurassic Jigsaw")
            .key(Mark::Block, Color::Orange, "monster")
            .key(Mark::Block, Color::DeepBlue, "rough water")
            .key(Mark::Line, Color::Line, "seam")
            .key(Mark::Line, CORNER, "corner tile");
        let monsters = counted(sea.monsters.len(), "monster");
        let roughness = sea.roughness();
        let mut outlined = outline(&facts.layout.tiles, &facts.corners, CORNER);
        let captions = match &facts.error {
            None => captions
                .line(format!("Corners: {}.", facts.corner_product()))
                .line(format!("{monsters}, water roughness {roughness}.")),
            Some(Error::Ambiguous { part, answers: [first, second], tiles }) => {
                outlined.extend(outline(&facts.layout.tiles, tiles, FAULTY));
                captions
                    .line(format!("No answer: part {part} is {first} here, or {second}."))
                    .line(format!("Another fit differs in {}.", listed("tile", tiles)))
                    .key(Mark::Line, FAULTY, "can lie otherwise")
            }
            Some(_) => {
                captions.line("No answer: this is one fit, and the search for others gave up.")
            }
        };
        Self {
            puzzle: size(&facts.layout),
            tiles: facts.layout.tiles.clone(),
            empty: Vec::new(),
            outlined,
            insides: &sea.picture - &sea.covered,
            borders: BitGrid::new(0, 0),
            marked: sea.covered.clone(),
            captions,
        }
    }

    /// The tiles keep their borders, since that is where a fault shows.
    fn of_partial_fit(facts: &Explanation) -> Self {
        let layout = &facts.layout;
        let mut tiles = Vec::from_iter(layout.tiles.iter().chain(&layout.faulty).copied());
        let mut is_filled = Grid::from_size(size(layout), false);
        for tile in &tiles {
            is_filled[tile.position] = true;
        }
        let empty = Vec::from_iter(is_filled.positions(&false));
        tiles.extend(left_over(facts));

        let [width, height] = size_in_cells(facts);
        let side = tile_side(facts) as i32;
        let mut cells = BitGrid::new(width, height);
        for tile in &tiles {
            cells.paste(tile.position * side, &facts.cells(tile));
        }
        let is_border =
            |cell: Point2| cell.0.iter().any(|value| value % side == 0 || value % side == side - 1);
        let borders = BitGrid::from_fn(width, height, |cell| is_border(cell) && cells[cell]);
        let insides = &cells - &borders;
        let marked = cells_that_differ(&cells, &layout.faulty, &is_filled, side);

        let mut captions = Captions::new("Jurassic Jigsaw")
            .line(format!(
                "There is no answer. This piece has {} of the {}.",
                layout.tiles.len(),
                counted(facts.tiles.len(), "tile")
            ))
            .key(Mark::Block, Color::Blue, "border")
            .key(Mark::Block, Color::DeepBlue, "inside");
        let mut outlined = Vec::new();
        if let Some(misfit) = convincing_misfit(facts) {
            let suspects = [&misfit.misfits, misfit.clashes.as_flattened()].concat();
            outlined = outline(&tiles, &suspects, FAULTY);
            outlined.extend(empty.iter().map(|&place| (place, HOLE)));
            for fault in misfit.faults() {
                captions = captions.line(as_sentence(&fault));
            }
            if !suspects.is_empty() {
                captions = captions.key(Mark::Line, FAULTY, "faulty tile");
            }
            if !empty.is_empty() {
                captions = captions.key(Mark::Line, HOLE, "hole");
            }
        }
        if marked.count_ones() > 0 {
            captions = captions.key(Mark::Block, Color::Orange, "cells that differ");
        }
        Self { puzzle: size(layout), tiles, empty, outlined, insides, borders, marked, captions }
    }
}

/// Marks the cells on both sides of a seam wherever a `faulty` tile differs from its neighbour.
fn cells_that_differ(
    cells: &BitGrid,
    faulty: &[PlacedTile],
    is_filled: &Grid<bool>,
    side: i32,
) -> BitGrid {
    let mut marked = BitGrid::new(cells.width(), cells.height());
    for tile in faulty {
        let area = Bounds2::from_min_size(tile.position * side, Point2::splat(side));
        for direction in Direction::ALL {
            let has_neighbor = is_filled.get(tile.position + direction) == Some(&true);
            if !has_neighbor {
                continue;
            }
            for cell in area.points() {
                let next = cell + direction;
                if !area.contains(next) && cells[cell] != cells[next] {
                    marked.set(cell, true);
                    marked.set(next, true);
                }
            }
        }
    }
    marked
}

/// Gives a clause a capital letter and a full stop.
fn as_sentence(clause: &str) -> String {
    format!("{}{}.", clause[..1].to_uppercase(), &clause[1..])
}

fn size(layout: &Layout) -> Point2 {
    Point2::new(layout.columns as i32, layout.rows as i32)
}

/// Returns the places of the tiles with these `ids`, each with the `color` for its outline.
fn outline(tiles: &[PlacedTile], ids: &[u32], color: Color) -> Vec<(Point2, Color)> {
    let ids = rustc_hash::FxHashSet::from_iter(ids);
    tiles.iter().filter(|tile| ids.contains(&tile.id)).map(|tile| (tile.position, color)).collect()
}

fn convincing_misfit(facts: &Explanation) -> Option<&Misfit> {
    match facts.error.as_ref()? {
        Error::NoFit(misfit) | Error::Undecided { squarer: Some(misfit), .. } => {
            misfit.is_convincing.then_some(misfit)
        }
        _ => None,
    }
}

/// Lays the tiles that fit nowhere in one row below the puzzle, as many as there is room for.
fn left_over(facts: &Explanation) -> Vec<PlacedTile> {
    let Some(misfit) = convincing_misfit(facts) else { return Vec::new() };
    let layout = &facts.layout;
    let ids = misfit.misfits.iter().filter(|&&id| layout.faulty.iter().all(|tile| tile.id != id));
    let indices = ids.filter_map(|&id| facts.tiles.iter().position(|tile| tile.id == id));
    let places = (0..layout.columns as i32).map(|x| Point2::new(x, layout.rows as i32 + 1));
    let unturned =
        |(place, index)| PlacedTile::new(&facts.source, index, place, Default::default());
    places.zip(indices).map(unturned).collect()
}
