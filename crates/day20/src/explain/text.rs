//! The explanation as a person reads it.

use std::fmt::{self, Formatter};

use puzzle_kit::counted;

use super::{Census, Explanation, Layout, Sea, TileEdges};

/// A wider picture is no use as text.
const WIDEST_PICTURE: usize = 1000;

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_edges(f, &self.tiles)?;
        if let Some(Census { corner, border, inner }) = self.census {
            writeln!(
                f,
                "In the picture: {corner} corner, {border} border and {inner} inner tiles"
            )?;
        }
        write_layout(f, &self.layout, self.tiles.len())?;
        self.sea.iter().try_for_each(|sea| write_sea(f, sea))?;
        let shown = if self.sea.is_some() { "That is only the first fit. " } else { "" };
        self.error.iter().try_for_each(|error| writeln!(f, "\n{shown}There is no answer: {error}."))
    }
}

fn write_edges(f: &mut Formatter<'_>, tiles: &[TileEdges]) -> fmt::Result {
    writeln!(
        f,
        "Edges are binary numbers: # is 1, read clockwise, first cell highest. * marks one that"
    )?;
    writeln!(f, "matches no other, either way round.\n")?;
    let longest =
        tiles.iter().flat_map(|tile| &tile.edges).max().map_or(0, |edge| edge.to_string().len());
    let width = longest.max("Bottom".len());
    writeln!(
        f,
        "{:>10}  {:>width$}   {:>width$}   {:>width$}   {:>width$}",
        "Tile", "Top", "Right", "Bottom", "Left"
    )?;
    let mut by_unmatched = [0; 5];
    for tile in tiles {
        let cell = |side: usize| {
            format!(
                "  {:>width$}{}",
                tile.edges[side],
                if tile.unmatched[side] { "*" } else { " " }
            )
        };
        writeln!(f, "{:>10}{}", tile.id, (0..4).map(cell).collect::<String>().trim_end())?;
        by_unmatched[tile.unmatched.iter().filter(|&&unmatched| unmatched).count()] += 1;
    }
    let counts = by_unmatched.iter().enumerate().rev().filter(|&(_, &tiles)| tiles > 0);
    let counts: Vec<_> = counts.map(|(edges, tiles)| format!("{tiles} with {edges}")).collect();
    writeln!(f, "\nTiles by their unmatched edges: {}", counts.join(", "))
}

fn write_layout(f: &mut Formatter<'_>, layout: &Layout, all_tiles: usize) -> fmt::Result {
    let Layout { columns, rows, tiles } = layout;
    if tiles.len() == all_tiles && columns * rows == all_tiles {
        writeln!(f, "\nThe layout, {columns} x {rows}, as ID/orientation.")?;
    } else {
        writeln!(
            f,
            "\nThe {} of {all_tiles} tiles that do fit together, as ID/orientation.",
            tiles.len()
        )?;
    }
    writeln!(
        f,
        "0 to 3 are quarter turns counter-clockwise; 4 to 7 are those and then a left-right mirror.\n"
    )?;

    // A long, thin, winding piece would be nearly all gaps.
    if columns * rows > 16 * all_tiles {
        return tiles.iter().try_for_each(|tile| {
            writeln!(f, "{}/{} at {}", tile.id, tile.orientation.index(), tile.position)
        });
    }
    let width = tiles.iter().map(|tile| tile.id).max().map_or(0, |id| id.to_string().len()) + 2;
    let mut tiles = tiles.iter().peekable();
    for y in 0..*rows as i32 {
        let mut cell = |x: i32| match tiles.next_if(|tile| tile.position.0 == [x, y]) {
            Some(tile) => {
                format!("{:>width$}", format!("{}/{}", tile.id, tile.orientation.index()))
            }
            None => format!("{:>width$}", "."),
        };
        writeln!(f, "{}", (0..*columns as i32).map(&mut cell).collect::<Vec<_>>().join(" "))?;
    }
    Ok(())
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

    let counts: Vec<_> = sea
        .monsters_by_orientation
        .iter()
        .enumerate()
        .map(|(turn, count)| format!("{turn}: {count}"))
        .collect();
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
        all - covered
    )
}
