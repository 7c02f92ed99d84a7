//! Views against the definition of an orientation, and bit grids against plain grids.

use std::hash::{BuildHasher, Hash, RandomState};

use fastrand::Rng;
use grid_geometry::{
    BitGrid, Bounds2, Connectivity, Direction, EdgeCode, Grid, GridError, Group, Match,
    Orientation2, Pattern, Point, Point2, Region, Symmetry, TileSet,
};
use test_support::on_each_vector_path;

use crate::random::any_turn;
use crate::sets::set;

/// Lengths around the multiples of a word and of a vector.
const LENGTHS: [usize; 13] = [0, 1, 2, 7, 31, 63, 64, 65, 100, 128, 129, 515, 577];

/// One of the `LENGTHS` up to `longest`.
fn random_length(rng: &mut Rng, longest: usize) -> usize {
    let choices = LENGTHS.partition_point(|&length| length <= longest);
    LENGTHS[rng.usize(..choices)]
}

/// A grid of random density. One side is at most `longest`, and the other is at most 100.
fn random_bits(rng: &mut Rng, longest: usize) -> BitGrid {
    let (a, b) = (random_length(rng, longest), random_length(rng, 100));
    let (width, height) = if rng.bool() { (a, b) } else { (b, a) };
    let density = rng.u8(..);
    BitGrid::from_fn(width, height, |_| rng.u8(..) <= density)
}

/// A point that is usually near the origin, but may be more than two words away.
fn random_point(rng: &mut Rng) -> Point2 {
    Point2::from_fn(|_| rng.i32(-140..140) / rng.i32(1..20))
}

#[test]
fn any_chain_of_views_shows_the_right_cells() {
    let rng = &mut Rng::with_seed(1);
    let hasher = RandomState::new();
    for _ in 0..300 {
        let (width, height) = (random_length(rng, 129), random_length(rng, 129));
        let grid = Grid::from_fn(width, height, |_| rng.u16(..));
        let mut view = grid.view();
        let mut copy = grid.clone();
        for _ in 0..3 {
            let turn = any_turn(rng);
            let turned = view.oriented(turn);
            for (point, &cell) in &copy {
                assert_eq!(turned[turn.apply_to_cell(point, copy.size())], cell);
            }

            let window = Bounds2::new(random_point(rng) - 9, random_point(rng) + 99);
            let inside = window.intersection(turned.bounds());
            view = turned.cropped(window);
            assert_eq!(view.bounds().size(), inside.size());
            assert!(view.cells().all(|(point, cell)| turned[point + inside.min()] == *cell));

            copy = view.to_grid();
            assert!(copy == view);
            assert_eq!(hasher.hash_one(&copy), hasher.hash_one(view));
        }
    }
}

#[test]
fn every_cell_counts_when_views_are_compared() {
    // These widths are compared cell by cell, as arrays and as slices.
    for width in [3, 8, 20] {
        let blank = Grid::filled(width, 3, 0_u8);
        for point in blank.bounds() {
            let mut marked = blank.clone();
            marked[point] = 1;
            assert!(blank.view() != marked.view(), "{point} of {width} x 3");
            assert!(blank.view() < marked.view(), "{point} of {width} x 3");
        }
    }
}

#[test]
fn every_cell_counts_in_a_hash_however_it_is_stored() {
    fn check<T: Hash + Clone>(blank: T, mark: T) {
        let hasher = RandomState::new();
        let turn = Orientation2::TRANSPOSE;
        let mut hashes = Vec::new();
        for (width, height) in [(3, 3), (8, 20), (20, 8)] {
            for point in Grid::filled(width, height, ()).bounds() {
                let mut grid = Grid::filled(width, height, blank.clone());
                grid[point] = mark.clone();
                let stored = grid.oriented(turn).map(T::clone);
                assert_eq!(hasher.hash_one(&grid), hasher.hash_one(stored.oriented(turn)));
                hashes.push(hasher.hash_one(&grid));
            }
        }
        let hash_count = hashes.len();
        assert_eq!(set(hashes).len(), hash_count, "two grids have the same hash");
    }
    check(0_u8, 1);
    check(('.', 0_u16, "longer than a word"), ('.', 0, "longer than a worm"));
}

#[test]
fn grids_of_the_same_cells_in_another_shape_differ() {
    let (wide, tall) = (Grid::filled(3, 2, 0), Grid::filled(2, 3, 0));
    assert!(wide != tall);
    assert!(wide.view() != tall.view());
    assert!(wide.oriented(Orientation2::TRANSPOSE) == tall);
}

