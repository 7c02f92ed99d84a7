//! Counts the different 8 x 8 tiles of pictures:
//! `cargo run --release --example tileset FILE.png...`.
//!
//! The files make one tile set. Pixels past the last whole tile are left out.

mod pictures;

use std::collections::HashSet;
use std::error::Error;

use grid_geometry::{Grid, Group, Point2};
use pictures::Pixel;

const TILE_SIZE: Point2 = Point2::splat(8);

const GROUPS: [(&str, Group); 4] = [
    ("as they are", Group::Identity),
    ("under flips", Group::Flips),
    ("under rotations", Group::Rotations),
    ("under all orientations", Group::Full),
];

fn main() -> Result<(), Box<dyn Error>> {
    let mut sheets = Vec::new();
    for path in std::env::args().skip(1) {
        sheets.push(pictures::read(&path)?);
    }
    if sheets.is_empty() {
        return Err("usage: tileset FILE.png...".into());
    }

    let tiles: usize = sheets.iter().map(|sheet| sheet.tiles(TILE_SIZE).len()).sum();
    println!("tiles: {tiles}");
    for (name, group) in GROUPS {
        println!("distinct {name}: {}", distinct_tiles(&sheets, group));
    }
    Ok(())
}

/// Tiles and their canonical forms are views, so no pixel is copied.
fn distinct_tiles(sheets: &[Grid<Pixel>], group: Group) -> usize {
    let tiles = sheets.iter().flat_map(|sheet| sheet.tiles(TILE_SIZE));
    tiles.map(|(_, tile)| tile.canonical(group)).collect::<HashSet<_>>().len()
}

#[test]
fn a_larger_group_merges_more_of_the_eight_images_of_a_tile() {
    let tile = Grid::from_fn(8, 8, |point| [point.x() as u16, point.y() as u16, 0, 0]);
    let sheets = grid_geometry::Orientation2::ALL.map(|turn| tile.oriented(turn).to_grid());
    assert_eq!(GROUPS.map(|(_, group)| distinct_tiles(&sheets, group)), [8, 2, 2, 1]);
}
