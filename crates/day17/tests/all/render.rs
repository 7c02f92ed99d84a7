//! `--render`: the pictures are decoded, and their slices compared with the explanation's.

use std::collections::BTreeSet;
use std::{fs, io};

use day17::{Cycle, Solver};
use grid_geometry::{Bounds2, Grid, Point2};
use puzzle_draw::Color;
use test_support::{Scratch, sample};

use crate::GLIDER;
use crate::cli::DAY;

type Image = Grid<[u8; 3]>;

/// The frames of the picture that the binary draws.
fn render(seed: &str, name: &str, flags: &[&str]) -> Vec<Image> {
    let scratch = Scratch::default();
    let ran = DAY.pipe(seed, &[flags, &["--render", &scratch.path(name)]].concat());
    assert_eq!(ran.status, Some(0), "{}", ran.err);
    let file = io::Cursor::new(fs::read(scratch.path(name)).unwrap());
    let image = |width: usize, indices: &[u8], palette: &[u8]| {
        let colors = indices.iter().map(|&index| palette.as_chunks().0[usize::from(index)]);
        Grid::from_vec(width, indices.len() / width, colors.collect()).unwrap()
    };
    if name.ends_with("gif") {
        let decoder = gif::Decoder::new(file).unwrap();
        let palette = decoder.global_palette().unwrap().to_vec();
        let frames = decoder.into_iter().map(Result::unwrap);
        return frames.map(|frame| image(frame.width.into(), &frame.buffer, &palette)).collect();
    }
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut indices = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut indices).unwrap().width as usize;
    vec![image(width, &indices, reader.info().palette.as_ref().unwrap())]
}

/// The slices' panels in reading order, found by their top left corners.
fn panels(image: &Image) -> Vec<Bounds2> {
    let has_color = |point, color: Color| image.get(point) == Some(&color.rgb());
    let is_corner = |&point: &Point2| {
        has_color(point, Color::Panel)
            && (0..2).all(|axis| has_color(point - Point2::unit(axis), Color::Background))
    };
    let length = |corner: Point2, axis| {
        (0..)
            .take_while(|&step| has_color(corner + Point2::unit(axis) * step, Color::Panel))
            .count() as i32
    };
    let corners = image.bounds().points().filter(is_corner);
    corners
        .map(|corner| Bounds2::from_min_size(corner, Point2::from_fn(|axis| length(corner, axis))))
        .collect()
}

/// Checks every cell of every panel, given the x and y that a panel covers.
fn assert_shows(image: &Image, cycle: &Cycle, frame: Bounds2, dims: u64) {
    let panels = panels(image);
    let side = if dims == 4 { panels.len().isqrt() } else { panels.len() } as i32;
    let mut drawn = BTreeSet::new();
    for (index, panel) in (0..).zip(panels) {
        let (z, w) = (index % side - side / 2, index / side - side / 2);
        let place = &[z, w][..dims as usize - 2];
        // A slice is a mirror image unless z >= w >= 0.
        let is_mirrored = !place.iter().chain(&[0]).is_sorted_by(|a, b| a >= b);
        let active = if is_mirrored { Color::Blue } else { Color::Orange };
        let inside = panel.grow(-2);
        let pitch = inside.size().x() / frame.size().x();
        assert_eq!(inside.size(), frame.size() * pitch);
        for cell in frame.points() {
            let color = image[inside.min() + (cell - frame.min()) * pitch + pitch / 2];
            if color != Color::Panel.rgb() {
                assert_eq!(color, active.rgb());
                drawn.insert((place.to_vec(), cell.0));
            }
        }
    }

    let mut explained = BTreeSet::new();
    for slice in cycle.slices.as_ref().unwrap() {
        for cell in slice.cells.ones().map(|cell| cell + cycle.bounds.min()) {
            explained.extend(slice.places.iter().map(|place| (place.clone(), cell.0)));
        }
    }
    assert_eq!(drawn, explained);
    assert_eq!(cycle.active.to_u64(), Some(drawn.len() as u64));
}

fn history(solver: &Solver<'_>, seed: &str, dims: u64) -> Vec<Cycle> {
    solver.explain_count(seed, dims).unwrap().runs.remove(0).cycles
}

