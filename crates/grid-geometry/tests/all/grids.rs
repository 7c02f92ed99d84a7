//! Views against the definition of an orientation, and bit grids against plain grids.

use std::hash::{BuildHasher, Hash, RandomState};

use fastrand::Rng;
use grid_geometry::{
    BitGrid, Bounds2, Connectivity, Direction, EdgeCode, Grid, GridError, Group, Match,
    Orientation2, Pattern, Point2, Symmetry, TileSet,
};
use test_support::on_each_vector_path;

use crate::sets::set;

/// Lengths round the multiples of a word and of a vector.
const LENGTHS: [usize; 13] = [0, 1, 2, 7, 31, 63, 64, 65, 100, 128, 129, 515, 577];

fn random_bits(rng: &mut Rng, longest: usize) -> BitGrid {
    let [width, height] = [longest, 9].map(|longest| LENGTHS[rng.usize(..longest)]);
    let (width, height) = if rng.bool() { (width, height) } else { (height, width) };
    let density = rng.u8(..);
    BitGrid::from_fn(width, height, |_| rng.u8(..) <= density)
}

fn random_point(rng: &mut Rng) -> Point2 {
    Point2::from_fn(|_| rng.i32(-140..140) / rng.i32(1..20))
}

#[test]
fn any_chain_of_views_shows_the_cells_that_the_points_say() {
    let (mut rng, hasher) = (Rng::with_seed(1), RandomState::new());
    for _ in 0..300 {
        let grid =
            Grid::from_fn(LENGTHS[rng.usize(..11)], LENGTHS[rng.usize(..11)], |_| rng.u16(..));
        let (mut view, mut copy) = (grid.view(), grid.clone());
        for _ in 0..3 {
            let turn = Orientation2::ALL[rng.usize(..8)];
            let (size, window) = (
                copy.size(),
                Bounds2::new(random_point(&mut rng) - 9, random_point(&mut rng) + 99),
            );
            let turned = view.oriented(turn);
            assert!(
                copy.cells().all(|(point, cell)| turned[turn.apply_to_cell(point, size)] == *cell)
            );
            view = turned.cropped(window);
            let inside = window.intersection(turned.bounds());
            assert_eq!(view.bounds().size(), inside.size());
            assert!(view.cells().all(|(point, cell)| turned[point + inside.min()] == *cell));
            copy = view.to_grid();
            assert!(copy == view && hasher.hash_one(&copy) == hasher.hash_one(view));
        }
    }
}

#[test]
fn every_cell_counts_in_a_hash_however_it_is_stored() {
    fn check<T: Hash + Clone>(blank: T, mark: T) {
        let (hasher, turn) = (RandomState::new(), Orientation2::TRANSPOSE);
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
        assert_eq!(set(hashes).len(), 9 + 2 * 160);
    }
    check(0_u8, 1);
    check(('.', 0_u16, "longer than a word"), ('.', 0, "longer than a worm"));
}

#[test]
fn grids_of_the_same_cells_in_another_shape_differ() {
    let (wide, tall) = (Grid::filled(3, 2, 0), Grid::filled(2, 3, 0));
    assert!(
        wide != tall
            && wide.view() != tall.view()
            && wide.oriented(Orientation2::TRANSPOSE) == tall
    );
}

#[test]
fn cropping_to_its_own_bounds_keeps_even_a_grid_of_no_cells() {
    let (grid, bits) = (Grid::filled(5, 0, 0), BitGrid::new(0, 5));
    assert!(grid.cropped(grid.bounds()) == grid && bits.cropped(bits.bounds()) == bits);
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
    assert_eq!(Grid::from_vec(2, 2, vec![1]), Err(GridError::CellCount { expected: 4, found: 1 }));
    assert_eq!(Grid::from_vec(usize::MAX, 0, vec![0; 0]), Err(GridError::TooLarge));
}

