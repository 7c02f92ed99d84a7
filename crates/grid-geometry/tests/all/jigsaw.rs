//! The jigsaw against a plain backtracker, and its fits against the tiles' own cells.

use std::sync::atomic::{AtomicU64, Ordering};

use fastrand::Rng;
use grid_geometry::{
    BitGrid, Direction, Grid, Group, Jigsaw, JigsawError, Marking, Orientation2, PlacedTile,
    Point2, Symmetry,
};

fn any_group(rng: &mut Rng) -> Group {
    let generators = (0..rng.usize(..3)).map(|_| Orientation2::ALL[rng.usize(..8)]);
    Some(Group::generated_by(generators)).filter(|_| rng.u8(..3) > 0).unwrap_or(Group::Full)
}

/// Tiles that overlap by a cell on one sheet, turned by the group and shuffled.
fn cut(sheet: &Grid<u8>, side: i32, group: Group, rng: &mut Rng) -> Vec<Grid<u8>> {
    let windows =
        sheet.windows(Point2::splat(side)).filter(|(at, _)| *at % (side - 1) == Point2::ZERO);
    let turns = Vec::from_iter(group.orientations());
    let mut tiles = Vec::from_iter(
        windows.map(|(_, tile)| tile.oriented(*rng.choice(&turns).unwrap()).to_grid()),
    );
    rng.shuffle(&mut tiles);
    tiles
}

/// What the tiles of a fit show, which must agree wherever they touch.
fn picture(tiles: &[Grid<u8>], fit: &Grid<PlacedTile>) -> Grid<u8> {
    let turned = fit.map(|placed| tiles[placed.tile].oriented(placed.orientation));
    for (place, tile) in &turned {
        for axis in 0..2 {
            let next = turned.get(place + Point2::unit(axis));
            assert!(
                next.is_none_or(
                    |next| next.slice(axis, 0) == tile.slice(axis, tile.size()[axis] - 1)
                )
            );
        }
    }
    Grid::from_tiles(&turned).unwrap()
}

/// A tile's index and its orientation.
type Laid = (usize, Orientation2);

/// In a card's cells, 0 is the rim's label, heads are odd, a tail is one more than its head, and
/// labels from this on are plain.
const PLAIN: u8 = 100;

fn partner(label: u8) -> u8 {
    match label {
        0 | PLAIN.. => label,
        _ => ((label - 1) ^ 1) + 1,
    }
}

/// A puzzle that knows nothing of edges as numbers: it turns whole tiles, and compares their cells.
#[derive(Debug)]
struct Plain {
    /// Pictures, or else cards of 3 x 3 with a label in the middle of each side.
    tiles: Vec<Grid<u8>>,
    are_cards: bool,
    group: Group,
    size: Option<Point2>,
    pins: Vec<(Point2, Laid)>,
}

/// A turned tile, and the cells along its top, right, bottom and left, from the top or the left.
type Turned = (Laid, [Vec<u8>; 4]);

impl Plain {
    fn jigsaw(&self) -> Jigsaw {
        let marking = |label: u8| match label {
            0 => Marking::Rim,
            PLAIN.. => Marking::Plain(label),
            _ if label % 2 == 1 => Marking::Head(label),
            _ => Marking::Tail(label - 1),
        };
        let markings = |card: &Grid<u8>| Direction::ALL.map(|to| marking(card[Point2::ONE + to]));
        let jigsaw = match self.are_cards {
            true => Jigsaw::from_markings(self.tiles.iter().map(markings)),
            false => Jigsaw::from_grids(&self.tiles),
        };
        let jigsaw = self.size.into_iter().fold(jigsaw.unwrap().group(self.group), Jigsaw::size);
        self.pins
            .iter()
            .fold(jigsaw, |jigsaw, &(place, (tile, turn))| jigsaw.pin(tile, place, turn))
    }

