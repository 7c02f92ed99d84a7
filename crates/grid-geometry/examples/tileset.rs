//! Counts the different 8 x 8 tiles of pictures: `cargo run --release --example tileset FILE.png...`.
//!
//! The files make one tile set. Pixels past the last whole tile are left out.

mod pictures;

use std::collections::HashSet;
use std::error::Error;

use grid_geometry::{Grid, Group, Point2};
use pictures::Pixel;

const GROUPS: [(&str, Group); 4] = [
    ("as they are", Group::Identity),
    ("under flips", Group::Flips),
    ("under rotations", Group::Rotations),
    ("under all orientations", Group::Full),
];

fn main() -> Result<(), Box<dyn Error>> {
    let sheets = std::env::args().skip(1).map(pictures::read).collect::<Result<Vec<_>, _>>()?;
    if sheets.is_empty() {
        return Err("usage: tileset FILE.png...".into());
    }
    println!("tiles: {}", sheets.iter().map(|sheet| sheet.tiles(TILE).len()).sum::<usize>());
    for (name, group) in GROUPS {
        println!("distinct {name}: {}", distinct_tiles(&sheets, group));
    }
    Ok(())
}

const TILE: Point2 = Point2::splat(8);

/// Tiles and their canonical forms are views, so no pixel is copied.
fn distinct_tiles(sheets: &[Grid<Pixel>], group: Group) -> usize {
    let tiles = sheets.iter().flat_map(|sheet| sheet.tiles(TILE));
    tiles.map(|(_, tile)| tile.canonical(group)).collect::<HashSet<_>>().len()
}

#[test]
fn the_eight_images_of_one_tile_fall_together_group_by_group() {
    let tile = Grid::from_fn(8, 8, |point| [point.x() as u16, point.y() as u16, 0, 0]);
    let sheets = grid_geometry::Orientation2::ALL.map(|turn| tile.oriented(turn).to_grid());
    assert_eq!(GROUPS.map(|(_, group)| distinct_tiles(&sheets, group)), [8, 2, 2, 1]);
}
