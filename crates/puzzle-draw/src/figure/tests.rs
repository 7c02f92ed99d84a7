//! Figures as they come out: their pixels, and the text of their SVG.

use grid_geometry::{
    BitGrid, Bounds3, Grid, Grid3, Group, Packing, Point3, Polygon, Shape, Shape2,
};

use super::legend::{DEPTHS, color_of_character, color_of_depth};
use super::*;
use crate::Color;

fn figure(layers: impl IntoIterator<Item = Layer>) -> Figure {
    Figure { layers: layers.into_iter().collect(), caption: String::new() }
}

/// Paints each panel of a figure on its own canvas, without captions or axes.
fn painted(figure: &Figure) -> Vec<(View, Canvas)> {
    let alone = slice::from_ref(figure);
    let views = views(alone, FileFormat::Png);
    let paint = |view: &View| {
        let view = view.placed_at(Point2::ZERO);
        // A piece's colour depends on all the panels, so the others are painted too, off the page.
        let place = |other: &View| {
            if other.viewpoint == view.viewpoint {
                view
            } else {
                other.placed_at(Point2::splat(9999))
            }
        };
        let placed = Vec::from_iter(views.iter().map(place));
        let mut canvas = Canvas::new(view.size());
        for (index, layer) in figure.layers.iter().enumerate() {
            paint::layer(&mut canvas, &placed, layer, index, &Legend::new(alone));
        }
        (view, canvas)
    };
    views.iter().map(paint).collect()
}

fn pixels_of(canvas: &Canvas, color: Color) -> usize {
    canvas.pixels.positions(&color.index()).count()
}

/// The colour of a cell near its corner, where no label is.
fn color_at<const N: usize>((view, canvas): &(View, Canvas), cell: [i64; N]) -> u8 {
    let place = view.viewpoint.project(cell.into());
    canvas.pixels[view.area(Bounds2::new(place, place)).min() + 2]
}

#[test]
fn any_range_of_any_kind_fits_on_a_page_with_its_ends_named() {
    let far = [Point2::new(i64::MIN, 0), Point2::new(i64::MAX, 0), Point2::new(0, 3)];
    let wide = [(-99_000, -5), (100_000, -5), (0, 70_000)].map(Point2::from);
    let space = Bounds3::new(Point3::splat(i64::MIN), Point3::splat(i64::MAX));
    for (layer, words) in [
        (Vec::<Point2>::new().layer(), "There is nothing in it"),
        (Vec::<Bounds3>::new().layer(), "There is nothing in it"),
        (Grid::<char>::default().layer(), "There is nothing in it"),
        (Grid3::<u8>::default().layer(), "There is nothing in it"),
        (Point2::new(-3, 4).layer(), "x from -3 to -3, y from 4 down to 4"),
        (Point3::new(1, -2, 3).layer(), "x from 1 to 1, y from -2 to -2, z from 3 to 3"),
        (far.layer(), "x from -9223372036854775808 to 9223372036854775807"),
        ([space, Bounds3::EMPTY, space.grow(-9)].layer(), "boxes: 3"),
        (Layer::path(far), "path, ringed at its start: 3 points"),
        (Polygon::<i32>::new(wide).unwrap().layer(), ">-40000<"),
        (BitGrid::new(7, 50_000).layer(), "down to 49999"),
        (Grid::from_fn(2, 1, |point| (point.x() > 0).then_some('█')).layer(), ">█<"),
    ] {
        let figure = figure([layer.clone(), layer]);
        let svg = figure.to_svg("Title");
        roxmltree::Document::parse(&svg).expect("the SVG is well-formed");
        assert!(svg.contains(words), "{words}");
        let size = figure.to_canvas("Title").pixels.size();
        assert!(size.x() < 4000 && size.y() < 4000, "{words}");
    }
}

#[test]
fn cells_that_share_pixels_keep_their_proportions_and_marks_stay() {
    // With 9 columns to a pixel, always picking the same column of the 9 would show only `O`, or
    // none.
    let is_third = |point: Point2| point.x() % 3 == 2;
    let grid = Grid::from_fn(8100, 40, |point| if is_third(point) { 'O' } else { '.' });
    let bits = BitGrid::from_fn(8100, 40, is_third);
    let points = Vec::from_iter(bits.ones());
    for (layer, color) in
        [(grid.layer(), Color::White), (bits.layer(), Color::Blue), (points.layer(), Color::Blue)]
    {
        let spot = Point2::new(4000, 20);
        let figure = figure([layer, spot.layer()]);
        let (view, canvas) = &painted(&figure)[0];
        let all_pixels = view.area(figure.bounds(Viewpoint::Flat)).volume().unwrap();
        let share = pixels_of(canvas, color) as f64 / all_pixels as f64;
        assert!(view.shares_pixels() && (0.31..0.35).contains(&share), "{share}");
        assert!(pixels_of(canvas, Color::Orange) > 20);
    }
}