    /// Every fit of the squarest rectangle in every orientation, or `None` if that takes long.
    fn fits(&self) -> Option<Vec<Grid<Laid>>> {
        let turned = |(tile, turn): Laid| {
            let cells = self.tiles[tile].oriented(turn);
            let last = cells.size().x() - 1;
            let lines = [(1, 0), (0, last), (1, last), (0, 0)].map(|(axis, at)| {
                Vec::from_iter(cells.cells().filter(|(p, _)| p[axis] == at).map(|(_, &cell)| cell))
            });
            ((tile, turn), lines)
        };
        let count = self.tiles.len() as i32;
        let turns = |tile| self.group.orientations().map(move |turn| turned((tile, turn)));
        let all = Vec::from_iter((0..self.tiles.len()).flat_map(turns));
        let (mut fits, mut steps_left) = (Vec::new(), 4000);
        for rows in (1..=count.isqrt()).rev().filter(|rows| count % rows == 0) {
            let mut sizes = vec![Point2::new(count / rows, rows), Point2::new(rows, count / rows)];
            sizes.dedup();
            for size in sizes.into_iter().filter(|&size| self.size.is_none_or(|it| it == size)) {
                self.fill(&all, size, &mut Vec::new(), &mut fits, &mut steps_left)?;
            }
            fits.retain(|fit| self.pins.iter().all(|(place, laid)| fit.get(*place) == Some(laid)));
            if !fits.is_empty() {
                break;
            }
        }
        Some(fits)
    }

    fn fill<'a>(
        &self,
        all: &'a [Turned],
        size: Point2,
        board: &mut Vec<&'a Turned>,
        fits: &mut Vec<Grid<Laid>>,
        steps_left: &mut u32,
    ) -> Option<()> {
        *steps_left = steps_left.checked_sub(1)?;
        let (at, [columns, rows]) = (board.len(), size.0.map(|side| side as usize));
        if at == self.tiles.len() {
            fits.extend(Grid::from_size_vec(size, board.iter().map(|it| it.0).collect()));
            return Some(());
        }
        let has_rim = self.are_cards && self.tiles.iter().any(|card| card.as_slice().contains(&0));
        let (x, y) = (at % columns, at / columns);
        let is_outer = [y == 0, x + 1 == columns, y + 1 == rows, x == 0];
        let meet = |a: &[u8], b: &[u8]| if self.are_cards { a[1] == partner(b[1]) } else { a == b };
        for next @ ((tile, _), lines) in all {
            if (x == 0 || meet(&board[at - 1].1[1], &lines[3]))
                && (y == 0 || meet(&board[at - columns].1[2], &lines[0]))
                && (0..4).all(|side| !has_rim || !is_outer[side] || lines[side][1] == 0)
                && board.iter().all(|((other, _), _)| other != tile)
            {
                board.push(next);
                self.fill(all, size, board, fits, steps_left)?;
                board.pop();
            }
        }
        Some(())
    }

    /// Checks that the jigsaw gives each fit once, and each that looks different once. Returns how
    /// many of those there are.
    fn check(&self) -> Option<[usize; 2]> {
        self.check_against(&self.jigsaw())
    }

    fn check_against(&self, jigsaw: &Jigsaw) -> Option<[usize; 2]> {
        let mut all = self.fits()?;
        all.sort();
        let cells = |(tile, turn): Laid| self.tiles[tile].oriented(turn);
        let by_tile = |laid: Laid| 8 * laid.0 + laid.1.index();
        let poses = (0..self.tiles.len()).flat_map(|tile| Orientation2::ALL.map(|it| (tile, it)));
        let poses = Vec::from_iter(poses.map(cells));
        let first_alike = |pose| poses.iter().position(|other| other == pose).unwrap();
        let looks = Vec::from_iter(poses.iter().map(first_alike));
        let by_look = |laid: Laid| looks[by_tile(laid)];

        let compare = |fits: grid_geometry::Fits<'_>, number: &dyn Fn(Laid) -> usize| {
            let least = |fit: &Grid<Laid>| {
                let turned = |turn| fit.oriented(turn).map(|it| number((it.0, it.1.then(turn))));
                self.group.orientations().map(turned).min()
            };
            let fits = fits.map(|fit| fit.unwrap().map(|it| (it.tile, it.orientation)));
            let fits = fits.inspect(|fit| assert!(all.binary_search(fit).is_ok(), "{self:?}"));
            let mut found = Vec::from_iter(fits.map(|fit| least(&fit)));
            let mut expected = Vec::from_iter(all.iter().map(least));
            found.sort();
            expected.sort();
            expected.dedup();
            assert!(found == expected, "{} for {}: {self:?}", found.len(), expected.len());
            found.len()
        };
        let differing = jigsaw.fits_that_differ(|it| by_look((it.tile, it.orientation)));
        let counts = [compare(jigsaw.fits(), &by_tile), compare(differing, &by_look)];
        assert_eq!(jigsaw.count_distinct(3), Ok(counts[1].min(3)), "{self:?}");
        Some(counts)
    }
}