#[test]
fn cropping_to_its_own_bounds_keeps_the_size_of_an_empty_grid() {
    let grid = Grid::filled(5, 0, 0);
    assert!(grid.cropped(grid.bounds()) == grid);
    let bits = BitGrid::new(0, 5);
    assert!(bits.cropped(bits.bounds()) == bits);
}

#[test]
#[should_panic(expected = "(3, 0) is outside the 3 x 2 grid")]
fn a_point_past_the_right_edge_is_not_the_next_row() {
    let _ = Grid::filled(3, 2, 0)[Point2::new(3, 0)];
}

#[test]
fn no_line_end_becomes_a_cell() {
    for end in ["\r\n", "\r\r\n", "\r"] {
        let saved = "\u{feff}#.\n.#\n\n".replace('\n', end);
        assert_eq!(saved.parse::<BitGrid>().unwrap().to_string(), "#.\n.#");
        assert_eq!(saved.parse::<Grid<char>>().unwrap().to_string(), "#.\n.#");
        assert_eq!(Pattern::parse(&saved, |_| None::<u8>).unwrap().size(), Point2::splat(2));
    }
    assert_eq!("#. \n.#\t\n \n".parse::<BitGrid>().unwrap().to_string(), "#.\n.#");
}

#[test]
fn what_is_pasted_at_the_ends_of_the_plane_falls_outside() {
    let (mut grid, mut bits) = (Grid::filled(3, 3, false), BitGrid::new(3, 3));
    for at in [i32::MIN, i32::MAX].map(Point2::splat) {
        grid.paste(at, &grid.map(|_| true));
        bits.paste(at, &!&bits);
    }
    assert_eq!((grid.position(&true), bits.count_ones()), (None, 0));
}

#[test]
fn bad_text_is_refused_with_its_place() {
    assert_eq!(
        "#.\n#".parse::<BitGrid>(),
        Err(GridError::RaggedRow { line: 2, expected: 2, found: 1 })
    );
    assert_eq!(
        "#.\n#é".parse::<BitGrid>(),
        Err(GridError::UnknownCell { line: 2, column: 2, found: 'é' })
    );
    let unknown = BitGrid::parse_ragged("#\n.x", false, |c| (c != 'x').then_some(c == '#'));
    assert_eq!(unknown, Err(GridError::UnknownCell { line: 2, column: 2, found: 'x' }));
}

#[test]
fn short_lines_are_padded() {
    let grid = Grid::parse_ragged("a\nbcd\n\nef", '.', Some).unwrap();
    assert_eq!(grid.to_string(), "a..\nbcd\n...\nef.");
}

#[test]
fn sizes_that_do_not_fit_are_refused() {
    assert_eq!(Grid::from_vec(2, 2, vec![1]), Err(GridError::CellCount { expected: 4, found: 1 }));
    assert_eq!(Grid::from_vec(usize::MAX, 0, vec![0; 0]), Err(GridError::TooLarge));

    // This grid has no cells, but the number of its rows overflows.
    let size = Point([0, i32::MAX, i32::MAX, i32::MAX]);
    assert_eq!(Grid::from_size_vec(size, vec![0_u8; 0]).err(), Some(GridError::TooLarge));

    let (wide, tall) = (Grid::filled(2, 1, 0_u8), Grid::filled(1, 2, 0));
    let tiles = Grid::from_vec(2, 1, vec![wide.view(), tall.view()]).unwrap();
    assert_eq!(Grid::from_tiles(&tiles), Err(GridError::UnequalTiles));
}

#[test]
fn bit_grids_turn_and_count_as_plain_ones_do() {
    let mut rng = Rng::with_seed(2);
    on_each_vector_path(|| {
        for case in 0..60 {
            let bits = if case == 0 {
                BitGrid::from_fn(577, 515, |_| rng.bool())
            } else {
                random_bits(&mut rng, 577)
            };
            let plain = bits.to_grid();
            assert_eq!(bits.count_ones(), plain.as_slice().iter().filter(|&&set| set).count());
            for turn in Orientation2::all() {
                let expected = BitGrid::from(&plain.oriented(turn).to_grid());
                assert!(bits.oriented(turn) == expected, "{turn} of {bits:?}");
            }
        }
    });
}

