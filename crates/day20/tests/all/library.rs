//! Day 20 through its library, against its generator and a plain exhaustive solver.

use std::collections::{BTreeMap, BTreeSet};

use day20::{Error, Monster, Parts, Solver, generate, solve};
use fastrand::Rng;
use grid_geometry::{BitGrid, Bounds2, Direction, Orientation2, Point2};
use test_support::{mutated, on_each_vector_path};

type Tile = (u32, BitGrid);

fn tiles(text: &str) -> Vec<Tile> {
    let tile = |block: &str| {
        block
            .split_once(":\n")
            .map(|(header, rows)| (header[5..].parse().unwrap(), rows.parse().unwrap()))
    };
    text.split("\n\n").filter_map(tile).collect()
}

/// The tiles in a random order and in random orientations.
fn scrambled(tiles: &[Tile], rng: &mut Rng) -> String {
    let mut blocks: Vec<_> = tiles
        .iter()
        .map(|(id, tile)| {
            format!("Tile {id}:\n{}\n\n", tile.oriented(Orientation2::ALL[rng.usize(..8)]))
        })
        .collect();
    rng.shuffle(&mut blocks);
    blocks.concat()
}

fn touch(a: &BitGrid, side: Direction, b: &BitGrid) -> bool {
    a.edge(side) == b.edge(side.opposite()).reversed()
}

fn picture(laid: &[&Tile], columns: usize) -> BitGrid {
    let side = laid[0].1.width() - 2;
    let mut picture = BitGrid::new(columns * side, laid.len() / columns * side);
    for (index, (_, tile)) in laid.iter().enumerate() {
        picture.paste(
            Point2::new((index % columns * side) as i32, (index / columns * side) as i32),
            &tile.cropped(tile.bounds().grow(-1)),
        );
    }
    picture
}

/// Tries every tile in every orientation in every place, and collects the answers of every fit.
struct Plain<'a> {
    monster: &'a Monster,
    columns: usize,
    count: usize,
    answers: BTreeSet<(u128, u64)>,
    steps_left: usize,
}

impl Plain<'_> {
    /// `None` if there are too many fits to try.
    fn answers(tiles: &[Tile], monster: &Monster) -> Option<BTreeSet<(u128, u64)>> {
        let images: Vec<Tile> = tiles
            .iter()
            .flat_map(|(id, tile)| Orientation2::all().map(|turn| (*id, tile.oriented(turn))))
            .collect();
        let mut this = Plain {
            monster,
            columns: 0,
            count: tiles.len(),
            answers: BTreeSet::new(),
            steps_left: 3000,
        };
        for rows in (1..=tiles.len().isqrt()).rev().filter(|&rows| tiles.len().is_multiple_of(rows))
        {
            if this.answers.is_empty() {
                this.columns = tiles.len() / rows;
                this.fill(&images, &mut Vec::new())?;
            }
        }
        Some(this.answers)
    }

    fn fill<'t>(&mut self, images: &'t [Tile], laid: &mut Vec<&'t Tile>) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        let (at, columns) = (laid.len(), self.columns);
        if at == self.count {
            let corners = BTreeSet::from(
                [0, columns - 1, at - columns, at - 1].map(|corner| u128::from(laid[corner].0)),
            );
            let sea = picture(laid, columns).to_grid();
            let covered = Orientation2::ALL.map(|turn| {
                sea.oriented(turn)
                    .find(self.monster.pattern(), [Orientation2::IDENTITY])
                    .covered()
                    .count_ones()
            });
            self.answers.insert((
                corners.iter().product(),
                (BitGrid::from(&sea).count_ones() - covered.iter().max()?) as u64,
            ));
        }
        for image in images {
            if laid.iter().all(|other| other.0 != image.0)
                && (at % columns == 0 || touch(&laid[at - 1].1, Direction::Right, &image.1))
                && (at < columns || touch(&laid[at - columns].1, Direction::Down, &image.1))
            {
                laid.push(image);
                self.fill(images, laid)?;
                laid.pop();
            }
        }
        Some(())
    }
}