/// Cards for a board of this size, turned by the group and shuffled.
fn cards(size: Point2, labels: &[u8], has_rim: bool, group: Group, rng: &mut Rng) -> Vec<Grid<u8>> {
    let sheet = Grid::from_size_fn(size * 2 + 1, |point| match point.element_sum() % 2 {
        0 => u8::MAX,
        _ if has_rim && (0..2).any(|axis| point[axis] % (2 * size[axis]) == 0) => 0,
        _ => *rng.choice(labels).unwrap(),
    });
    let turns = Vec::from_iter(group.orientations());
    let windows = sheet.windows(Point2::splat(3)).filter(|(at, _)| *at % 2 == Point2::ZERO);
    let mut cards = Vec::from_iter(windows.map(|(_, card)| {
        let mut card = card.to_grid();
        [Point2::X, Point2::Y].into_iter().for_each(|side| card[side] = partner(card[side]));
        card.oriented(*rng.choice(&turns).unwrap()).to_grid()
    }));
    rng.shuffle(&mut cards);
    cards
}

/// A small puzzle of any sort, with any options. Now and then a cell is wrong.
fn any_puzzle(rng: &mut Rng) -> Plain {
    let (group, are_cards) = (any_group(rng), rng.u8(..3) > 0);
    let size = Point2::new(rng.i32(1..5), rng.i32(1..4));
    let mut tiles = if are_cards {
        let labels: [&[u8]; 7] = [
            &[100],
            &[100, 101, 102],
            &[1, 2],
            &[1, 2, 3, 4, 100],
            &[0, 100, 101],
            &[0, 1, 2, 3, 4],
            &[1, 2, 3, 4, 5, 6, 7, 8, 100, 101, 102],
        ];
        cards(size, labels[rng.usize(..7)], rng.u8(..3) > 0, group, rng)
    } else {
        let (side, values) = (rng.i32(2..5), [2, 3, 200][rng.usize(..3)]);
        cut(&Grid::from_size_fn(size * (side - 1) + 1, |_| rng.u8(..values)), side, group, rng)
    };
    if rng.u8(..8) == 0 {
        tiles[0][Point2::X] = 101;
    }
    Plain { tiles, are_cards, group, size: rng.bool().then_some(size), pins: Vec::new() }
}

#[test]
fn each_fit_of_a_plain_backtracker_comes_once_under_any_group_and_options() {
    let rng = &mut Rng::with_seed(1);
    // By whether there are pins, and whether there is no fit, one, or more.
    let mut tally = [[0; 3]; 2];
    for _ in 0..500 {
        let mut puzzle = any_puzzle(rng);
        let Some([_, distinct]) = puzzle.check() else { continue };
        tally[0][distinct.min(2)] += 1;

        // Most pins are taken from a fit, and the rest may be anything.
        let Some(fit) = rng.choice(puzzle.fits().unwrap()) else { continue };
        for _ in 0..rng.usize(1..3) {
            let (place, &laid) = rng.choice(Vec::from_iter(fit.cells())).unwrap();
            let any = (rng.usize(..puzzle.tiles.len()), Orientation2::ALL[rng.usize(..8)]);
            puzzle.pins.push(if rng.u8(..6) > 0 { (place, laid) } else { (place + 1, any) });
        }
        puzzle.check().inspect(|[_, distinct]| tally[1][2.min(*distinct)] += 1);
    }
    assert!(tally.as_flattened().iter().all(|&count| count > 15), "{tally:?}");
}