#[test]
fn bit_grids_turn_and_count_as_plain_ones_do() {
    let mut rng = Rng::with_seed(2);
    on_each_vector_path(|| {
        for case in 0..60 {
            let bits = if case == 0 {
                BitGrid::from_fn(577, 515, |_| rng.bool())
            } else {
                random_bits(&mut rng, 13)
            };
            let plain = bits.to_grid();
            assert_eq!(bits.count_ones(), plain.as_slice().iter().filter(|&&set| set).count());
            for turn in Orientation2::all() {
                assert!(
                    bits.oriented(turn) == BitGrid::from(&plain.oriented(turn).to_grid()),
                    "{turn} of {bits:?}"
                );
            }
        }
    });
}

#[test]
fn bit_grids_shift_crop_paste_and_combine_cell_by_cell() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..300 {
        let (a, other, at) =
            (random_bits(&mut rng, 11), random_bits(&mut rng, 11), random_point(&mut rng));
        let like_a = |cell: &dyn Fn(Point2) -> bool| BitGrid::from_fn(a.width(), a.height(), cell);
        let b = a.shifted(at);
        assert_eq!(b, like_a(&|point| a.get(point - at) == Some(true)));
        assert_eq!([&a & &b, &a | &b], [like_a(&|p| a[p] & b[p]), like_a(&|p| a[p] | b[p])]);
        assert_eq!(
            [&a ^ &b, &a - &b, !&a],
            [like_a(&|p| a[p] ^ b[p]), like_a(&|p| a[p] & !b[p]), like_a(&|p| !a[p])]
        );
        let mut owned = a.clone();
        owned ^= owned.shifted(at);
        assert_eq!(
            [&a | a.shifted(at), a.clone() - a.shifted(at), owned],
            [&a | &b, &a - &b, &a ^ &b]
        );
        assert_eq!(b.occupied_bounds(), Bounds2::from_points(b.ones()));
        assert!(a.ones().eq(a.bounds().points().filter(|&point| a[point])));
        if !a.bounds().is_empty() {
            assert_eq!(a.to_string().parse().as_ref(), Ok(&a));
        }

        let window = Bounds2::from_min_size(at, other.bounds().size());
        assert_eq!(a.cropped(window).to_grid(), a.to_grid().cropped(window));
        let (mut bits, mut plain, mut marked, word) =
            (a.clone(), a.to_grid(), a.clone(), rng.u64(..));
        bits.paste(at, &other);
        plain.paste(at, &other.to_grid());
        assert_eq!(bits, like_a(&|point| other.get(point - at).unwrap_or(a[point])));
        assert_eq!(bits.to_grid(), plain);
        marked.or_word_at(at, word);
        assert_eq!(
            marked,
            like_a(&|p| a[p] || p.y() == at.y() && word.unbounded_shr((p - at).x() as u32) & 1 == 1)
        );
    }
}

#[test]
fn edges_of_any_length_are_their_binary_numbers() {
    let mut rng = Rng::with_seed(4);
    for length in 1..=128 {
        let row = BitGrid::from_fn(length, 1, |_| rng.bool());
        let digits = row.to_string().replace('#', "1").replace('.', "0");
        let [forwards, backwards] = [digits.clone(), digits.chars().rev().collect()]
            .map(|digits| u128::from_str_radix(&digits, 2).unwrap());
        let (top, bottom) = (row.edge(Direction::Up), row.edge(Direction::Down));
        assert_eq!((top.to_string(), format!("{top:b}")), (forwards.to_string(), digits));
        assert_eq!((top.reversed(), top.is_palindrome()), (bottom, forwards == backwards));
        assert_eq!(top.class().to_string(), forwards.min(backwards).to_string());
        assert!(top.to_u64().is_none_or(|number| EdgeCode::from_u64(number, length) == Some(top)));
    }
    assert_eq!(EdgeCode::from_u64(8, 3), None);
}