/// Small tiles cut from one random sheet, so that edges repeat, with now and then a wrong cell.
fn crowded_puzzle(rng: &mut Rng) -> Vec<Tile> {
    let (columns, rows, side, density) =
        (rng.i32(1..=4), rng.i32(1..=3), rng.i32(3..=7), [10, 60, 128, 128][rng.usize(..4)]);
    let sheet = BitGrid::from_fn(40, 40, |_| rng.u8(..) < density);
    let places = Bounds2::from_min_size(Point2::ZERO, Point2::new(columns, rows)).points();
    let mut tiles: Vec<_> = (rng.u32(..3)..)
        .zip(places.map(|place| {
            sheet.cropped(Bounds2::from_min_size(place * (side - 1), Point2::splat(side)))
        }))
        .collect();
    if rng.u8(..4) == 0 {
        let (index, cell) = (rng.usize(..tiles.len()), Point2::new(side - 1, rng.i32(0..side)));
        tiles[index].1.set(cell, rng.bool());
    }
    tiles
}

#[test]
fn a_large_text_is_read_in_halves_with_every_tile_and_the_first_fault() {
    let made = day20::generate(60, 60, Some(26), 1).unwrap();
    assert!(made.text.len() > 1 << 21);
    let answers = day20::solve(&made.text).unwrap();
    assert_eq!((answers.part1, answers.part2), (made.part1, made.part2));

    let mut lines = Vec::from_iter(made.text.lines());
    // A tile takes 28 lines, so these are rows: one in the second half, and then one in the first.
    for line in [28 * 3000 + 5, 28 * 100 + 5] {
        lines[line - 1] = "#x";
        let error = day20::solve(&lines.join("\n")).unwrap_err().to_string();
        assert!(error.starts_with(&format!("line {line}, column 2")), "{error}");
    }
}

#[test]
fn crowded_puzzles_get_the_verdict_of_the_exhaustive_solver() {
    let (rng, mut verdicts) = (&mut Rng::with_seed(1), BTreeMap::new());
    for _ in 0..200 {
        let (tiles, monster) = (
            crowded_puzzle(rng),
            ["##", "#.\n##", "#.#", "#########"][rng.usize(..4)].parse().unwrap(),
        );
        let Some(expected) = Plain::answers(&tiles, &monster) else { continue };
        let text = scrambled(&tiles, rng);
        for parts in [Parts::Both, Parts::One, Parts::Two] {
            let asked: BTreeSet<_> = expected
                .iter()
                .map(|&(one, two)| (parts.first().then_some(one), parts.second().then_some(two)))
                .collect();
            let verdict = match Solver::new().monster(monster.clone()).parts(parts).solve(&text) {
                Ok(solution) if asked.iter().eq([&(solution.part1, solution.part2)]) => "solved",
                Err(Error::Ambiguous { .. }) if asked.len() > 1 => "ambiguous",
                Err(Error::NoFit(_)) if asked.is_empty() => "no fit",
                other => panic!(
                    "{other:?} for {parts:?} with {monster:?}, but the fits give {expected:?}:\n{text}"
                ),
            };
            *verdicts.entry(verdict).or_insert(0) += 1;
        }
    }
    assert!(verdicts.len() == 3 && verdicts.values().all(|&count| count >= 10), "{verdicts:?}");
}

#[test]
fn generated_puzzles_give_their_answers_however_they_are_shuffled_and_turned() {
    let rng = &mut Rng::with_seed(2);
    let mut shapes = vec![
        (12, 12, 10),
        (20, 20, 10),
        (1, 1, 10),
        (9, 1, 10),
        (4, 9, 10),
        (2, 3, 70),
        (45, 45, 35),
    ];
    shapes.extend((7..=34).map(|side| (rng.usize(1..5), rng.usize(1..4), side)));
    let made: Vec<_> = shapes
        .iter()
        .map(|&(columns, rows, side)| generate(columns, rows, Some(side), rng.u64(..)).unwrap())
        .collect();
    on_each_vector_path(|| {
        for (made, shape) in made.iter().zip(&shapes) {
            for text in [&made.text, &scrambled(&tiles(&made.text), rng).replace('\n', "\r\n")] {
                let answers = solve(text).unwrap();
                assert_eq!((answers.part1, answers.part2), (made.part1, made.part2), "{shape:?}");
            }
        }
    });
}

#[test]
fn a_puzzle_with_two_answers_is_drawn_again() {
    let made = generate(14, 12, Some(10), 374).unwrap();
    let answers = solve(&made.text).unwrap();
    assert_eq!((answers.part1, answers.part2), (made.part1, made.part2));
}

#[test]
fn the_largest_ids_multiply_without_overflow() {
    let tiles: Vec<_> = (u32::MAX - 3..=u32::MAX)
        .zip(tiles(&generate(2, 2, None, 1).unwrap().text))
        .map(|(id, (_, tile))| (id, tile))
        .collect();
    let product: u128 = tiles.iter().map(|&(id, _)| u128::from(id)).product();
    assert_eq!(solve(&scrambled(&tiles, &mut Rng::with_seed(1))).unwrap().part1, product);
}