/// The middle of each side of a card.
const MIDDLES: [Point2; 4] =
    [Point2::new(1, 0), Point2::new(2, 1), Point2::new(1, 2), Point2::new(0, 1)];

/// Cards on which only the edges that touch are alike, besides a marked rim.
fn unique_cards(size: Point2, has_rim: bool, rng: &mut Rng) -> Vec<Grid<u8>> {
    let plain_share = rng.u8(..=2);
    let mut count = 0;
    let sheet = Grid::from_size_fn(size * 2 + 1, |point| {
        if point.element_sum() % 2 == 0 {
            return u8::MAX;
        } else if has_rim && (0..2).any(|axis| point[axis] % (2 * size[axis]) == 0) {
            return 0;
        }
        count += 1;
        if rng.u8(..2) < plain_share { PLAIN + count } else { 2 * count - rng.u8(..2) }
    });
    let mut cards = cut(&sheet, 3, Group::Identity, rng);
    for card in &mut cards {
        for side in [Point2::X, Point2::Y] {
            card[side] = partner(card[side]);
        }
    }
    cards
}

/// Pictures on which only the edges that touch are alike. Some edges read the same both ways.
fn unique_pictures(size: Point2, rng: &mut Rng) -> Vec<Grid<u8>> {
    let symmetric_share = rng.u8(..=2);
    let mut count = 0;
    // The cells between the corners of the tiles all differ, so the corners decide on symmetry.
    let sheet = Grid::from_size_fn(size * 2 + 1, |point| {
        count += 1;
        let is_corner = point % 2 == Point2::ZERO;
        if is_corner && rng.u8(..2) < symmetric_share { 0 } else { count }
    });
    cut(&sheet, 3, Group::Identity, rng)
}

/// A puzzle with unique edges. Its tiles may be turned in ways that its group cannot undo, and its
/// size may be wrong.
fn any_unique_puzzle(rng: &mut Rng) -> Plain {
    let group = any_group(rng);
    let size = Point2::new(rng.i32(1..5), rng.i32(1..4));
    let are_cards = rng.u8(..3) > 0;
    let mut tiles =
        if are_cards { unique_cards(size, rng.bool(), rng) } else { unique_pictures(size, rng) };
    let scrambling = if rng.u8(..5) == 0 { any_group(rng) } else { group };
    let turns = Vec::from_iter(scrambling.orientations());
    for tile in &mut tiles {
        *tile = tile.to_oriented(*rng.choice(&turns).unwrap());
    }
    let sizes = [size, Point2::new(size.y(), size.x()), Point2::new(size.element_product(), 1)];
    let size = if rng.bool() { rng.choice(sizes) } else { None };
    Plain { tiles, are_cards, group, size, pins: Vec::new() }
}

#[test]
fn unique_edges_give_the_plain_fits_and_take_no_step_of_search_unless_there_is_a_choice() {
    let rng = &mut Rng::with_seed(11);
    // By whether there are pins, and whether there is no fit, one, or more.
    let mut tally = [[0; 3]; 2];
    for _ in 0..1000 {
        let mut puzzle = any_unique_puzzle(rng);
        let fit = rng.choice(puzzle.fits().unwrap());
        for pins in 0..3 {
            let [fits, _] = puzzle.check().unwrap();
            tally[pins.min(1)][fits.min(2)] += 1;
            // In a single row of pictures, only the search finds that a pin holds the tiles near it.
            let is_row = fit.as_ref().is_some_and(|fit| fit.size().0.contains(&1));
            let may_search = is_row && !puzzle.are_cards && pins > 0;
            if fits == 1 && puzzle.tiles.len() > 2 && !may_search {
                assert_eq!(puzzle.jigsaw().fits().work_limit(0).try_count(), Ok(1), "{puzzle:?}");
            }

            let Some(fit) = &fit else { break };
            let (place, &(tile, turn)) = rng.choice(Vec::from_iter(fit.cells())).unwrap();
            puzzle.pins.push(match rng.u8(..8) {
                0 => (place + Point2::X, (tile, turn)),
                1 => (place, (tile, Orientation2::ALL[rng.usize(..8)])),
                _ => (place, (tile, turn)),
            });
        }
    }
    assert!(tally.as_flattened().iter().all(|&count| count > 50), "{tally:?}");
}

