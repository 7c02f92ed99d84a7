//! The explanation as a person reads it.

use std::fmt::{self, Formatter};

use grid_geometry::Grid;
use puzzle_kit::counted;

use super::facts::{Census, Explanation, PlacedTile, Sea, TileEdges};

/// A wider picture is no use as text.
const WIDEST_PICTURE: usize = 1000;

const EDGES_KEY: &str = "\
Each edge is a binary number, with # as 1 and the first cell highest: read clockwise / backwards.
Edges that match have the same two numbers. In brackets is the tile that lies against the edge, and
* marks an edge that matches no other.";

const ORIENTATIONS_KEY: &str =
    "0 to 3 are quarter turns counter-clockwise; 4 to 7 are those and then a left-right mirror.";

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_edges(f, &self.tiles)?;
        if let Some(Census { corner, border, inner }) = self.census {
            writeln!(
                f,
                "In the picture: {corner} corner, {border} border and {inner} inner tiles"
            )?;
        }
        write_layout(f, self)?;
        if let Some(sea) = &self.sea {
            writeln!(f, "\nThe corner tiles: {}", self.corner_product())?;
            write_sea(f, sea)?;
        }
        let shown = if self.sea.is_some() { "That is only the first fit. " } else { "" };
        self.error.iter().try_for_each(|error| writeln!(f, "\n{shown}There is no answer: {error}."))
    }
}

fn write_edges(f: &mut Formatter<'_>, tiles: &[TileEdges]) -> fmt::Result {
    writeln!(f, "{EDGES_KEY}\n")?;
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
    let mut by_unmatched = [0; 5];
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
        by_unmatched[tile.unmatched.iter().filter(|&&unmatched| unmatched).count()] += 1;
    }
    let counts = by_unmatched.iter().enumerate().rev().filter(|&(_, &tiles)| tiles > 0);
    let counts: Vec<_> = counts.map(|(edges, tiles)| format!("{tiles} with {edges}")).collect();
    writeln!(f, "\nTiles by their unmatched edges: {}", counts.join(", "))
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

fn write_sea(f: &mut Formatter<'_>, sea: &Sea) -> fmt::Result {
    let (width, height) = (sea.picture.width(), sea.picture.height());
    if width <= WIDEST_PICTURE {
        writeln!(
            f,
            "\nThe picture, {width} x {height}, turned so that monsters are upright, with them marked O:\n"
        )?;
        sea.marked_rows().try_for_each(|row| writeln!(f, "{row}"))?;
    } else {
        writeln!(
            f,
            "\nThe picture, {width} x {height}, is too wide to print; --json has it, and --render draws it."
        )?;
    }

    let counts = sea.monsters_by_orientation.iter().enumerate();
    let counts = Vec::from_iter(counts.map(|(turn, count)| format!("{turn}: {count}")));
    writeln!(f, "\nMonsters when this picture is put in each orientation: {}", counts.join(", "))?;
    if !sea.monsters.is_empty() {
        writeln!(f, "Upright monsters, by the (x, y) of their top left corner, from 0:")?;
        for line in sea.monsters.chunks(8) {
            writeln!(
                f,
                "  {}",
                line.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
            )?;
        }
        let sharing =
            sea.monsters.chunk_by(|a, b| a.y() == b.y()).filter(|row| row.len() > 1).count();
        writeln!(f, "Rows in which several monsters start: {sharing}")?;
        writeln!(f, "Monsters overlap: {}", if sea.overlapping { "yes" } else { "no" })?;
    }
    let (all, covered) = (sea.picture.count_ones(), sea.covered.count_ones());
    let monsters = counted(sea.monsters.len(), "monster");
    writeln!(
        f,
        "Cells that are #: {all}, less {covered} covered by {monsters} of {} cells, leaves {}",
        sea.monster_cells,
        sea.roughness()
    )
}