#[test]
fn a_mosaic_is_its_tiles_pasted_one_by_one() {
    let mut rng = Rng::with_seed(5);
    on_each_vector_path(|| {
        for side in (1..=26).chain([8, 8, 8, 64, 68]) {
            let plain: Vec<_> =
                (0..4).map(|_| BitGrid::from_fn(side, side, |_| rng.bool())).collect();
            let mut tiles = TileSet::new(side);
            plain.iter().for_each(|tile| _ = tiles.push(tile));
            let rows = plain.iter().flat_map(|tile| (0..side as i32).map(move |y| (tile, y)));
            let bytes = rows.flat_map(|(tile, y)| {
                (0..side as i32).step_by(8).map(move |x| {
                    let past_the_side = u8::MAX.unbounded_shl((side as i32 - x) as u32);
                    tile.word_at(Point2::new(x, y)) as u8 | past_the_side
                })
            });
            assert_eq!(TileSet::from_bytes(side, &Vec::from_iter(bytes)), tiles);
            let layout = Grid::from_fn(rng.usize(..40), rng.usize(..30), |_| {
                (rng.usize(..4), Orientation2::ALL[rng.usize(..8)])
            });
            let mut expected = BitGrid::new(layout.width() * side, layout.height() * side);
            layout.cells().for_each(|(at, &(tile, turn))| {
                expected.paste(at * side as i32, &plain[tile].oriented(turn))
            });
            assert!(
                tiles.mosaic(layout.width(), layout.height(), |place| layout[place]) == expected,
                "tiles of {side}"
            );
            assert_eq!((tiles.get(3), tiles.get(4)), (plain.last().cloned(), None));
        }
    });
}

#[test]
fn pattern_search_on_small_boards_finds_what_the_plain_search_finds() {
    let mut rng = Rng::with_seed(12);
    let mut total = 0;
    for _ in 0..400 {
        // The sides and the numbers of cells lie round the limits of the search for small grids.
        let [width, height] = [0; 2].map(|_| [0, 1, 4, 20, 63, 64, 65][rng.usize(..7)]);
        let board = BitGrid::from_fn(width, height, |_| rng.u8(..8) > 0);
        let size = Point2::from_fn(|_| rng.i32(1..6));
        let cell = |_| (rng.u8(..5) > 0).then(|| rng.u8(..8) > 0);
        let pattern = Pattern::from(Grid::from_size_fn(size, cell));
        let turns_with_repeats = [0; 4].map(|_| Orientation2::ALL[rng.usize(..8)]);

        let fast = board.find(&pattern, turns_with_repeats);
        let plain = board.to_grid().find(&pattern, turns_with_repeats);
        assert!(fast.iter().eq(plain.iter()), "{pattern:?} in {board:?}");
        assert_eq!(fast.is_empty(), plain.is_empty());
        total += fast.len();
    }
    assert!(total > 10_000);
}

#[test]
fn pattern_search_on_bits_finds_what_the_plain_search_finds() {
    let mut rng = Rng::with_seed(6);
    on_each_vector_path(|| {
        let mut total = 0;
        for _ in 0..150 {
            let longest = if rng.u8(..8) == 0 { 13 } else { 11 };
            let sea = random_bits(&mut rng, longest);
            let (width, height) = ([1, 2, 5, 20, 32, 33, 64, 70][rng.usize(..8)], rng.usize(1..4));
            let cells = rng.usize(1..14);
            let pattern = Pattern::from(Grid::from_fn(width, height, |_| {
                (rng.usize(..width * height) < cells).then(|| rng.u8(..8) > 0)
            }));
            let (fast, plain) = (
                sea.find(&pattern, Orientation2::all()),
                sea.to_grid().find(&pattern, Orientation2::all()),
            );
            assert!(fast.iter().eq(plain.iter()), "{pattern:?} in {sea:?}");

            let mut covered = BitGrid::new(sea.width(), sea.height());
            let turned = Orientation2::ALL.map(|turn| pattern.oriented(turn));
            for found in plain.iter() {
                for (cell, &set) in turned[found.orientation.index()].cells() {
                    assert_eq!(sea[found.position + cell], set);
                    covered.set(found.position + cell, true);
                }
            }
            assert_eq!(fast.covered(), covered);
            let alone = Orientation2::all()
                .map(|turn| (turn, sea.find(&pattern, [turn]).covered().count_ones()));
            assert!(
                fast.covered_counts()
                    .filter(|&(_, count)| count > 0)
                    .eq(alone.filter(|&(_, count)| count > 0))
            );
            total += fast.len();
        }
        assert!(total > 10_000);
    });
}

