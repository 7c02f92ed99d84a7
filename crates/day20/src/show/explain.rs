//! Gathers the facts of an explanation.

use std::cmp::Reverse;

use grid_geometry::{BitGrid, Direction, EdgeCode, Orientation2, PartialFit};
use rustc_hash::FxHashMap;

use super::facts::{Census, Explanation, Layout, PlacedTile, Sea, TileEdges};
use crate::diagnose::{Attempt, Error};
use crate::options::Solver;
use crate::{Fit, Monster, Tiles, corners, parse, picture};

impl Solver<'_> {
    /// The steps behind [`solve`](Self::solve). Tiles that do not fit, or fit in several ways, are
    /// still explained, with the reason in [`Explanation::error`].
    pub fn explain(&self, input: &str) -> Result<Explanation, Error> {
        let source = parse(input)?.value;
        let (attempt, error) = match self.fit(&source) {
            Ok(fit) => (Attempt::FirstFit(fit), None),
            Err(failure) => (failure.attempt, Some(failure.error)),
        };
        Ok(match attempt {
            Attempt::FirstFit(fit) => {
                let fit = upright(&source, &fit, &self.monster);
                let layout = whole_layout(&source, &fit);
                Explanation {
                    tiles: edges(&source, &layout),
                    layout,
                    census: Some(census(&fit)),
                    corners: corners(&fit).map(|corner| source.ids[fit[corner].tile]).collect(),
                    sea: Some(sea(picture(&source, &fit), &self.monster)),
                    error,
                    source,
                }
            }
            Attempt::Partial(partial) => {
                let layout = partial_layout(&source, &partial);
                Explanation {
                    tiles: edges(&source, &layout),
                    layout,
                    census: None,
                    corners: Vec::new(),
                    sea: None,
                    error,
                    source,
                }
            }
        })
    }
}

/// Turns the fit so that the monsters which part 2 counts are upright.
fn upright(tiles: &Tiles, fit: &Fit, monster: &Monster) -> Fit {
    let monsters = picture(tiles, fit).find(monster.pattern(), Orientation2::ALL);
    // Unlike `max_by_key`, this picks the first of several orientations that are equally good.
    let best = monsters.covered_counts().min_by_key(|&(_, cells)| Reverse(cells));
    let turn = best.map_or(Orientation2::IDENTITY, |(orientation, _)| orientation.inverse());
    let mut turned = fit.oriented(turn).to_grid();
    for placed in turned.as_mut_slice() {
        placed.orientation = placed.orientation.then(turn);
    }
    turned
}

fn sea(picture: BitGrid, monster: &Monster) -> Sea {
    let find = |orientation: Orientation2| picture.find(monster.pattern(), [orientation]);
    let upright = find(Orientation2::IDENTITY);
    let covered = upright.covered();
    let monster_cells = monster.pattern().cells().len();
    Sea {
        monsters: upright.iter().map(|found| found.position).collect(),
        // Turning the picture finds the same monsters as turning the monster the opposite way.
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
    let mut laid = Vec::with_capacity(tiles.ids.len());
    for (position, placed) in fit.cells() {
        laid.push(PlacedTile::new(tiles, placed.tile, position, placed.orientation));
    }
    Layout { columns: fit.width(), rows: fit.height(), tiles: laid, faulty: Vec::new() }
}

fn partial_layout(tiles: &Tiles, partial: &PartialFit) -> Layout {
    let mut is_faulty = vec![true; tiles.ids.len()];
    for (_, placed) in partial.sound_tiles() {
        is_faulty[placed.tile] = false;
    }

    let [columns, rows] = partial.size.0.map(|side| side as usize);
    let mut layout = Layout { columns, rows, tiles: Vec::new(), faulty: Vec::new() };
    for &(position, placed) in &partial.placed {
        let tile = PlacedTile::new(tiles, placed.tile, position, placed.orientation);
        if is_faulty[placed.tile] {
            layout.faulty.push(tile);
        } else {
            layout.tiles.push(tile);
        }
    }
    layout
}

/// Returns the edges of every tile, with the neighbours that they match in the `layout`.
fn edges(tiles: &Tiles, layout: &Layout) -> Vec<TileEdges> {
    let mut all_edges = Vec::with_capacity(tiles.ids.len());
    for (index, unmatched) in tiles.jigsaw().unmatched_edges().into_iter().enumerate() {
        let edges = tiles.edges(index).expect("the jigsaw has the same tiles");
        all_edges.push(TileEdges { id: tiles.ids[index], edges, unmatched, neighbors: [None; 4] });
    }

    let laid = || layout.tiles.iter().chain(&layout.faulty);
    let tile_at = FxHashMap::from_iter(laid().map(|tile| (tile.position, tile)));
    for tile in laid() {
        for side in Direction::ALL {
            let Some(&neighbor) = tile_at.get(&(tile.position + side)) else { continue };
            let edge = edge_in_layout(&all_edges, tile, side);
            let facing_edge = edge_in_layout(&all_edges, neighbor, side.opposite());
            if facing_edge == edge.reversed() {
                all_edges[tile.index].neighbors[side_in_file(tile, side)] = Some(neighbor.id);
            }
        }
    }
    all_edges
}

/// Returns the index of the tile's side in the file that has become this `side` in the layout.
fn side_in_file(tile: &PlacedTile, side: Direction) -> usize {
    tile.orientation.inverse().apply_to_side(side).index()
}

/// Returns the edge on this `side` of a tile in the layout, read clockwise as the tile lies there.
fn edge_in_layout(all_edges: &[TileEdges], tile: &PlacedTile, side: Direction) -> EdgeCode {
    let edge = &all_edges[tile.index].edges[side_in_file(tile, side)];
    if tile.orientation.is_mirrored() { edge.reversed() } else { edge.clone() }
}