#[test]
fn a_crowd_in_space_is_as_dense_as_all_its_depths_together() {
    let places = Bounds2::from_min_size(Point2::ZERO, Point2::new(3000, 100)).points();
    let half =
        places.filter(|point| point.x() % 2 == 0).map(|point| point.extend(point.x() / 2 % 8));
    let figure = figure([Vec::from_iter(half).layer()]);
    let (view, canvas) = &painted(&figure)[2];
    let all_pixels = view.area(figure.bounds(Viewpoint::AlongZ)).volume().unwrap();
    let lit: usize = (0..DEPTHS).map(|depth| pixels_of(canvas, color_of_depth(depth))).sum();
    assert!((0.46..0.54).contains(&(lit as f64 / all_pixels as f64)), "{lit} of {all_pixels}");
}

#[test]
fn the_legend_sets_a_far_greater_number_apart_and_counts_what_it_leaves_out() {
    let distances =
        Grid::from_fn(31, 1, |point| if point.x() < 30 { point.x() as u32 } else { u32::MAX });
    let svg = figure([distances.layer()]).to_svg("");
    assert!(svg.contains(" to 29<") && !svg.contains("to 4294967295"));
    let letters = Grid::from_fn(130, 1, |point| char::from_u32(0x400 + point.x() as u32).unwrap());
    assert!(figure([letters.layer()]).to_svg("").contains(">and 34 more<"));
}

#[test]
fn a_character_that_occurs_once_is_found_in_any_grid() {
    for width in [40, 9000] {
        let grid = Grid::from_fn(width, 20, |point| if point.0 == [17, 9] { '@' } else { '#' });
        let (_, canvas) = &painted(&figure([grid.layer()]))[0];
        assert!(pixels_of(canvas, Color::Red) > 20 && pixels_of(canvas, Color::White) > 20);
    }
}

#[test]
fn large_numbers_that_differ_by_one_differ_in_colour_and_in_words() {
    let figure = figure([Grid::from_fn(2, 1, |point| (1_u64 << 60) + point.x() as u64).layer()]);
    let panel = &painted(&figure)[0];
    assert_ne!(color_at(panel, [0, 0]), color_at(panel, [1, 0]));
    let svg = figure.to_svg("");
    for number in [">1152921504606846976<", ">1152921504606846977<"] {
        assert_eq!(svg.matches(number).count(), 2, "in its cell and in the legend");
    }
}

#[test]
fn numbers_leave_a_gap_at_both_sides_of_their_cells() {
    for (side, number) in [(5, 888), (29, 88_888), (45, 888), (70, 88)] {
        let (view, canvas) = &painted(&figure([Grid::filled(side, side, number).layer()]))[0];
        let cell = view.area(Bounds2::new(Point2::ONE, Point2::ONE));
        let ink = cell.points().filter(|&point| canvas.pixels[point] != Color::Shade(0).index());
        let ink = Bounds2::from_points(ink);
        assert!(!ink.is_empty() && ink.size().x() + 6 <= cell.size().x(), "{side}");
    }
}

#[test]
fn each_character_has_a_colour_of_its_own_whatever_is_beside_it() {
    let mut seen = Vec::new();
    for c in ' '..='~' {
        let row = Grid::from_fn(2, 1, |point| [c, 'x'][point.x() as usize]);
        assert_eq!(
            color_at(&painted(&figure([row.layer()]))[0], [0, 0]),
            color_of_character(c).index()
        );
        let rgb = color_of_character(c).rgb();
        // Only `]` shares a colour, with `[`.
        assert_eq!(seen.contains(&rgb), c == ']', "{c}");
        seen.push(rgb);
    }
}

#[test]
fn what_is_too_large_is_not_copied() {
    let huge = Grid::filled(8192, 8193, 0_u8).layer();
    assert_eq!(huge.bytes(), 0);
    let error = figure([huge]).too_large().unwrap().to_string();
    assert!(error.starts_with("more than 67108864 cells are too many"), "{error}");
}

#[test]
fn a_thin_grid_makes_a_small_svg() {
    for (width, height) in [(1_000_000, 1), (2, 120_000)] {
        let grid =
            Grid::from_fn(width, height, |point| ['#', '.'][point.element_sum() as usize % 2]);
        assert!(figure([grid.layer()]).to_svg("").len() < 100_000);
    }
}