#[test]
fn canonical_forms_are_shared_by_exactly_the_images_under_the_group() {
    let mut rng = Rng::with_seed(7);
    for _ in 0..200 {
        let grid = Grid::from_fn(rng.usize(1..4), rng.usize(1..4), |_| rng.bool());
        for group in [Group::Identity, Group::Rotations, Group::Full] {
            let images = grid.distinct_orientations(group);
            assert_eq!(
                images.len() * grid.symmetries(group).len(),
                group.orientations::<2>().len()
            );
            let (turn, canonical) = grid.canonical_with_orientation(group);
            assert_eq!(grid.oriented(turn), canonical);
            for image in Orientation2::all().map(|turn| grid.to_oriented(turn)) {
                assert_eq!(
                    image.canonical(group) == canonical,
                    images.iter().any(|(_, known)| *known == image)
                );
            }
        }
    }
}

#[test]
fn bit_grids_flood_stamp_and_wrap_as_plain_ones_do() {
    let mut rng = Rng::with_seed(8);
    for _ in 0..100 {
        let (mut bits, at) = (random_bits(&mut rng, 7), random_point(&mut rng) / 8);
        let mut plain = bits.to_grid();
        assert_eq!(bits.get_wrapping(at), plain.get_wrapping(at).copied());
        assert_eq!(
            (bits.position(false), bits.cells().len()),
            (plain.position(&false), plain.cells().len())
        );
        assert_eq!(bits.to_shape().to_bit_grid().to_shape(), plain.positions(&true).collect());
        for way in [Connectivity::Orthogonal, Connectivity::Diagonal] {
            let set = plain.regions(way).into_iter().filter(|region| plain[region.points()[0]]);
            assert!(
                bits.regions(way)
                    .iter()
                    .map(|it| it.points().to_vec())
                    .eq(set.map(|it| it.points().to_vec()))
            );
            assert_eq!(
                bits.flood(at, way, |set| !set).points(),
                plain.flood(at, way, |set| !set).points()
            );
        }

        let pattern = Pattern::from(Grid::from_fn(2, 2, |_| rng.bool().then(|| rng.bool())));
        assert!(
            bits.find_distinct(&pattern, Group::Full)
                .iter()
                .eq(&plain.find_distinct(&pattern, Group::Full))
        );
        let place = Match::new(at, Orientation2::ALL[rng.usize(..8)]);
        assert_eq!(bits.matches_at(&pattern, place), plain.matches_at(&pattern, place));
        bits.stamp(&pattern, place);
        plain.stamp(&pattern, place);
        assert_eq!(bits.to_grid(), plain);
    }
}

#[test]
fn points_and_directions_are_read_from_text_and_steps() {
    for text in ["3,-4", " (3, -4) ", "[3 -4]", "<+3 , -4>"] {
        assert_eq!(text.parse(), Ok(Point2::new(3_i8, -4)), "{text}");
    }
    for text in ["", "3", "3,,4", "3,4,", "3 4,5", "(3,4", "3,400", "3.5,4"] {
        assert!(text.parse::<Point2<i8>>().is_err(), "{text}");
    }
    for symbols in ["^>v<", "URDL", "nesw"] {
        assert!(symbols.chars().map(Direction::try_from).eq(Direction::ALL.map(Ok)));
    }
    for direction in Direction::ALL {
        assert_eq!(direction.to_string().parse(), Ok(direction));
        assert_eq!(Direction::from_step(direction.step::<i8>()), Some(direction));
    }
    assert!(
        "x".parse::<Direction>().is_err() && Direction::from_step(Point2::<i32>::ONE).is_none()
    );
    let unknown = BitGrid::parse_ragged("#\n.x", false, |c| (c != 'x').then_some(c == '#'));
    assert_eq!(unknown, Err(GridError::UnknownCell { line: 2, column: 2, found: 'x' }));
}