#[test]
fn edges_that_are_nearly_unique_give_the_plain_fits() {
    let rng = &mut Rng::with_seed(12);
    let mut tally = [0; 3];
    for _ in 0..1000 {
        let mut puzzle = any_unique_puzzle(rng);
        // Swapping two edges keeps the number of different ones, and copying one may not.
        let [(a, a_side), (b, b_side)] =
            [0; 2].map(|_| (rng.usize(..puzzle.tiles.len()), MIDDLES[rng.usize(..4)]));
        let replaced = puzzle.tiles[a][a_side];
        puzzle.tiles[a][a_side] = puzzle.tiles[b][b_side];
        if rng.bool() {
            puzzle.tiles[b][b_side] = replaced;
        }
        if let Some([fits, _]) = puzzle.check() {
            tally[fits.min(2)] += 1;
        }
    }
    assert!(tally.iter().all(|&count| count > 30), "{tally:?}");
}

#[test]
fn a_row_whose_tiles_look_the_same_in_a_mirror_takes_no_step_of_search() {
    let end_or_seam = |x: i32| if x % 6 == 0 { Marking::Rim } else { Marking::Plain(x) };
    let tiles = (0..6).map(|x| [Marking::Rim, end_or_seam(x + 1), Marking::Rim, end_or_seam(x)]);
    let jigsaw = Jigsaw::from_markings(tiles).unwrap().group(Group::Full);
    assert_eq!(jigsaw.fits_that_differ(|_| ()).work_limit(0).try_count(), Ok(1));
    // Each tile lies in two ways, and mirroring them all makes no new fit.
    assert_eq!(jigsaw.fits().try_count(), Ok(32));
}

/// A small board with a rim and several fits.
fn any_rimmed_puzzle(rng: &mut Rng) -> Plain {
    let group = any_group(rng);
    let size = Point2::new(rng.i32(3..5), rng.i32(2..4));
    let labels = [&[100, 101][..], &[100, 101, 102], &[1, 2, 100], &[0, 100, 101]][rng.usize(..4)];
    let tiles = cards(size, labels, true, group, rng);
    Plain { tiles, are_cards: true, group, size: rng.bool().then_some(size), pins: Vec::new() }
}

#[test]
fn a_fit_that_a_scout_finds_is_true_and_comes_once() {
    let rng = &mut Rng::with_seed(9);
    let mut found_by_scouts = 0;
    for _ in 0..200 {
        let puzzle = any_rimmed_puzzle(rng);
        // Scouts this short set out long before the search itself has a fit.
        let jigsaw = puzzle.jigsaw().steps_per_scout(Some(rng.u64(1..4)));
        let without_scouts = puzzle.jigsaw().steps_per_scout(None);
        if puzzle.check_against(&jigsaw).is_some() {
            found_by_scouts += u32::from(jigsaw.fits().next() != without_scouts.fits().next());
        }
    }
    assert!(found_by_scouts >= 15, "{found_by_scouts}");
}

#[test]
fn every_order_of_filling_finds_the_same_fits() {
    let rng = &mut Rng::with_seed(10);
    let mut checked = 0;
    for _ in 0..40 {
        let puzzle = any_rimmed_puzzle(rng);
        // By rows and by the rim first, each running either way, and outwards.
        for order in 0..5 {
            let counts = puzzle.check_against(&puzzle.jigsaw().fixed_order(order));
            checked += u32::from(counts.is_some_and(|[fits, _]| fits > 1));
        }
    }
    assert!(checked >= 50, "{checked}");
}