#[test]
fn the_sheet_shows_the_last_cycle_of_the_highest_dimension_asked_for() {
    let seed = sample("day17").text();
    let life = Solver::new();
    let other = Solver::new().cycles(3).rule("B36/S2".parse().unwrap());
    for (flags, solver, dims) in [
        (&[][..], &life, 4),
        (&["--part", "1"], &life, 3),
        (&["--dims", "2"], &life, 2),
        (&["--part", "2", "--cycles", "3", "--rule", "B36/S2"], &other, 4),
        (&["--cycles", "0"], &Solver::new().cycles(0), 4),
    ] {
        let last = history(solver, &seed, dims).pop().unwrap();
        assert_shows(&render(&seed, "sheet.png", flags)[0], &last, last.bounds, dims);
    }
}

#[test]
fn the_animation_shows_every_cycle_in_one_frame() {
    for dims in 2..=4 {
        let cycles = history(&Solver::new().cycles(2), GLIDER, dims);
        let frame = cycles.iter().fold(Bounds2::EMPTY, |frame, cycle| frame.union(cycle.bounds));
        let images = render(GLIDER, "life.gif", &["--cycles", "2", "--dims", &dims.to_string()]);
        assert_eq!(images.len(), 3);
        for (image, cycle) in images.iter().zip(&cycles) {
            assert_eq!(panels(image), panels(&images[0]));
            assert_shows(image, cycle, frame, dims);
        }
    }
}

#[test]
fn every_row_and_column_of_slices_has_its_own_label() {
    let image = &render(GLIDER, "sheet.png", &["--cycles", "2"])[0];
    let panels = panels(image);
    let beside = |panel: &Bounds2, offset: Point2, size: Point2| {
        let label = image.cropped(Bounds2::from_min_size(panel.min() + offset, size)).to_grid();
        assert!(label.as_slice().contains(&Color::Grey.rgb()));
        label.into_vec()
    };
    let [width, height] = panels[0].size().0;
    let above = panels[..5].iter().map(|panel| beside(panel, [0, -20].into(), [width, 20].into()));
    let left =
        panels.iter().step_by(5).map(|panel| beside(panel, [-36, 0].into(), [36, height].into()));
    assert_eq!(above.chain(left).collect::<BTreeSet<_>>().len(), 10);
}

#[test]
fn a_dead_world_is_one_blank_slice() {
    let last = history(&Solver::new(), "#", 4).pop().unwrap();
    let image = &render("#", "sheet.png", &[])[0];
    assert_eq!(panels(image).len(), 1);
    assert_shows(image, &last, Bounds2::new(Point2::ZERO, Point2::ZERO), 4);
    assert_eq!(render("..", "life.gif", &[]).len(), 7);
}

#[test]
fn a_wide_seed_shrinks_to_a_pixel_a_cell_and_is_then_refused() {
    let flags = ["--dims", "2", "--cycles", "0"];
    let scratch = Scratch::default();
    let image = &render(&"#".repeat(3000), "sheet.png", &flags)[0];
    assert_eq!(panels(image)[0].grow(-2).size(), Point2::new(3000, 1));
    DAY.pipe("#".repeat(5000), &[&flags[..], &["--render", &scratch.path("a.png")]].concat())
        .assert_refused(1, &["at cycle 0", "4096 pixels"]);
}

#[test]
fn what_cannot_be_drawn_or_written_is_refused() {
    let scratch = Scratch::default();
    let seed = scratch.file("seed.png", GLIDER);
    for (name, flags, status, words) in [
        ("a.png", &["--dims", "5"][..], 2, "2, 3 or 4 dimensions"),
        ("a.gif", &["--dims", "2", "--cycles", "501"], 1, "at most 500 cycles"),
        ("a.gif", &["--cycles", "33", "--rule", "B1/S0-80"], 1, "4096 pixels"),
        ("a.jpg", &[], 2, ".png and .gif"),
        ("missing/a.png", &[], 1, "cannot write"),
        ("seed.png", &[], 2, "is the input"),
    ] {
        let ran = DAY.run(&[flags, &[&seed, "--render", &scratch.path(name)]].concat());
        ran.assert_refused(status, &[words]);
    }
    assert_eq!(fs::read_to_string(seed).unwrap(), GLIDER);
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 1);
}
