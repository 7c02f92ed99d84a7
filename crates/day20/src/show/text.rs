//! The explanation as text. A short summary comes first, because its few lines find most bugs in
//! another solver. The details follow: the edges, the layout, the turned tiles and the picture.

use std::fmt::{self, Formatter};

use grid_geometry::{Grid, Point2};
use puzzle_kit::counted;

use super::facts::{Census, Explanation, PlacedTile, Sea, TileEdges};

/// A wider picture is no use as text.
const WIDEST_PICTURE: usize = 1000;

const MONSTERS_IN_A_LINE: usize = 8;

const EDGES_KEY: &str = "\
The edges of each tile, as it lies in the file.
Each edge is a binary number, with # as 1 and the first cell highest: read clockwise / backwards.
Edges that match have the same two numbers. In brackets is the tile that lies against the edge, and
* marks an edge that matches no other.";

const ORIENTATIONS_KEY: &str =
    "0 to 3 are quarter turns counter-clockwise; 4 to 7 are those and then a left-right mirror.";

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
    let largest = edges.map(|edge| edge.reversed().max(edge.clone())).max();
    let digits = largest.map_or(0, |edge| edge.to_string().len()).max(3);
    let id_digits = tiles.iter().map(|tile| tile.id).max().unwrap_or(0).to_string().len();
    let (id_width, width) = (id_digits.max("Tile".len()), 2 * digits + id_digits + 4);
    let mut write_row = |first: &str, sides: [String; 4]| {
        let sides = sides.map(|side| format!("{side:width$}")).join("   ");
        writeln!(f, "{first:>id_width$}   {}", sides.trim_end())
    };

    write_row("Tile", ["Top", "Right", "Bottom", "Left"].map(String::from))?;
    for tile in tiles {
        let side = |side: usize| {
            let beside = match (tile.neighbors[side], tile.unmatched[side]) {
                (Some(id), _) => format!("[{id}]"),
                (None, true) => "*".to_owned(),
                (None, false) => String::new(),
            };
            let edge = &tile.edges[side];
            format!("{edge:>digits$}/{:<digits$} {beside}", edge.reversed())
        };
        write_row(&tile.id.to_string(), [0, 1, 2, 3].map(side))?;
    }
    Ok(())
}

fn write_layout(f: &mut Formatter<'_>, facts: &Explanation) -> fmt::Result {
    let (layout, all_tiles) = (&facts.layout, facts.tiles.len());
    let (columns, rows, fitting) = (layout.columns, layout.rows, layout.tiles.len());
    if facts.sea.is_some() {
        writeln!(f, "\nThe layout, {columns} x {rows}, as ID/orientation.")?;
    } else {
        writeln!(
            f,
            "\nThe {fitting} of {all_tiles} tiles that do fit together, as ID/orientation."
        )?;
    }
    if !layout.faulty.is_empty() {
        writeln!(f, "! marks another that seems to belong there, but does not match.")?;
    }
    writeln!(f, "{ORIENTATIONS_KEY}\n")?;

    let marked = [(&layout.tiles, ""), (&layout.faulty, "!")];
    let mut labelled = marked.into_iter().flat_map(|(tiles, mark)| {
        let label =
            move |tile: &PlacedTile| format!("{mark}{}/{}", tile.id, tile.orientation.index());
        tiles.iter().map(move |tile| (tile, label(tile)))
    });
    // A long, thin, winding piece would be nearly all gaps.
    if columns * rows > 16 * all_tiles {
        return labelled.try_for_each(|(tile, label)| writeln!(f, "{label} at {}", tile.position));
    }
    let mut places = Grid::filled(columns, rows, (None, ".".to_owned()));
    labelled.for_each(|(tile, label)| places[tile.position] = (Some(tile), label));
    let width = places.as_slice().iter().map(|(_, label)| label.len()).max().unwrap_or(0);
    for row in places.rows() {
        write_line(f, row.iter().map(|(_, label)| format!("{label:>width$}")))?;
    }

    let (side, width) = (facts.source.side(), width.max(facts.source.side()));
    if columns * (width + 1) > WIDEST_PICTURE {
        return Ok(());
    }
    writeln!(f, "\nThe same tiles, turned, with their borders:")?;
    for row in places.rows() {
        writeln!(f)?;
        write_line(f, row.iter().map(|(_, label)| format!("{label:width$}")))?;
        let text = |tile: Option<_>| tile.map_or(String::new(), |it| facts.cells(it).to_string());
        let texts = Vec::from_iter(row.iter().map(|&(tile, _)| text(tile)));
        for start in (0..side).map(|y| y * (side + 1)) {
            let parts = texts.iter().map(|text| text.get(start..start + side).unwrap_or(""));
            write_line(f, parts.map(|part| format!("{part:width$}")))?;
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