/// A bit grid of the same size as `model`, with `cell(point)` at each point.
fn sized_like(model: &BitGrid, cell: &dyn Fn(Point2) -> bool) -> BitGrid {
    BitGrid::from_fn(model.width(), model.height(), cell)
}

#[test]
fn bit_grids_shift_and_combine_cell_by_cell() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..300 {
        let a = random_bits(rng, 129);
        let offset = random_point(rng);
        let b = a.shifted(offset);
        assert_eq!(b, sized_like(&a, &|point| a.get(point - offset) == Some(true)));
        assert_eq!(b.occupied_bounds(), Bounds2::from_points(b.ones()));

        assert_eq!(&a & &b, sized_like(&a, &|point| a[point] & b[point]));
        assert_eq!(&a | &b, sized_like(&a, &|point| a[point] | b[point]));
        assert_eq!(&a ^ &b, sized_like(&a, &|point| a[point] ^ b[point]));
        assert_eq!(&a - &b, sized_like(&a, &|point| a[point] & !b[point]));
        assert_eq!(!&a, sized_like(&a, &|point| !a[point]));

        // Owned grids give the same results as borrowed ones.
        assert_eq!(&a | b.clone(), &a | &b);
        assert_eq!(a.clone() - b.clone(), &a - &b);
        let mut assigned = a.clone();
        assigned ^= b.clone();
        assert_eq!(assigned, &a ^ &b);

        assert!(a.ones().eq(a.bounds().points().filter(|&point| a[point])));
        if !a.bounds().is_empty() {
            assert_eq!(a.to_string().parse().as_ref(), Ok(&a));
        }
    }
}

#[test]
fn bit_grids_crop_and_paste_cell_by_cell() {
    let rng = &mut Rng::with_seed(9);
    for _ in 0..300 {
        let (grid, source) = (random_bits(rng, 129), random_bits(rng, 129));
        let corner = random_point(rng);

        let window = Bounds2::from_min_size(corner, source.bounds().size());
        assert_eq!(grid.cropped(window).to_grid(), grid.to_grid().cropped(window));

        let mut pasted = grid.clone();
        pasted.paste(corner, &source);
        let pasted_cell = |point| source.get(point - corner).unwrap_or(grid[point]);
        assert_eq!(pasted, sized_like(&grid, &pasted_cell));
        let mut plain = grid.to_grid();
        plain.paste(corner, &source.to_grid());
        assert_eq!(pasted.to_grid(), plain);

        let word = rng.u64(..);
        let mut marked = grid.clone();
        marked.or_word_at(corner, word);
        let is_in_word = |point: Point2| {
            let [x, y] = (point - corner).0;
            y == 0 && (0..64).contains(&x) && (word >> x) & 1 == 1
        };
        assert_eq!(marked, sized_like(&grid, &|point| grid[point] || is_in_word(point)));
    }
}

#[test]
fn edges_of_any_length_are_their_binary_numbers() {
    let mut rng = Rng::with_seed(4);
    for length in 1..=128 {
        let row = BitGrid::from_fn(length, 1, |_| rng.bool());
        let digits = row.to_string().replace('#', "1").replace('.', "0");
        let forwards = u128::from_str_radix(&digits, 2).unwrap();
        let backwards = forwards.reverse_bits() >> (128 - length);

        let top = row.edge(Direction::Up);
        assert_eq!(top.to_string(), forwards.to_string());
        assert_eq!(format!("{top:b}"), digits);
        assert_eq!(top.reversed(), row.edge(Direction::Down));
        assert_eq!(top.is_palindrome(), forwards == backwards);
        assert_eq!(top.class().to_string(), forwards.min(backwards).to_string());
        if length <= 64 {
            assert_eq!(top.to_u64(), Some(forwards as u64));
            assert_eq!(EdgeCode::from_u64(forwards as u64, length), Some(top));
        } else {
            assert_eq!(top.to_u64(), None);
        }
    }
    assert_eq!(EdgeCode::from_u64(8, 3), None);
}

#[test]
fn all_four_edges_are_read_clockwise() {
    let tile: BitGrid = "##..\n...#\n.#.#".parse().unwrap();
    assert_eq!(tile.edges().map(|edge| format!("{edge:b}")), ["1100", "011", "1010", "001"]);
    assert_eq!(BitGrid::new(5, 0).edges().map(|edge| edge.len()), [0; 4]);
}

