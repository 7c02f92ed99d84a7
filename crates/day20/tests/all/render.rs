//! `--render`: the pictures are decoded, and compared with the explanation.

use std::{fs, io};

use day20::render::Error;
use day20::{Explanation, Solver};
use grid_geometry::{BitGrid, Bounds2, Grid, Point2};
use puzzle_draw::{Canvas, Color, Font, Surface};
use roxmltree::Document;
use test_support::{Scratch, sample};

use crate::cli::DAY;

fn render(puzzle: &str, name: &str, flags: &[&str]) -> Vec<u8> {
    let scratch = Scratch::default();
    let ran = DAY.pipe(puzzle, &[&["--render", &scratch.path(name)], flags].concat());
    assert!(ran.out.starts_with("Part 1: "), "{}", ran.err);
    fs::read(scratch.path(name)).unwrap()
}

fn decode(file: &[u8]) -> Grid<[u8; 3]> {
    let mut decoder = png::Decoder::new(io::Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let (width, height) = reader.info().size();
    let mut pixels = vec![[0; 3]; (width * height) as usize];
    reader.next_frame(pixels.as_flattened_mut()).unwrap();
    Grid::from_vec(width as usize, height as usize, pixels).unwrap()
}

/// The grey pixels, which are the text, without the margins around them.
fn lettering(image: &Grid<[u8; 3]>, area: Bounds2) -> BitGrid {
    let ink = image.cropped(area).to_grid().map(|&color| color == Color::Grey.rgb());
    let ink = BitGrid::from(&ink);
    ink.cropped(ink.occupied_bounds())
}

/// The pixels that `text` has when it is drawn alone.
fn written(text: &str, font: Font) -> BitGrid {
    let mut canvas = Canvas::new(font.measure(text));
    canvas.text(Point2::ZERO, text, font, Color::Grey);
    let image = decode(&canvas.to_png());
    lettering(&image, image.bounds())
}

/// The sample, and the awkward shapes: one row, huge tiles, tiny tiles and long IDs.
fn puzzles() -> [String; 5] {
    let made = |columns, rows, side| day20::generate(columns, rows, side, 1).unwrap().text;
    let tiny = "Tile 4294967295:\n...\n.#.\n...\n".to_owned();
    let long_ids = made(20, 3, None).replace("Tile ", "Tile 400000");
    [sample("day20").text(), made(9, 1, None), made(3, 2, Some(70)), tiny, long_ids]
}

/// Finds the sea in the image. Returns its top left pixel, and the side of a cell in pixels.
fn locate_sea(image: &Grid<[u8; 3]>, cells: Point2) -> (Point2, i32) {
    // The white outlines of the corner tiles give the sea's top and bottom.
    let is_outline = |row: &[[u8; 3]]| row.windows(15).any(|run| run == [Color::White.rgb(); 15]);
    let is_clear = |row: &&[[u8; 3]]| row.iter().all(|&color| color == Color::Background.rgb());
    let top = image.rows().position(is_outline).unwrap();
    let rows = Vec::from_iter(image.rows().skip(top).take_while(|row| !is_clear(row)));
    let height = rows.into_iter().rposition(is_outline).unwrap() as i32;

    // If the cells are large, the outlines reach one pixel past the sea.
    let overhang = i32::from(height > 4 * cells.y());
    let pitch = (height - 2 * overhang) / cells.y();
    let left = (image.width() as i32 - cells.x() * pitch) / 2;
    (Point2::new(left, top as i32 + overhang), pitch)
}

fn assert_png_shows(file: &[u8], explanation: &Explanation, has_ids: bool) {
    let image = decode(file);
    let sea = explanation.sea.as_ref().unwrap();
    let (origin, pitch) = locate_sea(&image, sea.picture.size());

    let mut under_ids = 0;
    for cell in sea.picture.bounds().points() {
        let color = image[origin + cell * pitch + pitch / 2];
        let is = |colors: &[Color]| colors.iter().any(|known| known.rgb() == color);
        let expected = match (sea.covered[cell], sea.picture[cell]) {
            (true, _) => &[Color::Orange][..],
            (_, true) => &[Color::DeepBlue],
            _ => &[Color::Panel, Color::Line],
        };
        let is_under_id = has_ids && is(&[Color::Grey, Color::Background]);
        // The outline of a corner tile may cover a cell of a pixel or two.
        assert!(is(expected) || is_under_id || pitch < 3 && is(&[Color::White]), "cell {cell}");
        under_ids += usize::from(is_under_id);
    }
    assert!(under_ids <= sea.picture.width() * sea.picture.height() / 5);

    if !has_ids {
        return;
    }
    let is_seam = |point| [Color::Line, Color::White].map(Color::rgb).contains(&image[point]);
    let side = pitch * (sea.picture.width() / explanation.layout.columns) as i32;
    for tile in &explanation.layout.tiles {
        let area = Bounds2::from_min_size(origin + tile.position * side, Point2::splat(side));
        let ids = [Font::Label, Font::Small].map(|font| written(&tile.id.to_string(), font));
        assert!(ids.contains(&lettering(&image, area)), "the ID of tile {}", tile.id);
        for axis in 0..2 {
            assert!((0..side).any(|step| is_seam(area.min() + Point2::unit(axis) * step)));
        }
    }
}

#[test]
fn the_png_shows_the_explanation() {
    for puzzle in puzzles() {
        let explanation = Solver::new().explain(&puzzle).unwrap();
        assert_png_shows(&render(&puzzle, "sea.png", &[]), &explanation, true);
    }
}

#[test]
fn another_pattern_is_what_stands_out() {
    let puzzle = day20::generate(3, 3, None, 1).unwrap().text;
    let scratch = Scratch::default();
    let explanation = Solver::new().monster("##\n#.".parse().unwrap()).explain(&puzzle).unwrap();
    assert!(!explanation.sea.as_ref().unwrap().monsters.is_empty());
    let file = render(&puzzle, "sea.png", &["--pattern", &scratch.file("hook.txt", "##\n#.")]);
    assert_png_shows(&file, &explanation, true);
}

/// The rectangles of one colour, in the order in which they are drawn.
fn rectangles(document: &Document<'_>, color: Color) -> Vec<Bounds2> {
    let paths =
        document.descendants().filter(|node| node.attribute("fill") == Some(&color.to_string()));
    let outlines =
        paths.filter_map(|path| path.attribute("d")).flat_map(|d| d.split_terminator('z'));
    let rectangle = |outline: &str| {
        let numbers = outline[1..].split([' ', 'h', 'v', 'H']).map(|n| n.parse().unwrap());
        let [x, y, width, height, _]: [i32; 5] = numbers.collect::<Vec<_>>().try_into().unwrap();
        Bounds2::from_min_size(Point2::new(x, y), Point2::new(width, height))
    };
    outlines.map(rectangle).collect()
}

/// The places of the tiles that are outlined in a colour, given the side of a tile in pixels.
fn outlined(document: &Document<'_>, color: Color, side: i32) -> Vec<Point2> {
    let origin = rectangles(document, Color::Panel)[0].min();
    let mut sides = rectangles(document, color);
    sides.retain(|line| line.size().x().max(line.size().y()) >= side - 2);
    let middle = |square: &[Bounds2]| {
        square.iter().copied().fold(Bounds2::EMPTY, Bounds2::union).min() + side / 2
    };
    sides.chunks_exact(4).map(|square| (middle(square) - origin) / side).collect()
}

#[test]
fn tiles_without_an_answer_are_drawn_with_their_hole_or_their_faulty_tile() {
    let text = day20::generate(5, 5, Some(24), 1).unwrap().text;
    let scratch = Scratch::default();
    let middle = Solver::new().explain(&text).unwrap().layout.tiles[12].id;
    let start = text.find(&format!("Tile {middle}:")).unwrap();
    let first_row = start + "Tile 1234:\n".len();

    let mut missing = text.clone();
    missing.replace_range(start..first_row + 24 * 25, "");
    let mut damaged = text.clone();
    let cell = first_row + 5;
    damaged.replace_range(cell..=cell, if text[cell..].starts_with('#') { "." } else { "#" });
    let extra = format!("{text}\nTile 1:\n{}\n", BitGrid::new(24, 24));

    // The changed cell and the one that it faces are marked, and the legend has one orange block.
    let file = day20::render::svg(&Solver::new(), &damaged).unwrap();
    assert_eq!(rectangles(&Document::parse(&file).unwrap(), Color::Orange).len(), 2 + 1);

    let (centre, below) = (Point2::splat(2), Point2::new(0, 6));
    for (input, color, place, count, words) in [
        (missing, Color::Orange, centre, 1, "One seems to be missing"),
        (damaged, Color::Pink, centre, 2, "cells that differ"),
        (extra, Color::Pink, below, 1, "Tile 1 fits nowhere"),
    ] {
        DAY.pipe(input, &["--render", &scratch.path("sea.svg")])
            .assert_refused(1, &["no rectangle"]);
        let file = fs::read_to_string(scratch.path("sea.svg")).unwrap();
        let document = Document::parse(&file).unwrap();
        let places =
            outlined(&document, color, rectangles(&document, Color::Panel)[0].size().x() / 5);
        assert!(
            file.contains(words) && places.contains(&place) && places.len() == count,
            "{words}: {places:?}"
        );
    }
    let alike = String::from_iter((1..=6).map(|id| format!("Tile {id}:\n...\n...\n...\n")));
    assert!(day20::render::svg(&Solver::new(), &alike).unwrap().contains("No answer: part 1 is"));
}

#[test]
fn the_svg_shows_the_explanation() {
    for puzzle in puzzles() {
        let Explanation { layout, sea, corners, .. } = Solver::new().explain(&puzzle).unwrap();
        let sea = sea.unwrap();
        let file = String::from_utf8(render(&puzzle, "sea.svg", &[])).unwrap();
        let document = Document::parse(&file).unwrap();
        let water = rectangles(&document, Color::Panel)[0];
        let pitch = water.size().x() / sea.picture.width() as i32;
        let drawn =
            |color| rectangles(&document, color).into_iter().filter(|r| water.contains(r.min()));
        let cells = |color| drawn(color).map(|square| (square.min() - water.min()) / pitch);
        assert!(cells(Color::Orange).eq(sea.covered.ones()));
        assert!(cells(Color::DeepBlue).eq(sea.picture.ones().filter(|&cell| !sea.covered[cell])));
        assert_eq!(drawn(Color::Line).count(), layout.columns + layout.rows);

        let side = water.size().x() / layout.columns as i32;
        let outlined = outlined(&document, Color::White, side);
        let corners = layout.tiles.iter().filter(|tile| corners.contains(&tile.id));
        assert!(corners.map(|tile| tile.position).eq(outlined));

        let mut ids = Vec::new();
        for text in document.descendants().filter(|node| node.has_tag_name("text")) {
            // The captions are texts too, but they are not numbers.
            let Ok(id) = text.text().unwrap_or_default().parse::<u32>() else { continue };
            let pixel = ["x", "y"].map(|name| text.attribute(name).unwrap().parse().unwrap());
            ids.push((id, (Point2::from(pixel) - water.min()) / side));
        }
        assert_eq!(ids, Vec::from_iter(layout.tiles.iter().map(|tile| (tile.id, tile.position))));
    }
}

#[test]
fn a_large_sea_loses_its_ids_and_is_then_refused() {
    let made = |columns, rows, side| day20::generate(columns, rows, Some(side), 1).unwrap().text;
    let solver = Solver::new();
    let long = made(600, 1, 22);
    let explanation = solver.explain(&long).unwrap();
    assert_png_shows(&render(&long, "sea.png", &[]), &explanation, false);
    assert!(day20::render::svg(&solver, &long).unwrap().contains("too many to show their IDs"));

    let too_long = day20::render::png(&solver, &made(900, 1, 22));
    assert!(matches!(too_long, Err(Error::TooLarge { width: 18_000, height: 20, .. })));
    DAY.pipe(made(11, 10, 102), &["--render", &Scratch::default().path("sea.svg")])
        .assert_refused(1, &["1100000 cells", ".png"]);
}

#[test]
fn a_bad_destination_is_refused() {
    let scratch = Scratch::default();
    let puzzle = sample("day20").text();
    let files = [("tiles.png", puzzle.as_str()), ("pattern.svg", "##")];
    let [input, pattern] = files.map(|(name, text)| scratch.file(name, text));
    let to = |path: &str| DAY.run(&[&input, "--pattern", &pattern, "--render", path]);
    to(&scratch.path("sea.gif")).assert_refused(2, &[".png and .svg"]);
    to(&scratch.path("missing/sea.png")).assert_refused(1, &["cannot write"]);
    for (name, text) in files {
        to(&scratch.path(name)).assert_refused(2, &["is the input"]);
        assert_eq!(fs::read_to_string(scratch.path(name)).unwrap(), text);
    }
}