#[test]
fn in_space_the_nearest_cell_hides_the_others_and_z_is_up() {
    // The cell at (1, 0, 1) is the nearest from all three sides, and each other is behind it from
    // one.
    let cells = [([1, 0, 1], 'N'), ([0, 0, 1], 'x'), ([1, 1, 1], 'y'), ([1, 0, 0], 'z')];
    let mut grid = Grid3::from_size(Point3::splat(2), '.');
    for (cell, c) in cells {
        grid[Point3::from(cell)] = c;
    }
    let points = cells.map(|(cell, _)| Point3::from(cell));
    let boxes = points.map(|point| Bounds3::new(point, point));
    for (layer, color) in [
        (grid.layer(), color_of_character('N')),
        (points.layer(), color_of_depth(DEPTHS - 1)),
        (grid.map(|&c| c != '.').layer(), color_of_depth(DEPTHS - 1)),
        (boxes.layer(), Color::Piece(0)),
    ] {
        let panels = painted(&figure([layer]));
        assert_eq!(panels.len(), 3);
        for panel in &panels {
            assert_eq!(color_at(panel, [1, 0, 1]), color.index());
        }
        let (side, _) = panels[0];
        let [low, high] = [0, 1].map(|z| side.center(side.viewpoint.project([0, 0, z].into())));
        assert!(high.y() < low.y());
    }
}

#[test]
fn pieces_that_touch_differ_in_colour_and_share_one_key() {
    // By their indices alone, all the boxes in a column would have one colour.
    let places = Bounds2::from_min_size(Point2::<i64>::ZERO, Point2::new(10, 20));
    let boxes = Vec::from_iter(places.points().map(|point| Bounds2::new(point, point)));
    let listed = figure([boxes.layer()]);
    let panel = &painted(&listed)[0];
    for place in places.points() {
        for next in place.orthogonal_neighbors().filter(|&next| places.contains(next)) {
            assert_ne!(color_at(panel, place.0), color_at(panel, next.0));
        }
    }
    assert_eq!(listed.to_svg("").matches(">boxes: 200").count(), 1);
    assert_eq!(figure(boxes.iter().map(Drawable::layer)).to_svg("").matches(">box: ").count(), 1);
}

#[test]
fn shapes_lie_side_by_side_and_a_solution_keeps_its_places() {
    let shapes: [Shape2; 2] = ["##\n#.".parse().unwrap(), "#".parse().unwrap()];
    let panel = &painted(&figure([shapes.layer()]))[0];
    assert_eq!(
        [color_at(panel, [0, 1]), color_at(panel, [3, 0])],
        [0, 1].map(|piece| Color::Piece(piece).index())
    );

    let packing = Packing::new(Shape::solid(Point2::splat(2)), &shapes, Group::Identity);
    let solution = packing.solutions().next().unwrap().unwrap();
    let panel = &painted(&figure([solution.layer()]))[0];
    assert_eq!(
        [color_at(panel, [0, 1]), color_at(panel, [1, 1])],
        [0, 1].map(|piece| Color::Piece(piece).index())
    );
}

#[test]
fn a_polygon_is_filled_inside_and_not_in_its_notch() {
    let u_shape = [(0, 0), (2, 0), (2, 4), (6, 4), (6, 0), (8, 0), (8, 6), (0, 6)];
    let polygon = Polygon::<i32>::new(u_shape.map(Point2::from)).unwrap();
    let panel = &painted(&figure([polygon.layer()]))[0];
    for inside in [[1, 2], [7, 2], [4, 5]] {
        assert_eq!(color_at(panel, inside), Color::DeepBlue.index(), "{inside:?}");
    }
    assert_eq!(color_at(panel, [4, 2]), Color::Background.index());
}

#[test]
fn a_still_picture_grows_so_that_characters_can_be_read() {
    let maze = [figure([Grid::filled(141, 141, '#').layer()])];
    assert_eq!(views(&maze, FileFormat::Png)[0].cell_size(), scale::LEGIBLE_CELL);
    assert!(views(&maze, FileFormat::Gif)[0].cell_size() < scale::LEGIBLE_CELL);
}

#[test]
fn a_frame_that_would_be_tiny_gets_its_own_scale() {
    let spread_over = |side: i32| figure([[Point2::ZERO, Point2::splat(side)].layer()]);
    let frames = [100_000, 50_000, 10].map(spread_over);
    let shared = views(&frames, FileFormat::Gif);
    let far_corner = |frame| frame_views(frame, &shared)[0].center(Point2::splat(50_000));
    assert_eq!(far_corner(&frames[1]), far_corner(&frames[0]));
    assert!(shared[0].shares_pixels());
    assert!(!frame_views(&frames[2], &shared)[0].shares_pixels());
}

#[test]
fn an_animation_pauses_on_its_last_frame() {
    let frames = vec![figure([Point2::new(0, 0).layer()]); 3];
    let file = Figure::to_gif(&frames, "");
    let decoded = gif::Decoder::new(file.as_slice()).unwrap().into_iter();
    let hundredths = Vec::from_iter(decoded.map(|frame| frame.unwrap().delay));
    assert_eq!(hundredths, [50, 50, 200]);
}
