//! Day 20 through its library, against its generator and a plain exhaustive solver.

use std::collections::{BTreeMap, BTreeSet};

use day20::{Error, Monster, Parts, Solver, generate, solve};
use fastrand::Rng;
use grid_geometry::{BitGrid, Bounds2, Direction, Orientation2, Point2};
use test_support::{mutated, on_each_vector_path};

type Tile = (u32, BitGrid);

fn tiles(text: &str) -> Vec<Tile> {
    let mut tiles = Vec::new();
    for block in text.split("\n\n") {
        let (header, rows) = block.split_once(":\n").unwrap();
        let id = header.strip_prefix("Tile ").unwrap();
        tiles.push((id.parse().unwrap(), rows.parse().unwrap()));
    }
    tiles
}

/// Cuts `count.x()` by `count.y()` tiles out of a sheet, so that neighbours share their edges.
fn cut(sheet: &BitGrid, count: Point2, side: i32, first_id: u32) -> Vec<Tile> {
    let places = Bounds2::from_min_size(Point2::ZERO, count).points();
    let area = |place: Point2| Bounds2::from_min_size(place * (side - 1), Point2::splat(side));
    (first_id..).zip(places.map(|place| sheet.cropped(area(place)))).collect()
}

/// Writes the tiles in a random order and in random orientations.
fn scrambled(tiles: &[Tile], rng: &mut Rng) -> String {
    let mut blocks = Vec::new();
    for (id, tile) in tiles {
        let turned = tile.oriented(Orientation2::ALL[rng.usize(..8)]);
        blocks.push(format!("Tile {id}:\n{turned}\n\n"));
    }
    rng.shuffle(&mut blocks);
    blocks.concat()
}

/// Whether `b` fits on this `side` of `a`.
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
struct PlainSolver<'a> {
    monster: &'a Monster,
    columns: usize,
    count: usize,
    answers: BTreeSet<(u128, u64)>,
    steps_left: usize,
}

impl PlainSolver<'_> {
    /// Returns the answers for the squarest rectangle that fits, or `None` if that takes too long.
    fn answers(tiles: &[Tile], monster: &Monster) -> Option<BTreeSet<(u128, u64)>> {
        let turned_tiles: Vec<Tile> = tiles
            .iter()
            .flat_map(|(id, tile)| Orientation2::all().map(|turn| (*id, tile.oriented(turn))))
            .collect();
        let count = tiles.len();
        let mut solver =
            PlainSolver { monster, columns: 0, count, answers: BTreeSet::new(), steps_left: 3000 };
        for rows in (1..=count.isqrt()).rev() {
            if solver.answers.is_empty() && count.is_multiple_of(rows) {
                solver.columns = count / rows;
                solver.fill(&turned_tiles, &mut Vec::new())?;
            }
        }
        Some(solver.answers)
    }

    /// Adds tiles to those `laid`, in reading order. Returns `None` when the steps run out.
    fn fill<'t>(&mut self, turned_tiles: &'t [Tile], laid: &mut Vec<&'t Tile>) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        if laid.len() == self.count {
            self.answers.insert((self.part1(laid), self.part2(laid)));
        }

        let next = laid.len();
        let columns = self.columns;
        for tile @ (id, cells) in turned_tiles {
            if laid.iter().all(|(other_id, _)| other_id != id)
                && (next.is_multiple_of(columns)
                    || touch(&laid[next - 1].1, Direction::Right, cells))
                && (next < columns || touch(&laid[next - columns].1, Direction::Down, cells))
            {
                laid.push(tile);
                self.fill(turned_tiles, laid)?;
                laid.pop();
            }
        }
        Some(())
    }

    fn part1(&self, laid: &[&Tile]) -> u128 {
        let corners = [0, self.columns - 1, self.count - self.columns, self.count - 1];
        BTreeSet::from(corners).into_iter().map(|corner| u128::from(laid[corner].0)).product()
    }

    fn part2(&self, laid: &[&Tile]) -> u64 {
        let picture = picture(laid, self.columns);
        let grid = picture.to_grid();
        let mut most_covered = 0;
        for turn in Orientation2::ALL {
            let monsters =
                grid.oriented(turn).find(self.monster.pattern(), [Orientation2::IDENTITY]);
            most_covered = most_covered.max(monsters.covered().count_ones());
        }
        (picture.count_ones() - most_covered) as u64
    }
}