#[test]
fn blank_tiles_agree_on_part_2_but_not_on_part_1() {
    let text = scrambled(
        &(1..=100).map(|id| (id, BitGrid::new(10, 10))).collect::<Vec<_>>(),
        &mut Rng::with_seed(1),
    );
    assert_eq!(Solver::new().parts(Parts::Two).solve(&text).unwrap().part2, Some(0));
    assert!(matches!(solve(&text), Err(Error::Ambiguous { part: 1, .. })));
}

#[test]
fn a_search_that_cannot_finish_is_undecided_and_shows_its_best() {
    let mut rng = Rng::with_seed(3);
    let sheet = BitGrid::from_fn(101, 101, |_| rng.bool());
    let places = Bounds2::new(Point2::ZERO, Point2::splat(19)).points();
    let tiles: Vec<_> = (1..)
        .zip(places.map(|place| sheet.cropped(Bounds2::from_min_size(place * 5, Point2::splat(6)))))
        .collect();
    let explanation =
        Solver::new().search_limit(1_000_000).explain(&scrambled(&tiles, &mut rng)).unwrap();
    let Some(error @ Error::Undecided { columns: 20, rows: 20, placed, .. }) = explanation.error
    else {
        panic!("{:?}", explanation.error)
    };
    assert!(
        error.to_string().starts_with("undecided")
            && error.to_string().contains("--search-limit")
            && placed > 20
            && placed == explanation.layout.tiles.len(),
        "{error}"
    );
}

#[test]
fn very_many_alike_tiles_reach_the_limit() {
    let mut rng = Rng::with_seed(6);
    let sheet = BitGrid::from_fn(401, 401, |_| rng.bool());
    let places = Bounds2::new(Point2::ZERO, Point2::splat(199)).points();
    let tile = |place: Point2| sheet.cropped(Bounds2::from_min_size(place * 2, Point2::splat(3)));
    let text = scrambled(&(1..).zip(places.map(tile)).collect::<Vec<_>>(), &mut rng);
    assert!(matches!(
        Solver::new().search_limit(1_000_000).solve(&text),
        Err(Error::Undecided { placed: ..40_000, .. })
    ));
}

#[test]
fn a_cut_file_shows_its_largest_piece() {
    let whole = tiles(&generate(12, 12, None, 1).unwrap().text);
    for count in [100, 120] {
        let Err(Error::NoFit(misfit)) = solve(&scrambled(&whole[..count], &mut Rng::with_seed(1)))
        else {
            panic!("{count} tiles have an answer");
        };
        assert!(2 * misfit.placed > count && misfit.to_string().contains("cut off"), "{misfit}");
    }
}

#[test]
fn the_tile_at_fault_is_named_wherever_it_lies() {
    let rng = &mut Rng::with_seed(4);
    let whole = tiles(&generate(5, 5, Some(24), 1).unwrap().text);
    let misfit = |tiles: &[Tile], rng: &mut Rng| match solve(&scrambled(tiles, rng)) {
        Err(Error::NoFit(misfit)) => misfit,
        other => panic!("{other:?}"),
    };
    for index in 0..whole.len() {
        let mut tiles = whole.clone();
        tiles[index].1 = BitGrid::from_fn(24, 24, |_| rng.bool());
        assert_eq!(misfit(&tiles, rng).misfits, [tiles[index].0]);
        tiles.remove(index);
        assert!(misfit(&tiles, rng).to_string().contains("one seems to be missing"));
    }
}

#[test]
fn a_missing_extra_or_damaged_tile_is_the_first_thing_said_when_edges_repeat() {
    let rng = &mut Rng::with_seed(7);
    for side in [12, 17, 20, 31] {
        let sheet = BitGrid::from_fn(9 * side + 1, 9 * side + 1, |_| rng.bool());
        let cut =
            |place: Point2| sheet.cropped(Bounds2::from_min_size(place * 9, Point2::splat(10)));
        let whole: Vec<Tile> = (1000..)
            .zip(Bounds2::from_min_size(Point2::ZERO, Point2::splat(side as i32)).points().map(cut))
            .collect();
        for fault in 0..4 {
            let (mut tiles, index) = (whole.clone(), rng.usize(..whole.len()));
            let other = BitGrid::from_fn(10, 10, |_| rng.bool());
            let expected = match fault {
                0 => {
                    tiles.remove(index);
                    "missing".to_owned()
                }
                1 => {
                    tiles.push((99_999, other));
                    "Tile 99999".to_owned()
                }
                2 => {
                    tiles[index].1 = other;
                    format!("Tile {}", tiles[index].0)
                }
                _ => {
                    // The second tile's left edge is not on the rim.
                    let (id, tile) = &mut tiles[index / side * side + 1];
                    tile.set(Point2::new(0, 4), !tile[Point2::new(0, 4)]);
                    format!("Tile {id}")
                }
            };
            let text = scrambled(&tiles, rng);
            let message = solve(&text).unwrap_err().to_string();
            let first_line = message.lines().next().unwrap();
            assert!(
                first_line.contains(&expected) && !first_line.contains("undecided"),
                "{expected}: {message}"
            );
        }
    }
}