/// The tiles as `TileSet::from_bytes` takes them. The bits past the end of each row are set,
/// because they must be ignored.
fn tile_bytes(tiles: &[BitGrid]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for tile in tiles {
        let side = tile.width() as i32;
        for y in 0..side {
            for x in (0..side).step_by(8) {
                let past_the_side = u8::MAX.unbounded_shl((side - x) as u32);
                bytes.push(tile.word_at(Point2::new(x, y)) as u8 | past_the_side);
            }
        }
    }
    bytes
}

#[test]
fn a_mosaic_is_its_tiles_pasted_one_by_one() {
    let rng = &mut Rng::with_seed(5);
    on_each_vector_path(|| {
        // Tiles of side 8 have code of their own, so they get more cases.
        for side in (1..=26).chain([8, 8, 8, 64, 68]) {
            let plain: Vec<_> =
                (0..4).map(|_| BitGrid::from_fn(side, side, |_| rng.bool())).collect();
            let mut tiles = TileSet::new(side);
            for (index, tile) in plain.iter().enumerate() {
                assert_eq!(tiles.push(tile), index);
            }
            assert_eq!(TileSet::from_bytes(side, &tile_bytes(&plain)), tiles);
            assert_eq!(tiles.get(3).as_ref(), plain.last());
            assert_eq!(tiles.get(4), None);

            let (columns, rows) = (rng.usize(..40), rng.usize(..30));
            let layout = Grid::from_fn(columns, rows, |_| (rng.usize(..4), any_turn(rng)));
            let mut expected = BitGrid::new(columns * side, rows * side);
            for (place, &(index, turn)) in &layout {
                expected.paste(place * side as i32, &plain[index].oriented(turn));
            }
            let mosaic = tiles.mosaic(columns, rows, |place| layout[place]);
            assert!(mosaic == expected, "tiles of {side}");
        }
    });
}

#[test]
fn pattern_search_on_small_boards_finds_what_the_plain_search_finds() {
    let rng = &mut Rng::with_seed(12);
    let mut total = 0;
    for _ in 0..400 {
        // The sides and the numbers of cells lie around the limits of the search for small grids.
        let [width, height] = [0; 2].map(|_| [0, 1, 4, 20, 63, 64, 65][rng.usize(..7)]);
        let board = BitGrid::from_fn(width, height, |_| rng.u8(..8) > 0);
        let size = Point2::from_fn(|_| rng.i32(1..6));
        let cell = |_| (rng.u8(..5) > 0).then(|| rng.u8(..8) > 0);
        let pattern = Pattern::from(Grid::from_size_fn(size, cell));
        let turns_with_repeats = [0; 4].map(|_| any_turn(rng));

        let fast = board.find(&pattern, turns_with_repeats);
        let plain = board.to_grid().find(&pattern, turns_with_repeats);
        assert!(fast.iter().eq(plain.iter()), "{pattern:?} in {board:?}");
        assert_eq!(fast.is_empty(), plain.is_empty());
        total += fast.len();
    }
    assert!(total > 10_000);
}

/// Checks the search in all orientations against the plain search, and checks which cells the
/// matches cover. Returns the number of matches.
fn check_bit_search(sea: &BitGrid, pattern: &Pattern) -> usize {
    let fast = sea.find(pattern, Orientation2::all());
    let plain = sea.to_grid().find(pattern, Orientation2::all());
    assert!(fast.iter().eq(plain.iter()), "{pattern:?} in a grid of size {}", sea.size());

    let mut covered_by_all = BitGrid::new(sea.width(), sea.height());
    let mut counts = Vec::new();
    for turn in Orientation2::all() {
        let turned = pattern.oriented(turn);
        let mut covered = BitGrid::new(sea.width(), sea.height());
        let mut has_match = false;
        for place in plain.iter().filter(|place| place.orientation == turn) {
            has_match = true;
            for (cell, &set) in turned.cells() {
                assert_eq!(sea[place.position + cell], set);
                covered.set(place.position + cell, true);
            }
        }
        if has_match {
            counts.push((turn, covered.count_ones()));
        }
        covered_by_all |= covered;
    }
    assert!(fast.covered() == covered_by_all, "{pattern:?}");
    assert_eq!(Vec::from_iter(fast.covered_counts()), counts, "{pattern:?}");
    fast.len()
}