#[test]
fn fits_come_once_when_there_are_too_many_to_remember() {
    let (rng, mut crowded) = (&mut Rng::with_seed(5), 0);
    for case in 0..60 {
        let group = [Group::Identity, Group::generated_by([Orientation2::ROTATE_180])][case % 2];
        let labels = [&[100, 101][..], &[0, 0, 100]][case % 3 / 2];
        let size = Point2::new(rng.i32(5..8), 1);
        let tiles = cards(size, labels, false, group, rng);
        let puzzle = Plain { tiles, are_cards: true, group, size: Some(size), pins: Vec::new() };
        crowded += u32::from(puzzle.check().is_some_and(|[fits, _]| fits > 256));
    }
    assert!(crowded >= 3, "{crowded}");
}

#[test]
fn boards_of_more_than_64_places_agree_too() {
    let (rng, labels) = (&mut Rng::with_seed(6), Vec::from_iter((1..=98).chain(PLAIN..u8::MAX)));
    for (size, group) in
        [([9, 9], Group::Rotations), ([6, 12], Group::Full), ([5, 13], Group::Flips)]
    {
        let tiles = cards(size.into(), &labels, true, group, rng);
        let puzzle = Plain { tiles, are_cards: true, group, size: Some(size.into()), pins: vec![] };
        assert!(puzzle.check().unwrap()[1] > 0);
    }
}

#[test]
fn large_boards_with_a_rim_are_solved_whether_their_tiles_are_all_alike_or_all_different() {
    for (side, are_alike) in [(14, true), (45, false)] {
        // Two seams share a label, since unique edges would need no search.
        let label =
            |seam: Point2| if seam == Point2::new(5, 8) { Point2::new(21, 30) } else { seam };
        let marking = |seam: Point2| match seam.0.map(|at| at % (2 * side)) {
            [0, _] | [_, 0] => Marking::Rim,
            _ => Marking::Plain(if are_alike { Point2::ZERO } else { label(seam) }),
        };
        let tile = |place: Point2| Direction::ALL.map(|to| marking(place * 2 + 1 + to));
        let tiles = Grid::from_size_fn(Point2::splat(side), tile).into_vec();
        let jigsaw = Jigsaw::from_markings(tiles).unwrap();
        assert_eq!(jigsaw.count_distinct(2), Ok(1));
        let pinned = jigsaw.pin(side as usize + 1, Point2::ONE, Orientation2::IDENTITY);
        assert_eq!(pinned.count_distinct(2), Ok(1));
    }
}

#[test]
fn a_first_fit_among_countless_comes_soon() {
    let (rng, size, group) = (&mut Rng::with_seed(8), Point2::new(10, 6), Group::Rotations);
    for _ in 0..8 {
        let tiles = cards(size, &[100, 100, 100, 101, 101, 101, 102], true, group, rng);
        let puzzle = Plain { tiles, are_cards: true, group, size: None, pins: vec![] };
        let jigsaw = puzzle.jigsaw();
        let fit = jigsaw.fits_that_differ(|_| ()).work_limit(1 << 25).next().unwrap().unwrap();

        let mut used = Vec::from_iter(fit.as_slice().iter().map(|placed| placed.tile));
        used.sort_unstable();
        assert!(used.into_iter().eq(0..puzzle.tiles.len()));
        let cards = fit.map(|placed| puzzle.tiles[placed.tile].oriented(placed.orientation));
        for (place, card) in &cards {
            for side in Direction::ALL {
                let facing = cards.get(place + side).map(|it| it[Point2::ONE + side.opposite()]);
                assert_eq!(card[Point2::ONE + side], facing.unwrap_or(0));
            }
        }
    }
}

