//! The explanation as text. A short summary comes first, because its few lines find most bugs in
//! another solver. The details follow: the edges, the layout, the turned tiles and the picture.

use std::fmt::{self, Formatter};

use grid_geometry::{Grid, Point2};
use puzzle_kit::counted;

use super::facts::{Census, Explanation, PlacedTile, Sea, TileEdges};

/// The most characters in a line of a picture. A wider one is useless as text.
const WIDEST_PICTURE: usize = 1000;

/// A layout with more places than this for each tile is a long, thin, winding piece. As a table it
/// would be nearly all gaps, so it is printed as a list.
const MAX_PLACES_PER_TILE: usize = 16;

const MONSTERS_IN_A_LINE: usize = 8;

const EDGES_KEY: &str = "\
The edges of each tile, as it lies in the file.
An edge is a binary number, with # as 1 and the first cell as the highest bit. It is shown twice:
read clockwise / read backwards. Edges that match have the same two numbers.
[ID] is the tile that lies against the edge, and * marks an edge that matches no other.";

const ORIENTATIONS_KEY: &str = "\
Orientations 0 to 3 are that many quarter turns counter-clockwise.
Orientations 4 to 7 are the same turns, followed by a left-right mirror.";

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_summary(f, self)?;
        write_edges(f, &self.tiles)?;
        write_layout(f, self)?;
        if let Some(sea) = &self.sea {
            write_picture(f, sea)?;
            write_monster_positions(f, &sea.monsters)?;
        }
        if let Some(error) = &self.error {
            let warning = if self.sea.is_some() { "That is only the first fit. " } else { "" };
            writeln!(f, "\n{warning}There is no answer: {error}.")?;
        }
        Ok(())
    }
}

/// If the tiles fill no rectangle, the summary has only its first line.
fn write_summary(f: &mut Formatter<'_>, facts: &Explanation) -> fmt::Result {
    write_unmatched_counts(f, &facts.tiles)?;
    if let Some(Census { corner, border, inner }) = facts.census {
        writeln!(f, "In the picture: {corner} corner, {border} border and {inner} inner tiles")?;
    }
    if let Some(sea) = &facts.sea {
        writeln!(f, "The corner tiles: {}", facts.corner_product())?;
        write_sea_summary(f, sea)?;
    }
    Ok(())
}

/// Writes how many tiles have each number of unmatched edges, as in `4 with 2, 40 with 1`.
fn write_unmatched_counts(f: &mut Formatter<'_>, tiles: &[TileEdges]) -> fmt::Result {
    let mut tiles_with = [0; 5];
    for tile in tiles {
        let unmatched_edges = tile.unmatched.iter().filter(|&&unmatched| unmatched).count();
        tiles_with[unmatched_edges] += 1;
    }

    let mut counts = Vec::new();
    for unmatched_edges in [4, 3, 2, 1, 0] {
        if tiles_with[unmatched_edges] > 0 {
            counts.push(format!("{} with {unmatched_edges}", tiles_with[unmatched_edges]));
        }
    }
    writeln!(f, "Tiles by their unmatched edges: {}", counts.join(", "))
}

fn write_sea_summary(f: &mut Formatter<'_>, sea: &Sea) -> fmt::Result {
    let (width, height) = (sea.picture.width(), sea.picture.height());
    writeln!(f, "The picture, {width} x {height}, is the tiles without their borders")?;

    let counts = sea.monsters_by_orientation.iter().enumerate();
    let counts = Vec::from_iter(counts.map(|(turn, count)| format!("{turn}: {count}")));
    let counts = counts.join(", ");
    writeln!(f, "Monsters when the picture below is put in each orientation: {counts}")?;

    if !sea.monsters.is_empty() {
        let monsters_by_row = sea.monsters.chunk_by(|a, b| a.y() == b.y());
        let shared_rows = monsters_by_row.filter(|monsters| monsters.len() > 1).count();
        writeln!(f, "Rows in which several monsters start: {shared_rows}")?;
        writeln!(f, "Monsters overlap: {}", if sea.overlapping { "yes" } else { "no" })?;
    }

    writeln!(
        f,
        "Cells that are #: {}, less {} covered by {} of {} cells, leaves {}",
        sea.picture.count_ones(),
        sea.covered.count_ones(),
        counted(sea.monsters.len(), "monster"),
        sea.monster_cells,
        sea.roughness()
    )
}

fn write_edges(f: &mut Formatter<'_>, tiles: &[TileEdges]) -> fmt::Result {
    writeln!(f, "\n{EDGES_KEY}\n")?;

    let edges = tiles.iter().flat_map(|tile| &tile.edges);
    let largest_edge = edges.map(|edge| edge.reversed().max(edge.clone())).max();
    let edge_digits = largest_edge.map_or(0, |edge| edge.to_string().len()).max(3);
    let id_digits = tiles.iter().map(|tile| tile.id).max().unwrap_or(0).to_string().len();
    let id_width = id_digits.max("Tile".len());
    let edge_width = 2 * edge_digits + id_digits + "/ []".len();
    let mut write_row = |id: &str, edges: [String; 4]| {
        let edges = edges.map(|edge| format!("{edge:edge_width$}")).join("   ");
        writeln!(f, "{id:>id_width$}   {}", edges.trim_end())
    };

    write_row("Tile", ["Top", "Right", "Bottom", "Left"].map(String::from))?;
    for tile in tiles {
        let edges = [0, 1, 2, 3].map(|side| describe_edge(tile, side, edge_digits));
        write_row(&tile.id.to_string(), edges)?;
    }
    Ok(())
}

