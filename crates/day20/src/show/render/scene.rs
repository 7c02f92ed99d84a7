//! What a picture shows, before it has a scale: the sea, or how far the tiles fit.

use grid_geometry::{BitGrid, Bounds2, Direction, Grid, Point2};
use puzzle_draw::{Captions, Color, Mark};
use puzzle_kit::{counted, listed};

use crate::diagnose::{Error, Misfit};
use crate::show::facts::{Explanation, Layout, PlacedTile, Sea};

pub(super) const CORNER: Color = Color::White;
pub(super) const FAULTY: Color = Color::Pink;
pub(super) const HOLE: Color = Color::Orange;

/// Tiles on a lattice. Places count tiles, and the bit grids have a bit for each cell.
pub(super) struct Scene {
    /// The columns and rows of the puzzle. Tiles that fit nowhere lie below it.
    pub(super) puzzle: Point2,
    pub(super) tiles: Vec<PlacedTile>,
    /// The places of the puzzle that have no tile.
    pub(super) empty: Vec<Point2>,
    pub(super) outlined: Vec<(Point2, Color)>,
    /// The `#` cells of the insides, those of the borders, and the cells that should catch the eye.
    pub(super) insides: BitGrid,
    pub(super) borders: BitGrid,
    pub(super) marked: BitGrid,
    pub(super) captions: Captions,
}

impl Scene {
    /// The width and height of the scene in cells, and the side of one tile in it.
    pub(super) fn measure(facts: &Explanation) -> ([usize; 2], usize) {
        let side = facts.source.side() - if facts.sea.is_some() { 2 } else { 0 };
        let rows_below = if left_over(facts).is_empty() { 0 } else { 2 };
        let size = [facts.layout.columns, facts.layout.rows + rows_below];
        (size.map(|tiles| tiles.saturating_mul(side)), side)
    }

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
        let (monsters, roughness) = (counted(sea.monsters.len(), "monster"), sea.roughness());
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
        let (layout, ([width, height], side)) = (&facts.layout, Self::measure(facts));
        let laid = Vec::from_iter(layout.tiles.iter().chain(&layout.faulty).copied());
        let mut is_filled = Grid::from_size(size(layout), false);
        laid.iter().for_each(|tile| is_filled[tile.position] = true);
        let empty = Vec::from_iter(is_filled.positions(&false));
        let tiles = [laid, left_over(facts)].concat();

        let (mut cells, side) = (BitGrid::new(width, height), side as i32);
        tiles.iter().for_each(|tile| cells.paste(tile.position * side, &facts.cells(tile)));
        let is_border = |cell: Point2| cell.0.iter().any(|at| (at + 1) % side < 2);
        let borders = BitGrid::from_fn(width, height, |cell| is_border(cell) && cells[cell]);
        let mut marked = BitGrid::new(width, height);
        for tile in &layout.faulty {
            let area = Bounds2::from_min_size(tile.position * side, Point2::splat(side));
            for (cell, towards) in area.points().flat_map(|it| Direction::ALL.map(|to| (it, to))) {
                let other = cell + towards;
                let is_across =
                    !area.contains(other) && is_filled.get(tile.position + towards) == Some(&true);
                if is_across && cells[cell] != cells[other] {
                    [cell, other].into_iter().for_each(|cell| marked.set(cell, true));
                }
            }
        }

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
                captions = captions.line(format!("{}{}.", fault[..1].to_uppercase(), &fault[1..]));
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
        let insides = &cells - &borders;
        Self { puzzle: size(layout), tiles, empty, outlined, insides, borders, marked, captions }
    }
}

fn size(layout: &Layout) -> Point2 {
    Point2::new(layout.columns as i32, layout.rows as i32)
}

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

/// As many of the blamed tiles that have no place as go in one row, a row below the puzzle.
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