/// MacMahon's squares are the 24 ways to colour a square's sides with three colours.
#[test]
fn macmahons_squares_fit_with_the_rims_colour_inside_too() {
    let colors = [Marking::Rim, Marking::Plain(1), Marking::Plain(2)];
    let is_least_turn =
        |n: &usize| (1..4).map(|k| 3_usize.pow(k)).all(|p| n % p * 81 / p + n / p >= *n);
    let tiles = (0..81).filter(is_least_turn).map(|n| [27, 9, 3, 1].map(|p| colors[n / p % 3]));
    let jigsaw = Jigsaw::from_markings(tiles).unwrap();
    let fit = jigsaw.fits_that_differ(|_| ()).next().unwrap().unwrap();
    assert_eq!(fit.size(), Point2::new(6, 4));
}

#[test]
fn cards_are_not_mirrored_unless_that_is_asked_for() {
    use Marking::{Head, Rim, Tail};
    let corner = |first, second| [Rim, Rim, Head(first), Tail(second)];
    let mirrored = [Rim, Rim, Tail(0), Head(3)];
    let jigsaw =
        Jigsaw::from_markings([corner(0, 1), corner(1, 2), corner(2, 3), mirrored]).unwrap();
    assert_eq!(jigsaw.count_distinct(9), Ok(0));
    assert_eq!(jigsaw.group(Group::Full).count_distinct(9), Ok(1));
}

#[test]
fn a_search_gives_up_only_at_its_limit_and_goes_on_under_a_higher_one() {
    let rng = &mut Rng::with_seed(7);
    for has_rim in [false, true] {
        let (size, group) = (Point2::splat(5), Group::Rotations);
        let labels =
            if has_rim { &[100, 101, 102, 103][..] } else { &[1, 2, 3, 4, 5, 6, 7, 8, 100] };
        let tiles = cards(size, labels, has_rim, group, rng);
        let jigsaw = Plain { tiles, are_cards: true, group, size: None, pins: vec![] }.jigsaw();
        let (mut fits, mut limit) = (jigsaw.fits(), 0);
        let first = loop {
            limit += 50;
            fits = fits.work_limit(limit);
            match fits.next().unwrap() {
                Ok(fit) => break fit,
                Err(undecided) => assert_eq!((undecided.size, fits.next()), (size, None)),
            }
        };
        assert!(limit > 50);
        assert_eq!(jigsaw.fits().work_limit(limit).next(), Some(Ok(first)));
    }
}

#[test]
fn large_sheets_come_back_however_the_tiles_are_given() {
    let rng = &mut Rng::with_seed(2);
    for (size, side) in [([9, 5], 14), ([21, 21], 10), ([3, 30], 11), ([40, 1], 30), ([7, 6], 32)] {
        for group in [Group::Full, Group::Rotations, Group::Flips, Group::Identity] {
            let sheet = Grid::from_size_fn(Point2::from(size) * (side - 1) + 1, |_| rng.u8(..2));
            let tiles = cut(&sheet, side, group, rng);
            let whole = sheet
                .windows(Point2::splat(side))
                .filter(|(at, _)| *at % (side - 1) == Point2::ZERO);
            let whole = Grid::from_size_vec(size.into(), whole.map(|it| it.1).collect()).unwrap();
            let expected = Grid::from_tiles(&whole).unwrap().canonical(group);

            let bits = Vec::from_iter(
                tiles.iter().map(|tile| BitGrid::from(&tile.map(|&cell| cell == 1))),
            );
            let numbers = Vec::from_iter(
                bits.iter().map(|tile| tile.edges().map(|edge| edge.to_u64().unwrap() as u32)),
            );
            for jigsaw in
                [Jigsaw::from_bit_grids(&bits), Jigsaw::from_edge_numbers(side as usize, &numbers)]
            {
                let jigsaw = jigsaw.unwrap().group(group);
                assert!(
                    jigsaw
                        .fits()
                        .any(|fit| picture(&tiles, &fit.unwrap()).canonical(group) == expected)
                );
            }
        }
    }
}