/// Formats an edge as in `25/19 [9]`, with both numbers padded to this many `digits`.
fn describe_edge(tile: &TileEdges, side: usize, digits: usize) -> String {
    let neighbor = match tile.neighbors[side] {
        Some(id) => format!("[{id}]"),
        None if tile.unmatched[side] => "*".to_owned(),
        None => String::new(),
    };
    let edge = &tile.edges[side];
    format!("{edge:>digits$}/{:<digits$} {neighbor}", edge.reversed())
}

/// One place of the layout. A gap has no tile.
#[derive(Clone)]
struct Place<'a> {
    tile: Option<&'a PlacedTile>,
    label: String,
}

/// Writes the layout as a table of labels, and then the turned tiles.
fn write_layout(f: &mut Formatter<'_>, facts: &Explanation) -> fmt::Result {
    write_layout_heading(f, facts)?;

    let layout = &facts.layout;
    let tiles_and_marks = [(&layout.tiles, ""), (&layout.faulty, "!")];
    if layout.columns * layout.rows > MAX_PLACES_PER_TILE * facts.tiles.len() {
        for (tiles, mark) in tiles_and_marks {
            for tile in tiles {
                writeln!(f, "{} at {}", label(tile, mark), tile.position)?;
            }
        }
        return Ok(());
    }

    let gap = Place { tile: None, label: ".".to_owned() };
    let mut places = Grid::filled(layout.columns, layout.rows, gap);
    for (tiles, mark) in tiles_and_marks {
        for tile in tiles {
            places[tile.position] = Place { tile: Some(tile), label: label(tile, mark) };
        }
    }
    let label_width = places.as_slice().iter().map(|place| place.label.len()).max().unwrap_or(0);
    for row in places.rows() {
        write_line(f, row.iter().map(|place| format!("{:>label_width$}", place.label)))?;
    }
    write_turned_tiles(f, facts, &places, label_width)
}

fn write_layout_heading(f: &mut Formatter<'_>, facts: &Explanation) -> fmt::Result {
    let layout = &facts.layout;
    if facts.sea.is_some() {
        writeln!(f, "\nThe layout, {} x {}, as ID/orientation.", layout.columns, layout.rows)?;
    } else {
        let (fitting, total) = (layout.tiles.len(), facts.tiles.len());
        writeln!(f, "\nThe {fitting} of {total} tiles that do fit together, as ID/orientation.")?;
    }
    if !layout.faulty.is_empty() {
        writeln!(f, "! marks another tile that seems to belong there, but does not match.")?;
    }
    writeln!(f, "{ORIENTATIONS_KEY}\n")
}

fn label(tile: &PlacedTile, mark: &str) -> String {
    format!("{mark}{}/{}", tile.id, tile.orientation.index())
}

/// Writes each tile's cells below its label, unless the lines would be too long.
fn write_turned_tiles(
    f: &mut Formatter<'_>,
    facts: &Explanation,
    places: &Grid<Place<'_>>,
    label_width: usize,
) -> fmt::Result {
    let side = facts.source.side();
    let width = label_width.max(side);
    if places.width() * (width + 1) > WIDEST_PICTURE {
        return Ok(());
    }

    writeln!(f, "\nThe same tiles, turned, with their borders:")?;
    for row in places.rows() {
        writeln!(f)?;
        write_line(f, row.iter().map(|place| format!("{:width$}", place.label)))?;

        let texts = Vec::from_iter(row.iter().map(|place| match place.tile {
            Some(tile) => facts.cells(tile).to_string(),
            None => String::new(),
        }));
        for y in 0..side {
            // Each line of a tile's text has `side` cells and a line end.
            let start = y * (side + 1);
            let lines = texts.iter().map(|text| text.get(start..start + side).unwrap_or(""));
            write_line(f, lines.map(|line| format!("{line:width$}")))?;
        }
    }
    Ok(())
}

fn write_line(f: &mut Formatter<'_>, parts: impl Iterator<Item = String>) -> fmt::Result {
    writeln!(f, "{}", Vec::from_iter(parts).join(" ").trim_end())
}

fn write_picture(f: &mut Formatter<'_>, sea: &Sea) -> fmt::Result {
    if sea.picture.width() > WIDEST_PICTURE {
        return writeln!(
            f,
            "\nThe picture is too wide to print; --json has it, and --render draws it."
        );
    }
    writeln!(f, "\nThe picture, turned so that the monsters are upright. O marks their cells:\n")?;
    for row in sea.marked_rows() {
        writeln!(f, "{row}")?;
    }
    Ok(())
}

fn write_monster_positions(f: &mut Formatter<'_>, monsters: &[Point2]) -> fmt::Result {
    if monsters.is_empty() {
        return Ok(());
    }
    writeln!(f, "\nUpright monsters, by the (x, y) of their top left corner, from 0:")?;
    for line in monsters.chunks(MONSTERS_IN_A_LINE) {
        let positions = Vec::from_iter(line.iter().map(ToString::to_string));
        writeln!(f, "  {}", positions.join(" "))?;
    }
    Ok(())
}
