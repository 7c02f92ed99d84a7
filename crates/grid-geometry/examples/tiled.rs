//! Draws a layer of a Tiled map, with each tile turned as its flags say:
//! `cargo run --example tiled`.

use std::error::Error;

use grid_geometry::{Grid, Orientation2};

/// The tiles with the numbers 1 and 2. Number 0 is an empty cell.
const TILESET: [&str; 2] = ["####\n#...\n##..\n#...", "....\n####\n..#.\n...."];
const SIDE: usize = 4;

/// A layer as Tiled saves it in CSV. The top bits of each number are its flips.
const LAYER: &str = "\
1,2,2147483650,2684354561,
1610612738,0,0,2684354562,
1610612737,1073741826,3221225474,3221225473";

fn main() -> Result<(), Box<dyn Error>> {
    println!("{}", draw(LAYER)?);
    Ok(())
}

fn draw(csv: &str) -> Result<Grid<char>, Box<dyn Error>> {
    let mut rows = Vec::new();
    for line in csv.lines() {
        let row: Result<Vec<u32>, _> = line.split_terminator(',').map(str::parse).collect();
        rows.push(row?);
    }
    let layer = Grid::from_rows(rows)?;

    let mut picture = Grid::filled(layer.width() * SIDE, layer.height() * SIDE, ' ');
    for (cell, &gid) in layer.cells() {
        let (number, orientation) = Orientation2::split_tiled_gid(gid);
        if number > 0 {
            let text = TILESET.get(number as usize - 1).ok_or("no such tile")?;
            let tile: Grid<char> = text.parse()?;
            picture.paste(cell * SIDE as i32, tile.oriented(orientation));
        }
    }
    Ok(picture)
}

#[test]
fn the_horizontal_and_diagonal_flags_together_turn_clockwise() {
    assert_eq!(draw("1,2684354561").unwrap().to_string(), "########\n#....#.#\n##.....#\n#......#");
}
