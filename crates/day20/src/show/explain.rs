//! Gathers the facts of an explanation.

use std::cmp::Reverse;

use grid_geometry::{BitGrid, Direction, Orientation2, PartialFit};
use rustc_hash::FxHashMap;

use super::facts::{Census, Explanation, Layout, PlacedTile, Sea, TileEdges};
use crate::diagnose::{Attempt, Error};
use crate::options::Solver;
use crate::{Fit, Monster, Tiles, corners, parse, picture};

impl Solver<'_> {
    /// The steps behind [`solve`](Self::solve). Tiles that fit in no way, or in several, are still
    /// explained, with the reason in [`Explanation::error`].
    pub fn explain(&self, input: &str) -> Result<Explanation, Error> {
        let source = parse(input)?.value;
        let (attempt, error) = match self.fit(&source) {
            Ok(fit) => (Attempt::FirstFit(fit), None),
            Err(failure) => (failure.attempt, Some(failure.error)),
        };
        let (layout, census, corners, sea) = match attempt {
            Attempt::FirstFit(fit) => {
                let fit = upright(&source, &fit, &self.monster);
                let ids = corners(&fit).map(|corner| source.ids[fit[corner].tile]).collect();
                let sea = sea(picture(&source, &fit), &self.monster);
                (whole_layout(&source, &fit), Some(census(&fit)), ids, Some(sea))
            }
            Attempt::Partial(partial) => {
                (partial_layout(&source, &partial), None, Vec::new(), None)
            }
        };
        let tiles = edges(&source, &layout);
        Ok(Explanation { tiles, layout, census, corners, sea, error, source })
    }
}

/// The fit, turned so that the monsters that count are upright.
fn upright(tiles: &Tiles, fit: &Fit, monster: &Monster) -> Fit {
    let monsters = picture(tiles, fit).find(monster.pattern(), Orientation2::ALL);
    let best = monsters.covered_counts().min_by_key(|&(_, cells)| Reverse(cells));
    let turn = best.map_or(Orientation2::IDENTITY, |(orientation, _)| orientation.inverse());
    let mut turned = fit.oriented(turn).to_grid();
    turned.as_mut_slice().iter_mut().for_each(|it| it.orientation = it.orientation.then(turn));
    turned
}

fn sea(picture: BitGrid, monster: &Monster) -> Sea {
    let find = |orientation: Orientation2| picture.find(monster.pattern(), [orientation]);
    let upright = find(Orientation2::IDENTITY);
    let (covered, monster_cells) = (upright.covered(), monster.pattern().cells().len());
    Sea {
        monsters: upright.iter().map(|found| found.position).collect(),
        monsters_by_orientation: Orientation2::ALL.map(|turn| find(turn.inverse()).len()),
        overlapping: covered.count_ones() < upright.len() * monster_cells,
        monster_cells,
        covered,
        picture,
    }
}

fn census(fit: &Fit) -> Census {
    let corner = corners(fit).count();
    let inner = fit.width().saturating_sub(2) * fit.height().saturating_sub(2);
    Census { corner, border: fit.width() * fit.height() - corner - inner, inner }
}

fn whole_layout(tiles: &Tiles, fit: &Fit) -> Layout {
    let placed = fit.cells().map(|(at, it)| PlacedTile::new(tiles, it.tile, at, it.orientation));
    Layout { columns: fit.width(), rows: fit.height(), tiles: placed.collect(), faulty: Vec::new() }
}

fn partial_layout(tiles: &Tiles, partial: &PartialFit) -> Layout {
    let mut is_sound = vec![false; tiles.ids.len()];
    partial.sound_tiles().for_each(|(_, placed)| is_sound[placed.tile] = true);
    let placed =
        partial.placed.iter().map(|&(at, it)| PlacedTile::new(tiles, it.tile, at, it.orientation));
    let (tiles, faulty) = placed.partition(|tile| is_sound[tile.index]);
    let [columns, rows] = partial.size.0.map(|side| side as usize);
    Layout { columns, rows, tiles, faulty }
}

fn edges(tiles: &Tiles, layout: &Layout) -> Vec<TileEdges> {
    let of = |(index, unmatched)| {
        let (id, edges) = (tiles.ids[index], tiles.edges(index)?);
        Some(TileEdges { id, edges, unmatched, neighbors: [None; 4] })
    };
    let mut all =
        Vec::from_iter(tiles.jigsaw().unmatched_edges().into_iter().enumerate().filter_map(of));

    let laid = || layout.tiles.iter().chain(&layout.faulty);
    let at = FxHashMap::from_iter(laid().map(|tile| (tile.position, tile)));
    // The side in the file that lies on a side in the layout, and how its edge reads there.
    let edge_on = |all: &[TileEdges], tile: &PlacedTile, side: Direction| {
        let in_file = tile.orientation.inverse().apply_to_side(side).index();
        let edge = &all[tile.index].edges[in_file];
        (in_file, if tile.orientation.is_mirrored() { edge.reversed() } else { edge.clone() })
    };
    for (tile, side) in laid().flat_map(|tile| Direction::ALL.map(|side| (tile, side))) {
        let Some(&other) = at.get(&(tile.position + side)) else { continue };
        let (in_file, edge) = edge_on(&all, tile, side);
        if edge_on(&all, other, side.opposite()).1 == edge.reversed() {
            all[tile.index].neighbors[in_file] = Some(other.id);
        }
    }
    all
}