#[test]
fn mutated_puzzles_never_panic() {
    let (mut rng, text) = (Rng::with_seed(5), generate(3, 2, None, 1).unwrap().text);
    let explained = (0..1000)
        .filter_map(|_| Solver::new().explain(&mutated(&text, &mut rng)).ok())
        .map(|explanation| explanation.to_string());
    assert!((10..950).contains(&explained.count()));
}

#[test]
fn the_stated_orientations_make_every_seam_match_and_the_stated_picture() {
    for seed in 0..12 {
        let made = generate(7, 5, None, seed).unwrap();
        let (explanation, by_id) =
            (Solver::new().explain(&made.text).unwrap(), BTreeMap::from_iter(tiles(&made.text)));
        assert!(explanation.tiles.iter().all(|tile| tile.edges == by_id[&tile.id].edges()));

        let (layout, sea) = (&explanation.layout, explanation.sea.as_ref().unwrap());
        let census = explanation.census.unwrap();
        let laid: Vec<Tile> = layout
            .tiles
            .iter()
            .map(|tile| (tile.id, by_id[&tile.id].oriented(tile.orientation)))
            .collect();
        for (at, (_, tile)) in laid.iter().enumerate() {
            assert!(at % layout.columns == 0 || touch(&laid[at - 1].1, Direction::Right, tile));
            assert!(
                at < layout.columns || touch(&laid[at - layout.columns].1, Direction::Down, tile)
            );
        }
        assert_eq!(picture(&laid.iter().collect::<Vec<_>>(), layout.columns), sea.picture);
        for (placed, (_, cells)) in layout.tiles.iter().zip(&laid) {
            assert_eq!(&explanation.cells(placed), cells);
            let beside = |side: Direction| {
                let place = placed.position + placed.orientation.apply_to_side(side);
                layout.tiles.iter().find(|other| other.position == place).map(|other| other.id)
            };
            let facts = explanation.tiles.iter().find(|tile| tile.id == placed.id).unwrap();
            assert_eq!(facts.neighbors, Direction::ALL.map(beside));
        }
        assert_eq!(
            explanation.corners.iter().map(|&id| u128::from(id)).product::<u128>(),
            made.part1
        );
        assert_eq!((census.corner, census.border, census.inner), (4, 16, 15));

        let monster = Monster::default();
        assert!(
            sea.monsters.iter().all(|&corner| monster
                .pattern()
                .cells()
                .all(|(cell, _)| sea.covered[corner + cell]))
        );
        let upright = |turn| {
            sea.picture.oriented(turn).find(monster.pattern(), [Orientation2::IDENTITY]).len()
        };
        assert_eq!(sea.monsters_by_orientation, Orientation2::ALL.map(upright));
        assert_eq!(
            sea.marked_rows().map(|row| row.matches('#').count() as u64).sum::<u64>(),
            made.part2
        );
    }
}

#[test]
fn overlapping_monsters_cover_each_cell_once() {
    let explanation = Solver::new()
        .monster("##".parse().unwrap())
        .explain("Tile 1:\n.....\n.###.\n.....\n...#.\n.....")
        .unwrap();
    let sea = explanation.sea.unwrap();
    assert_eq!((sea.monsters.len(), sea.overlapping, sea.covered.count_ones()), (2, true, 3));
}

#[test]
fn a_seed_gives_the_same_puzzle_on_every_target() {
    let made = |columns, rows, side, seed| {
        test_support::fingerprint(&generate(columns, rows, side, seed).unwrap().text)
    };
    assert_eq!(made(12, 12, None, 1), 0xbad3_aff1_8a8e_f67c);
    assert_eq!(made(20, 19, Some(10), 2), 0x9986_6dc3_8d35_ffae);
    assert_eq!(made(3, 2, Some(70), u64::MAX), 0x247c_49c7_caa2_0191);
}