#[test]
fn pattern_search_on_bits_finds_what_the_plain_search_finds() {
    let rng = &mut Rng::with_seed(6);
    on_each_vector_path(|| {
        let mut total = 0;
        for _ in 0..150 {
            let longest = if rng.u8(..8) == 0 { 577 } else { 129 };
            let sea = random_bits(rng, longest);

            let width = [1, 2, 5, 20, 32, 33, 64, 70][rng.usize(..8)];
            let height = rng.usize(1..4);
            let average_cells = rng.usize(1..14);
            let cell = |_| (rng.usize(..width * height) < average_cells).then(|| rng.u8(..8) > 0);
            let pattern = Pattern::from(Grid::from_fn(width, height, cell));
            total += check_bit_search(&sea, &pattern);
        }
        assert!(total > 10_000);
    });
}

#[test]
fn pattern_search_on_bits_finds_the_matches_that_cross_from_one_band_to_the_next() {
    // A band has about 2048 words, so this grid has two. The pattern reaches far into the second.
    let rng = &mut Rng::with_seed(10);
    let sea = BitGrid::from_fn(577, 250, |_| rng.u8(..4) == 0);
    let pattern = Pattern::from_iter([
        (Point2::new(0, 0), true),
        (Point2::new(1, 0), true),
        (Point2::new(2, 9), false),
        (Point2::new(1, 19), true),
    ]);
    on_each_vector_path(|| assert!(check_bit_search(&sea, &pattern) > 1000));
}

#[test]
fn a_pattern_keeps_the_first_value_of_a_repeated_point() {
    let pattern = Pattern::from_iter([(Point2::X, true), (Point2::ZERO, true), (Point2::X, false)]);
    assert_eq!(Vec::from_iter(&pattern), [(Point2::ZERO, &true), (Point2::X, &true)]);
}

#[test]
fn canonical_forms_are_shared_by_exactly_the_images_under_the_group() {
    let mut rng = Rng::with_seed(7);
    for _ in 0..200 {
        let grid = Grid::from_fn(rng.usize(1..4), rng.usize(1..4), |_| rng.bool());
        for group in [Group::Identity, Group::Rotations, Group::Full] {
            let images = grid.distinct_orientations(group);
            let symmetries = grid.symmetries(group);
            assert_eq!(images.len() * symmetries.len(), group.orientations::<2>().len());

            let (turn, canonical) = grid.canonical_with_orientation(group);
            assert_eq!(grid.oriented(turn), canonical);
            for image in Orientation2::all().map(|turn| grid.to_oriented(turn)) {
                let is_image_under_group = images.iter().any(|(_, known)| *known == image);
                assert_eq!(image.canonical(group) == canonical, is_image_under_group);
            }
        }
    }
}

#[test]
fn bit_grids_flood_stamp_and_wrap_as_plain_ones_do() {
    let rng = &mut Rng::with_seed(8);
    for _ in 0..100 {
        let mut bits = random_bits(rng, 64);
        let mut plain = bits.to_grid();
        let point = random_point(rng) / 8;
        assert_eq!(bits.get_wrapping(point), plain.get_wrapping(point).copied());
        assert_eq!(bits.position(false), plain.position(&false));
        assert_eq!(bits.cells().len(), plain.cells().len());
        assert_eq!(bits.to_shape().to_bit_grid().to_shape(), plain.positions(&true).collect());

        for connectivity in [Connectivity::Orthogonal, Connectivity::Diagonal] {
            let regions = bits.regions(connectivity);
            let mut set_regions = plain.regions(connectivity);
            set_regions.retain(|region| plain[region.points()[0]]);
            assert!(regions.iter().map(Region::points).eq(set_regions.iter().map(Region::points)));

            let flooded = bits.flood(point, connectivity, |set| !set);
            assert_eq!(flooded.points(), plain.flood(point, connectivity, |set| !set).points());
        }

        let pattern = Pattern::from(Grid::from_fn(2, 2, |_| rng.bool().then(|| rng.bool())));
        let matches = bits.find_distinct(&pattern, Group::Full);
        assert!(matches.iter().eq(&plain.find_distinct(&pattern, Group::Full)));

        let place = Match::new(point, any_turn(rng));
        assert_eq!(bits.matches_at(&pattern, place), plain.matches_at(&pattern, place));
        bits.stamp(&pattern, place);
        plain.stamp(&pattern, place);
        assert_eq!(bits.to_grid(), plain);
    }
}