/// Small tiles cut from one random sheet, so that edges repeat. Some puzzles get a wrong cell.
fn crowded_puzzle(rng: &mut Rng) -> Vec<Tile> {
    let count = Point2::new(rng.i32(1..=4), rng.i32(1..=3));
    let side = rng.i32(3..=7);
    let density = [10, 60, 128, 128][rng.usize(..4)];
    let sheet = BitGrid::from_fn(40, 40, |_| rng.u8(..) < density);
    let mut tiles = cut(&sheet, count, side, rng.u32(..3));
    if rng.u8(..4) == 0 {
        let index = rng.usize(..tiles.len());
        let cell = Point2::new(side - 1, rng.i32(0..side));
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
    let rng = &mut Rng::with_seed(1);
    let mut verdicts = BTreeMap::new();
    for _ in 0..200 {
        let tiles = crowded_puzzle(rng);
        let monster = ["##", "#.\n##", "#.#", "#########"][rng.usize(..4)].parse().unwrap();
        let Some(expected) = PlainSolver::answers(&tiles, &monster) else { continue };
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
    let mut tiles = tiles(&generate(2, 2, None, 1).unwrap().text);
    for (index, (id, _)) in (0..).zip(&mut tiles) {
        *id = u32::MAX - index;
    }
    let product: u128 = tiles.iter().map(|&(id, _)| u128::from(id)).product();
    assert_eq!(solve(&scrambled(&tiles, &mut Rng::with_seed(1))).unwrap().part1, product);
}

#[test]
fn blank_tiles_agree_on_part_2_but_not_on_part_1() {
    let tiles = Vec::from_iter((1..=100).map(|id| (id, BitGrid::new(10, 10))));
    let text = scrambled(&tiles, &mut Rng::with_seed(1));
    assert_eq!(Solver::new().parts(Parts::Two).solve(&text).unwrap().part2, Some(0));
    assert!(matches!(solve(&text), Err(Error::Ambiguous { part: 1, .. })));
}

#[test]
fn an_ambiguity_names_only_the_tiles_that_can_lie_otherwise() {
    // The second tile has the edge `#...#` on two sides, so either can touch the first tile. Its
    // only inner `#` then lies next to that of the first tile, or does not.
    let text = "\
Tile 1:\n.#..#\n#....\n...#.\n.....\n..#.#\n
Tile 2:\n##.##\n.....\n.#...\n.....\n#####\n";
    let result = Solver::new().monster("##".parse().unwrap()).solve(text);
    let Err(Error::Ambiguous { part: 2, mut answers, tiles, .. }) = result else {
        panic!("{result:?}")
    };
    answers.sort_unstable();
    assert_eq!(answers, [0, 2]);
    // Each tile has turned as the other sees it, so either may be named, but not both.
    assert!(tiles == [1] || tiles == [2], "{tiles:?}");
}

#[test]
fn a_pattern_may_have_up_to_the_most_cells() {
    let parse = |cells: usize| "#".repeat(cells).parse::<Monster>();
    assert_eq!(parse(Monster::MAX_CELLS).unwrap().pattern().cells().len(), Monster::MAX_CELLS);
    let error = parse(Monster::MAX_CELLS + 1).unwrap_err().to_string();
    assert!(error.contains("at most 4096"), "{error}");
}

#[test]
fn a_search_that_cannot_finish_is_undecided_and_shows_its_best() {
    let mut rng = Rng::with_seed(3);
    let sheet = BitGrid::from_fn(101, 101, |_| rng.bool());
    let tiles = cut(&sheet, Point2::splat(20), 6, 1);
    let explanation =
        Solver::new().search_limit(1_000_000).explain(&scrambled(&tiles, &mut rng)).unwrap();
    let Some(error @ Error::Undecided { columns: 20, rows: 20, placed, .. }) = explanation.error
    else {
        panic!("{:?}", explanation.error)
    };
    let message = error.to_string();
    assert!(message.starts_with("undecided") && message.contains("--search-limit"), "{message}");
    assert!(placed > 20, "{message}");
    assert_eq!(placed, explanation.layout.tiles.len());
}

#[test]
fn very_many_similar_tiles_reach_the_limit() {
    let mut rng = Rng::with_seed(6);
    let sheet = BitGrid::from_fn(401, 401, |_| rng.bool());
    let text = scrambled(&cut(&sheet, Point2::splat(200), 3, 1), &mut rng);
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

#[derive(Clone, Copy)]
enum Fault {
    MissingTile,
    ExtraTile,
    ReplacedTile,
    ChangedEdge,
}

/// Damages a puzzle of `side` x `side` tiles, and returns words that its error must have.
fn damage(tiles: &mut Vec<Tile>, side: usize, fault: Fault, rng: &mut Rng) -> String {
    let index = rng.usize(..tiles.len());
    let stranger = BitGrid::from_fn(10, 10, |_| rng.bool());
    match fault {
        Fault::MissingTile => {
            tiles.remove(index);
            "missing".to_owned()
        }
        Fault::ExtraTile => {
            tiles.push((99_999, stranger));
            "Tile 99999".to_owned()
        }
        Fault::ReplacedTile => {
            tiles[index].1 = stranger;
            format!("Tile {}", tiles[index].0)
        }
        Fault::ChangedEdge => {
            // Take the second tile of a row, because its left edge is not on the rim.
            let (id, tile) = &mut tiles[index / side * side + 1];
            tile.set(Point2::new(0, 4), !tile[Point2::new(0, 4)]);
            format!("Tile {id}")
        }
    }
}

#[test]
fn the_error_opens_with_the_faulty_tile_even_when_edges_repeat() {
    let rng = &mut Rng::with_seed(7);
    for side in [12, 17, 20, 31] {
        let sheet = BitGrid::from_fn(9 * side + 1, 9 * side + 1, |_| rng.bool());
        let whole = cut(&sheet, Point2::splat(side as i32), 10, 1000);
        for fault in [Fault::MissingTile, Fault::ExtraTile, Fault::ReplacedTile, Fault::ChangedEdge]
        {
            let mut tiles = whole.clone();
            let expected = damage(&mut tiles, side, fault, rng);
            let message = solve(&scrambled(&tiles, rng)).unwrap_err().to_string();
            let first_line = message.lines().next().unwrap();
            assert!(first_line.contains(&expected), "{expected}: {message}");
            assert!(!first_line.contains("undecided"), "{message}");
        }
    }
}

#[test]
fn mutated_puzzles_never_panic() {
    let mut rng = Rng::with_seed(5);
    let text = generate(3, 2, None, 1).unwrap().text;
    let mut explained = 0;
    for _ in 0..1000 {
        if let Ok(explanation) = Solver::new().explain(&mutated(&text, &mut rng)) {
            assert!(explanation.to_string().starts_with("Tiles by their unmatched edges"));
            explained += 1;
        }
    }
    assert!((10..950).contains(&explained), "{explained}");
}

#[test]
fn the_stated_orientations_make_every_seam_match_and_give_the_stated_picture() {
    for seed in 0..12 {
        let text = generate(7, 5, None, seed).unwrap().text;
        let explanation = Solver::new().explain(&text).unwrap();
        let by_id = BTreeMap::from_iter(tiles(&text));
        assert!(explanation.tiles.iter().all(|tile| tile.edges == by_id[&tile.id].edges()));

        let layout = &explanation.layout;
        let columns = layout.columns;
        let laid: Vec<Tile> = layout
            .tiles
            .iter()
            .map(|tile| (tile.id, by_id[&tile.id].oriented(tile.orientation)))
            .collect();
        for (index, (_, tile)) in laid.iter().enumerate() {
            assert!(index % columns == 0 || touch(&laid[index - 1].1, Direction::Right, tile));
            assert!(index < columns || touch(&laid[index - columns].1, Direction::Down, tile));
        }
        let sea = explanation.sea.as_ref().unwrap();
        assert_eq!(picture(&Vec::from_iter(&laid), columns), sea.picture);

        for (placed, (_, cells)) in layout.tiles.iter().zip(&laid) {
            assert_eq!(&explanation.cells(placed), cells);
            let beside = |side: Direction| {
                let place = placed.position + placed.orientation.apply_to_side(side);
                layout.tiles.iter().find(|other| other.position == place).map(|other| other.id)
            };
            let facts = explanation.tiles.iter().find(|tile| tile.id == placed.id).unwrap();
            assert_eq!(facts.neighbors, Direction::ALL.map(beside));
        }
    }
}

#[test]
fn the_stated_corners_and_monsters_give_the_answers() {
    let monster = Monster::default();
    for seed in 0..12 {
        let made = generate(7, 5, None, seed).unwrap();
        let explanation = Solver::new().explain(&made.text).unwrap();

        let product: u128 = explanation.corners.iter().map(|&id| u128::from(id)).product();
        assert_eq!(product, made.part1);
        let census = explanation.census.unwrap();
        assert_eq!((census.corner, census.border, census.inner), (4, 16, 15));

        let sea = explanation.sea.unwrap();
        assert!(!sea.monsters.is_empty());
        for &corner in &sea.monsters {
            assert!(monster.pattern().cells().all(|(cell, _)| sea.covered[corner + cell]));
        }
        let upright = |turn| {
            sea.picture.oriented(turn).find(monster.pattern(), [Orientation2::IDENTITY]).len()
        };
        assert_eq!(sea.monsters_by_orientation, Orientation2::ALL.map(upright));
        let roughness: usize = sea.marked_rows().map(|row| row.matches('#').count()).sum();
        assert_eq!(roughness as u64, made.part2);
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
