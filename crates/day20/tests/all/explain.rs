//! The text of the explanation: a short summary, and then the details.

use day20::{Solver, generate};

/// The lines above the first blank line, and the rest of the text.
fn summary_and_details(solver: &Solver<'_>, input: &str) -> (String, String) {
    let text = solver.explain(input).unwrap().to_string();
    let (summary, details) = text.split_once("\n\n").unwrap();
    (summary.to_owned(), details.to_owned())
}

/// Checks that each of the `openings` starts exactly one paragraph, and that they come in order.
fn assert_sections(details: &str, openings: &[&str]) {
    let opening_of =
        |paragraph: &str| openings.iter().copied().find(|opening| paragraph.starts_with(opening));
    let sections = Vec::from_iter(details.split("\n\n").filter_map(opening_of));
    assert_eq!(sections, openings, "{details}");
}

#[test]
fn a_summary_comes_first_and_is_not_repeated_in_the_details() {
    // The inside has two overlapping monsters in one row, and one more `#`.
    let tile = "Tile 7:\n##...\n.###.\n....#\n...#.\n#.#..";
    let solver = Solver::new().monster("##".parse().unwrap());
    let (summary, details) = summary_and_details(&solver, tile);
    assert_eq!(
        summary,
        "\
Tiles by their unmatched edges: 1 with 4
In the picture: 1 corner, 0 border and 0 inner tiles
The corner tiles: 7 = 7
The picture, 3 x 3, is the tiles without their borders
Monsters when the picture below is put in each orientation: \
0: 2, 1: 0, 2: 2, 3: 0, 4: 2, 5: 0, 6: 2, 7: 0
Rows in which several monsters start: 1
Monsters overlap: yes
Cells that are #: 4, less 3 covered by 2 monsters of 2 cells, leaves 1"
    );

    for line in summary.lines() {
        let label = &line[.."Monsters overlap".len()];
        assert!(!details.contains(label), "{label} is repeated in:\n{details}");
    }
    assert_sections(
        &details,
        &[
            "The edges of each tile",
            "The layout, 1 x 1",
            "The same tiles, turned",
            "The picture, turned",
            "Upright monsters",
        ],
    );
}

#[test]
fn tiles_that_fill_no_rectangle_get_a_summary_of_their_edges_only() {
    let whole = generate(4, 4, None, 1).unwrap().text;
    let inner_tile = Solver::new().explain(&whole).unwrap().layout.tiles[5].id;
    let mut tiles = Vec::from_iter(whole.split("\n\n"));
    tiles.retain(|tile| !tile.starts_with(&format!("Tile {inner_tile}:")));

    let (summary, details) = summary_and_details(&Solver::new(), &tiles.join("\n\n"));
    // Each neighbour of the lost tile has one more unmatched edge.
    assert_eq!(summary, "Tiles by their unmatched edges: 6 with 2, 8 with 1, 1 with 0");
    assert_sections(
        &details,
        &[
            "The edges of each tile",
            "The 15 of 15 tiles that do fit together",
            "The same tiles, turned",
            "There is no answer",
        ],
    );
}

#[test]
fn the_details_show_the_turned_tiles_and_list_every_monster() {
    let explanation = Solver::new().explain(&generate(7, 5, None, 1).unwrap().text).unwrap();
    let text = explanation.to_string();

    for row in explanation.layout.tiles.chunks(explanation.layout.columns) {
        let tiles = Vec::from_iter(row.iter().map(|tile| explanation.cells(tile).to_string()));
        let mut side_by_side = String::new();
        for y in 0..10 {
            let lines = Vec::from_iter(tiles.iter().map(|tile| tile.lines().nth(y).unwrap()));
            side_by_side += &format!("{}\n", lines.join(" "));
        }
        assert!(text.contains(&side_by_side), "{side_by_side}is not in:\n{text}");
    }

    let (_, list) = text.split_once("from 0:\n").unwrap();
    let monsters = explanation.sea.unwrap().monsters;
    let expected = Vec::from_iter(monsters.iter().map(ToString::to_string));
    assert_eq!(Vec::from_iter(list.split_whitespace()).join(" "), expected.join(" "));
}
