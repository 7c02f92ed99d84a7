//! The explanation as `--json` prints it.

use day20::{Error, Explanation, Layout, Sea};
use puzzle_kit::cli::Json;
use serde_json::{Value, json};

pub(crate) fn to_json(explanation: &Explanation) -> Json<'_> {
    let Explanation { tiles, layout, census, sea, error, .. } = explanation;
    let tiles = tiles.iter().map(|tile| {
        // Edges are strings, as answers are: they can have any number of digits.
        let edges = tile.edges.each_ref().map(ToString::to_string);
        json!({ "id": tile.id, "edges": edges, "unmatched": tile.unmatched })
    });
    let census =
        census.map(|it| json!({ "corner": it.corner, "border": it.border, "inner": it.inner }));
    Json::object([
        ("tiles", Json::array(tiles)),
        ("census", json!(census).into()),
        ("layout", layout_json(layout)),
        ("sea", sea.as_ref().map(sea_json).into()),
        ("error", json!(error.as_ref().map(Error::to_string)).into()),
    ])
}

fn layout_json(layout: &Layout) -> Json<'_> {
    let tiles = layout.tiles.iter().map(|tile| {
        json!({ "id": tile.id, "position": tile.position.0, "orientation": tile.orientation.index() })
    });
    Json::object([
        ("columns", json!(layout.columns).into()),
        ("rows", json!(layout.rows).into()),
        ("tiles", Json::array(tiles)),
    ])
}

fn sea_json(sea: &Sea) -> Json<'_> {
    Json::object([
        ("rows", Json::array(sea.marked_rows().map(Value::String))),
        ("monsters", Json::array(sea.monsters.iter().map(|corner| json!(corner.0)))),
        ("monsters_by_orientation", json!(sea.monsters_by_orientation).into()),
        ("overlapping", json!(sea.overlapping).into()),
        ("monster_cells", json!(sea.monster_cells).into()),
        ("covered", json!(sea.covered.count_ones()).into()),
    ])
}