#[test]
fn labels_touch_their_equals_and_alike_tiles_are_not_tried_in_every_order() {
    let jigsaw =
        Jigsaw::from_labels([["sky", "sea", "sky", "sea"]; 900]).unwrap().group(Group::Identity);
    assert_eq!(jigsaw.fits_that_differ(|_| ()).alike_tiles(), [Vec::from_iter(0..900)]);
    assert_eq!(jigsaw.count_distinct(2), Ok(1));

    let reported = AtomicU64::new(0);
    let listener = |steps, _| reported.store(steps, Ordering::Relaxed);
    let last = jigsaw.fits().work_limit(5_000_000).on_progress(&listener).last().unwrap();
    assert_eq!(last.unwrap_err().size, Point2::splat(30));
    assert!((4_000_000..=5_000_000).contains(&reported.into_inner()));
}

#[test]
fn the_best_partial_fit_shows_the_gap_of_a_missing_tile() {
    let rng = &mut Rng::with_seed(3);
    for group in [Group::Full, Group::Rotations, Group::Identity] {
        let mut tiles = cut(&Grid::from_fn(73, 73, |_| rng.u8(..2)), 10, group, rng);
        tiles.pop();
        let jigsaw = Jigsaw::from_grids(&tiles).unwrap().group(group);
        let mut fits = jigsaw.fits();
        assert!(fits.by_ref().all(|fit| fit.is_err()));
        let partial = fits.best_partial();
        assert_eq!(
            (partial.size, partial.placed.len(), partial.missing()),
            (Point2::splat(8), 63, 1)
        );
        assert!(
            partial.is_convincing()
                && partial.placed.iter().all(|(_, it)| group.contains(it.orientation))
        );
    }
}

#[test]
fn a_small_puzzle_of_labels_shows_its_gap_too() {
    for (side, lost) in [(3, 0), (4, 5), (5, 1)] {
        let labels = |n| [n, 100 + n + n / side + 1, n + side, 100 + n + n / side];
        let jigsaw =
            Jigsaw::from_labels((0..side * side).filter(|&n| n != lost).map(labels)).unwrap();
        let partial = jigsaw.fits().best_partial();
        assert_eq!((partial.missing(), partial.size), (1, Point2::splat(side)), "{side}, {lost}");
    }
}

#[test]
fn a_sound_oblong_is_never_blamed_for_the_squarer_rectangles_that_take_long() {
    let rng = &mut Rng::with_seed(4);
    let tiles = cut(&Grid::from_fn(6 * 24 + 1, 6 * 12 + 1, |_| rng.u8(..2)), 7, Group::Full, rng);
    let jigsaw = Jigsaw::from_grids(&tiles).unwrap();
    assert_eq!(
        jigsaw.fits().work_limit(1 << 24).next().unwrap().unwrap().size(),
        Point2::new(24, 12)
    );
}

#[test]
fn tiles_of_the_wrong_size_are_refused_and_none_have_no_fit() {
    let is_second = |result| matches!(result, Err(JigsawError::WrongSize { tile: 1, .. }));
    assert!(is_second(Jigsaw::from_bit_grids(&[BitGrid::new(3, 3), BitGrid::new(3, 4)])));
    assert!(is_second(Jigsaw::from_grids(&[Grid::filled(2, 2, 0), Grid::filled(3, 3, 0)])));
    assert!(is_second(Jigsaw::from_edge_numbers(3, &[[7; 4], [0, 8, 0, 0]])));
    let none = Jigsaw::from_labels::<Direction>([]).unwrap();
    assert_eq!((none.fits().count(), none.fits().best_partial().placed.len()), (0, 0));
}

#[test]
fn reaching_the_limit_is_not_counted_as_a_fit() {
    let jigsaw =
        Jigsaw::from_labels([[0, 1, 0, 2], [0, 1, 0, 2], [1, 0, 2, 0], [1, 1, 2, 2]]).unwrap();
    let mut fits = jigsaw.fits().work_limit(0);
    assert!(fits.next().unwrap().is_err() && fits.try_count().is_err());
    assert_eq!(jigsaw.fits().try_count(), Ok(jigsaw.fits().map(Result::unwrap).count()));
}
