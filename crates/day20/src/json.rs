//! The explanation as `--json` prints it.

use day20::{Error, Explanation};
use serde_json::{Value, json};

pub(crate) fn to_json(explanation: &Explanation) -> Value {
    let Explanation { tiles, layout, census, sea, error, .. } = explanation;
    // Edges are strings, as answers are: they can have any number of digits.
    let edges = |tile: &day20::TileEdges| json!({ "id": tile.id, "edges": tile.edges.each_ref().map(ToString::to_string), "unmatched": tile.unmatched });
    let placed = |tile: &day20::PlacedTile| json!({ "id": tile.id, "position": tile.position.0, "orientation": tile.orientation.index() });
    let sea = sea.as_ref().map(|sea| {
        json!({
            "rows": Value::from_iter(sea.marked_rows()),
            "monsters": Value::from_iter(sea.monsters.iter().map(|corner| corner.0)),
            "monsters_by_orientation": sea.monsters_by_orientation,
            "overlapping": sea.overlapping,
            "monster_cells": sea.monster_cells,
            "covered": sea.covered.count_ones(),
        })
    });
    json!({
        "tiles": Value::from_iter(tiles.iter().map(edges)),
        "census": census.map(|census| json!({ "corner": census.corner, "border": census.border, "inner": census.inner })),
        "layout": { "columns": layout.columns, "rows": layout.rows, "tiles": Value::from_iter(layout.tiles.iter().map(placed)) },
        "sea": sea,
        "error": error.as_ref().map(Error::to_string),
    })
}
