//! `Packing`, compared with a plain backtracker and published counts.

use std::collections::{BTreeSet, HashSet};
use std::sync::Mutex;

use fastrand::Rng;
use grid_geometry::{
    Bounds, Group, Orientation, Packing, PackingError, Point, Point2, Point3, Shape, Shape2,
    Shape3, Solution, Solutions, Symmetry,
};

use crate::sets::sorted;

/// How a solution cuts the board: the cells of each piece.
type Cut = BTreeSet<Vec<Point3>>;

type Solutions3 = Solutions<'static, i32, 3>;

/// Flat puzzles are stated in space too, so that all of this is compiled once.
#[derive(Debug)]
struct Puzzle {
    board: Vec<Point3>,
    pieces: Vec<Shape3>,
    group: Group,
    gaps: bool,
    spare: bool,
}

impl Puzzle {
    fn packing(&self) -> Packing<i32, 3> {
        let packing = Packing::new(self.board.iter().copied(), &self.pieces, self.group);
        packing.allow_gaps(self.gaps).allow_spare_pieces(self.spare)
    }

    /// Returns every cut, found by a plain backtracker.
    fn plain_cuts(&self) -> BTreeSet<Cut> {
        let images =
            |piece: &Shape3| self.group.orientations().map(|turn| piece.oriented(turn)).collect();
        let mut unused: Vec<BTreeSet<Shape3>> = self.pieces.iter().map(images).collect();
        let mut cuts = BTreeSet::new();
        self.fill(&self.board.iter().copied().collect(), &mut unused, &mut Cut::new(), &mut cuts);
        cuts
    }

    /// Tries every way to cover the first open cell, or to leave it empty. `unused` holds the
    /// orientations of each piece that is not laid.
    fn fill(
        &self,
        open: &BTreeSet<Point3>,
        unused: &mut Vec<BTreeSet<Shape3>>,
        cut: &mut Cut,
        cuts: &mut BTreeSet<Cut>,
    ) {
        if open.is_empty() || unused.is_empty() {
            if (self.spare || unused.is_empty()) && (self.gaps || open.is_empty()) {
                cuts.insert(cut.clone());
            }
            return;
        }
        let first = *open.first().unwrap();
        for index in 0..unused.len() {
            if unused[..index].contains(&unused[index]) {
                continue;
            }
            let images = unused.remove(index);
            for image in &images {
                let cells = Vec::from_iter(image.iter().map(|p| p - image.points()[0] + first));
                if cells.iter().all(|cell| open.contains(cell)) {
                    cut.insert(cells.clone());
                    self.fill(&(open - &cells.iter().copied().collect()), unused, cut, cuts);
                    cut.remove(&cells);
                }
            }
            unused.insert(index, images);
        }
        if self.gaps {
            self.fill(&open.iter().copied().skip(1).collect(), unused, cut, cuts);
        }
    }

    /// Checks that a solution is made of the pieces in the way that it says, and returns its cut.
    fn cut(&self, solution: Result<Solution<i32, 3>, PackingError>) -> Cut {
        let solution = solution.unwrap();
        let mut cells = solution.gaps().to_vec();
        for placed in solution.pieces() {
            let turned = self.pieces[placed.piece].oriented(placed.orientation);
            assert!(turned.iter().map(|point| point + placed.position).eq(placed.cells.clone()));
            assert!(self.group.contains(placed.orientation));
            cells.extend(&placed.cells);
        }
        assert!(solution.pieces().is_sorted_by(|a, b| a.piece < b.piece));
        assert!(solution.gaps().is_sorted());
        assert_eq!(sorted(cells), sorted(self.board.clone()));
        solution.pieces().iter().map(|placed| placed.cells.clone()).collect()
    }

    /// Compares lists and counts, of all and of distinct solutions, with the plain cuts. Returns
    /// the number of those.
    fn check(&self, same_under: Group) -> usize {
        self.check_with(same_under, &|solutions| solutions)
    }

    /// The same, with each search changed by `configure` before it starts.
    fn check_with(&self, same_under: Group, configure: &dyn Fn(Solutions3) -> Solutions3) -> usize {
        let expected = Vec::from_iter(self.plain_cuts());
        let packing = self.packing();
        if let Err(PackingError::AreasDiffer { .. }) = packing.solutions().try_count() {
            assert_eq!(expected.len(), 0, "{self:?}");
            return 0;
        }
        let found = configure(packing.solutions()).map(|solution| self.cut(solution));
        assert_eq!(sorted(found), expected, "{self:?}");
        assert_eq!(packing.solutions().count(), expected.len(), "{self:?}");
        assert_eq!(list_some_and_count(configure(packing.solutions())), expected.len(), "{self:?}");

        let bounds = Bounds::from_points(self.board.iter().copied());
        let symmetries = Shape::new(self.board.clone()).symmetries(same_under);
        let least_image = |cut: &Cut| {
            let image = |&turn: &Orientation<3>| {
                let turned = |&cell| turn.apply_to_cell(cell - bounds.min(), bounds.size());
                Cut::from_iter(cut.iter().map(|cells| sorted(cells.iter().map(turned))))
            };
            symmetries.iter().map(image).min()
        };
        let distinct = Vec::from_iter(BTreeSet::from_iter(expected.iter().map(least_image)));
        let search = || configure(packing.distinct_solutions(same_under));
        let found = search().map(|solution| least_image(&self.cut(solution)));
        assert_eq!(sorted(found), distinct, "{self:?} under {same_under:?}");
        assert_eq!(list_some_and_count(search()), distinct.len(), "{self:?} under {same_under:?}");
        expected.len()
    }

    /// Checks the puzzle with a scout going first, and returns whether that changed the first
    /// solution.
    fn check_with_scouts(&self, same_under: Group, steps_per_scout: u64) -> bool {
        self.check_with(same_under, &|solutions| solutions.scout_first(steps_per_scout));
        let search = || self.packing().distinct_solutions(same_under);
        search().scout_first(steps_per_scout).next() != search().next()
    }
}

/// Takes two solutions and counts the rest. Returns the total.
fn list_some_and_count(mut solutions: Solutions3) -> usize {
    let listed = solutions.by_ref().take(2).flatten().count();
    listed + solutions.count()
}

fn any_group(rng: &mut Rng) -> Group {
    let mirror = Group::generated_by([Orientation::<3>::mirror(0)]);
    let groups = [Group::Identity, Group::Rotations, Group::Full, Group::Flips, mirror];
    rng.choice([&groups[..], &[Group::turns_about(2)]].concat()).unwrap()
}

/// Returns a box away from the origin. It may have holes, in pairs on opposite sides of its centre.
fn any_board(rng: &mut Rng, size: [i32; 3]) -> Vec<Point3> {
    let bounds = Bounds::from_min_size(Point3::from_fn(|_| rng.i32(-9..9)), size.into());
    let mut board = Vec::from_iter(bounds.points());
    for _ in 0..rng.usize(..3) {
        let hole = board[rng.usize(..board.len())];
        board.retain(|&cell| cell != hole && cell != bounds.min() + bounds.max() - hole);
    }
    board
}

/// Cuts the board into pieces of up to `max_cells` cells, and turns each by `group`.
fn cut_up(rng: &mut Rng, board: &[Point3], max_cells: usize, group: Group) -> Vec<Shape3> {
    let mut open = BTreeSet::from_iter(board.iter().copied());
    let mut pieces = Vec::new();
    while let Some(first) = open.pop_first() {
        let mut cells = vec![first];
        for _ in 1..rng.usize(max_cells - 1..=max_cells) {
            let around = cells.iter().flat_map(|cell| cell.orthogonal_neighbors());
            let next = rng.choice(Vec::from_iter(around.filter(|cell| open.contains(cell))));
            if let Some(cell) = next {
                open.remove(&cell);
                cells.push(cell);
            }
        }
        pieces.push(Shape::new(cells).oriented(rng.choice(group.orientations()).unwrap()));
    }
    pieces
}

/// A puzzle that fits in one table. The bits of `case` decide its options.
fn small_puzzle(rng: &mut Rng, case: usize) -> Puzzle {
    let (gaps, spare) = (case & 1 != 0, case & 2 != 0);
    let group = any_group(rng);
    let size = rng.choice([[3, 3, 1], [2, 2, 2], [4, 4, 1], [2, 3, 2], [1, 3, 5]]).unwrap();
    let board = any_board(rng, size);
    let mut pieces = cut_up(rng, &board, 3 + case / 4 % 2, group);
    if spare {
        pieces.push(pieces[0].oriented(rng.choice(Orientation::all()).unwrap()));
    }
    if gaps {
        pieces.truncate(rng.usize(1..=3));
    }
    if rng.u8(..4) == 0 {
        pieces[0] = pieces[0].oriented(Orientation::mirror(0));
    }
    Puzzle { board, pieces, group, gaps, spare }
}

#[test]
fn small_puzzles_agree_with_a_plain_backtracker_under_every_option() {
    let rng = &mut Rng::with_seed(1);
    let mut solvable = 0;
    for case in 0..240 {
        let puzzle = small_puzzle(rng, case);
        let same_under = if rng.bool() { Group::Full } else { any_group(rng) };
        solvable += usize::from(puzzle.check(same_under) > 0);
    }
    assert!(solvable > 200, "{solvable}");
}

#[test]
fn a_solution_that_a_scout_finds_is_valid_and_comes_once() {
    let rng = &mut Rng::with_seed(4);
    let mut changed_by_scouts = 0;
    for case in 0..60 {
        let puzzle = small_puzzle(rng, case);
        let same_under = if rng.bool() { Group::Full } else { any_group(rng) };
        changed_by_scouts += u32::from(puzzle.check_with_scouts(same_under, rng.u64(50..400)));
    }
    assert!(changed_by_scouts >= 15, "{changed_by_scouts}");
}

#[test]
fn scouts_that_choose_their_own_order_agree_with_a_plain_backtracker() {
    // These boards have too many cells for a table, whose order is fixed.
    let rng = &mut Rng::with_seed(5);
    let mut puzzles = Vec::from_iter((0..8).map(|case| enlarged_puzzle(rng, case)));
    for _ in 0..2 {
        let group = Group::turns_about(2);
        let board = any_board(rng, [15, 9, 1]);
        let mut pieces = cut_up(rng, &board, board.len() / 4, group);
        pieces.truncate(2);
        puzzles.push(Puzzle { board, pieces, group, gaps: true, spare: false });
    }
    let mut changed_by_scouts = 0;
    for puzzle in puzzles {
        changed_by_scouts += u32::from(puzzle.check_with_scouts(Group::Full, rng.u64(500..5000)));
    }
    assert!(changed_by_scouts >= 3, "{changed_by_scouts}");
}

/// The 35 hexominoes in a strip of 45 x 5 cells, with a hole at every third cell of its middle row.
fn hexominoes_in_a_strip() -> Puzzle {
    let mut pieces = BTreeSet::from([solid([1; 3])]);
    for _ in 1..6 {
        let mut larger = BTreeSet::new();
        for piece in &pieces {
            for cell in piece.adjacent_points() {
                let grown = piece.with(cell);
                if grown.size().0.contains(&1) {
                    larger.insert(grown.canonical(Group::Rotations));
                }
            }
        }
        pieces = larger;
    }
    assert_eq!(pieces.len(), 35);
    let mut board = solid([45, 5, 1]).points().to_vec();
    board.retain(|cell| cell[1] != 2 || cell[0] % 3 != 1);
    let pieces = Vec::from_iter(pieces);
    Puzzle { board, pieces, group: Group::Rotations, gaps: false, spare: false }
}

#[test]
fn scouts_pack_the_hexominoes_in_the_same_way_wherever_a_limit_pauses_them() {
    // Scouts that do not learn which pieces are easy need far more steps than this.
    const LIMIT: u64 = 4_000_000;
    const STEPS_PER_PAUSE: usize = 9973;
    let puzzle = hexominoes_in_a_strip();
    let search = || puzzle.packing().distinct_solutions(Group::Full);
    let expected = puzzle.cut(search().work_limit(LIMIT).next().unwrap());

    let mut paused = search();
    for limit in (0..LIMIT).step_by(STEPS_PER_PAUSE) {
        paused = paused.work_limit(limit);
        let next = paused.next().unwrap();
        if next.is_ok() {
            assert_eq!(puzzle.cut(next), expected);
            return;
        }
    }
    panic!("the paused search found nothing");
}

#[test]
fn boards_of_more_than_64_cells_agree_with_a_plain_backtracker() {
    let rng = &mut Rng::with_seed(2);
    for case in 0..12 {
        let (gaps, spare) = (case & 1 != 0, case & 2 != 0);
        let group = any_group(rng);
        let size = [[12, 6, 1], [18, 2, 2], [15, 9, 1]][case / 4];
        let board = any_board(rng, size);
        let mut pieces = cut_up(rng, &board, board.len() / 4, group);
        if gaps {
            pieces.truncate(2);
        } else if spare {
            pieces.push(pieces[0].clone());
        }
        assert!(Puzzle { board, pieces, group, gaps, spare }.check(Group::Full) > 0);
    }
}

/// A puzzle of hundreds of cells, which has few solutions. `case` is below 8, and decides its
/// options.
fn enlarged_puzzle(rng: &mut Rng, case: usize) -> Puzzle {
    let spare = case & 1 != 0;
    let group = any_group(rng);
    let board = any_board(rng, [[4, 3, 1], [3, 2, 2]][case / 4]);
    let pieces = cut_up(rng, &board, 3, group);
    let mut pieces =
        Vec::from_iter(pieces.iter().map(|piece| Shape::new(enlarged(piece.points()))));
    if spare {
        pieces.push(pieces[0].clone());
    }
    Puzzle { board: enlarged(&board), pieces, group, gaps: false, spare }
}

#[test]
fn equal_pieces_on_boards_of_hundreds_of_cells_agree_with_a_plain_backtracker() {
    let rng = &mut Rng::with_seed(3);
    for case in 0..8 {
        assert!(enlarged_puzzle(rng, case).check(Group::Full) > 0);
    }
}

#[test]
fn a_mirror_image_counts_as_the_same_only_if_its_pieces_are_available() {
    let left = Shape::new([[0, 0, 0], [1, 0, 0], [1, 1, 0], [1, 1, 1]].map(Point3::from));
    let right = left.oriented(Orientation::mirror(0));
    let slab = solid([2, 2, 1]);
    for (lefts, rights) in [(2, 0), (2, 1), (2, 2), (3, 2)] {
        let pieces =
            [vec![left.clone(); lefts], vec![right.clone(); rights], vec![slab.clone(); 3]]
                .concat();
        let board = solid([2, 2, 3]).points().to_vec();
        let puzzle = Puzzle { board, pieces, group: Group::Rotations, gaps: false, spare: true };
        assert!(puzzle.check(Group::Full) > 3);
    }
}

/// Replaces each cell by a block of 3 x 3 x 3.
fn enlarged(cells: &[Point3]) -> Vec<Point3> {
    let block = &solid([3; 3]);
    cells.iter().flat_map(|&cell| block.iter().map(move |part| cell * 3 + part)).collect()
}

fn solid(size: [i32; 3]) -> Shape3 {
    Shape::solid(size.into())
}

fn dominoes(width: i32, height: i32) -> Packing<i32, 3> {
    let pieces = vec![solid([2, 1, 1]); (width * height / 2) as usize];
    Packing::new(solid([width, height, 1]), &pieces, Group::Rotations)
}

#[test]
fn domino_tilings_are_those_of_oeis_a004003_and_a099390_on_every_vector_path() {
    test_support::on_each_vector_path(|| {
        assert_eq!(dominoes(6, 6).solutions().try_count(), Ok(6728));
        assert_eq!(dominoes(8, 3).solutions().try_count(), Ok(153));
    });
}

#[test]
fn a_board_of_thousands_of_cells_is_searched_as_well() {
    // Few of these are the least of their images, and a list must not wait for those that are.
    let first = dominoes(40, 40).distinct_solutions(Group::Full).work_limit(1 << 20).take(20);
    assert_eq!(Vec::from_iter(first.map(|solution| solution.unwrap().pieces().len())), [800; 20]);

    // The gap is before, between or after the 12 rods.
    let rods = Packing::new(solid([1201, 1, 1]), &vec![solid([100, 1, 1]); 12], Group::Rotations);
    assert_eq!(rods.allow_gaps(true).solutions().try_count(), Ok(13));

    let lonely = Packing::new(solid([40, 30, 1]), &[solid([2, 1, 1])], Group::Rotations);
    assert_eq!(lonely.allow_gaps(true).solutions().try_count(), Ok(39 * 30 + 40 * 29));
}

#[test]
fn swapping_copies_of_a_piece_that_fits_in_few_places_makes_no_new_solution() {
    // Three cubes fill three of four rooms, and a domino lies in the other one. The cube has fewer
    // placements than any cell, so the search chooses where to put a cube.
    let cube = solid([4; 3]);
    let rooms =
        (0..4).flat_map(|room| cube.iter().map(move |cell| cell + Point3::new(5 * room, 0, 0)));
    let pieces = [cube.clone(), cube.clone(), cube.clone(), solid([2, 1, 1])];
    let puzzle = Packing::new(rooms, &pieces, Group::Rotations).allow_gaps(true);
    let dominoes_in_a_room = 3 * (3 * 4 * 4);
    assert_eq!(puzzle.solutions().try_count(), Ok(4 * dominoes_in_a_room));
}

#[test]
fn a_count_goes_on_from_the_solutions_that_were_taken() {
    for taken in 0..=36 {
        let mut solutions = dominoes(4, 4).solutions();
        assert_eq!(solutions.by_ref().take(taken).flatten().count(), taken);
        assert_eq!(solutions.try_count(), Ok(36 - taken as u64));
    }
}

#[test]
fn a_list_that_has_no_room_to_remember_more_solutions_still_gives_each_once() {
    // A list remembers 2^22 placements, and reserves one for each piece, even for a spare one. So
    // here it remembers 256 of the 930 distinct tilings.
    let pieces = vec![solid([2, 1, 1]); 1 << 14];
    let puzzle = Packing::new(solid([6, 6, 1]), &pieces, Group::Rotations).allow_spare_pieces(true);
    let distinct = || puzzle.distinct_solutions(Group::Full);

    let listed = Vec::from_iter(distinct().map(Result::unwrap));
    assert_eq!(listed.len(), 930);
    assert_eq!(HashSet::<_>::from_iter(listed).len(), 930);

    let mut rest = distinct();
    assert_eq!(rest.by_ref().take(500).flatten().count(), 500);
    assert_eq!(rest.try_count(), Ok(430));
}

#[test]
fn a_search_reports_its_progress_and_stops_at_its_limit() {
    const LIMIT: u64 = 1_200_000;
    let reports = Mutex::new(Vec::new());
    let listener = |steps, limit| reports.lock().unwrap().push((steps, limit));
    let solutions = dominoes(20, 20).solutions().work_limit(LIMIT).on_progress(&listener);
    assert_eq!(solutions.try_count(), Err(PackingError::TooMuchWork));
    let reports = reports.into_inner().unwrap();
    assert!(!reports.is_empty());
    assert!(reports.iter().all(|&(steps, limit)| steps <= limit && limit == LIMIT));

    let mut listed = Vec::from_iter(dominoes(6, 6).solutions().work_limit(500));
    assert_eq!(listed.pop(), Some(Err(PackingError::TooMuchWork)));
    assert!(!listed.is_empty() && listed.iter().all(Result::is_ok));
}

#[test]
#[should_panic(expected = "reached its limit")]
fn a_plain_count_panics_at_the_limit() {
    dominoes(6, 6).solutions().work_limit(500).count();
}

#[test]
fn a_puzzle_that_cannot_be_searched_says_why() {
    let message = |puzzle: Packing<i32, 3>| {
        let [Err(error)] = Vec::from_iter(puzzle.solutions())[..] else { panic!() };
        assert_eq!(puzzle.distinct_solutions(Group::Full).try_count(), Err(error));
        error.to_string()
    };
    let too_few = dominoes(3, 3);
    assert_eq!(too_few.solutions().count(), 0);
    let too_few = too_few.allow_spare_pieces(true);
    assert_eq!(message(too_few), "the board has 9 cells, but the pieces have 8");
    let too_many = Packing::new([], &[solid([2, 1, 1])], Group::Full).allow_gaps(true);
    assert_eq!(message(too_many), "the board has 0 cells, but the pieces have 2");
    let empty = Packing::new([Point::ZERO], &[solid([1; 3]), Shape::default()], Group::Full);
    assert_eq!(message(empty), "piece 1 has no cells");

    let endless = Packing::new((0..).map(|x| Point3::new(x, 0, 0)), &[], Group::Full);
    let far_apart = Packing::new([i32::MIN, i32::MAX].map(Point3::splat), &[], Group::Full);
    for puzzle in [endless, far_apart] {
        assert_eq!(message(puzzle), PackingError::BoardTooLarge.to_string());
    }
}

#[test]
fn a_puzzle_with_too_many_placements_is_refused() {
    // The block has 12^3 placements of 1000 cells. With 48 symmetries, that is more than 2^26
    // cells.
    let block = Packing::new(solid([21; 3]), &[solid([10; 3])], Group::Identity).allow_gaps(true);
    let count = block.distinct_solutions(Group::Full).try_count();
    assert_eq!(count, Err(PackingError::TooManyPlacements));
}

#[test]
fn more_than_255_copies_of_a_piece_do_not_overflow_a_byte() {
    for copies in 255..265 {
        let pieces = vec![solid([2, 1, 1]); copies];
        let puzzle = Packing::new(solid([4, 4, 1]), &pieces, Group::Rotations);
        assert_eq!(puzzle.allow_spare_pieces(true).solutions().try_count(), Ok(36));
    }
}

#[test]
fn more_than_255_placements_of_a_piece_do_not_overflow_a_byte() {
    let corner: Shape3 = "##\n#".parse().unwrap();
    let puzzle = |copies| {
        let pieces = vec![corner.clone(); copies];
        Packing::new(solid([10, 9, 1]), &pieces, Group::Rotations).allow_gaps(true)
    };
    let cells_of = |solution: Solution<i32, 3>| solution.pieces()[0].cells.clone();
    let placements = Vec::from_iter(puzzle(1).solutions().map(Result::unwrap).map(cells_of));
    assert_eq!(placements.len(), 4 * 9 * 8);

    let mut disjoint_pairs = 0;
    for (index, later) in placements.iter().enumerate() {
        for earlier in &placements[..index] {
            disjoint_pairs += u64::from(!earlier.iter().any(|cell| later.contains(cell)));
        }
    }
    assert_eq!(puzzle(2).solutions().try_count(), Ok(disjoint_pairs));
}

#[test]
fn nothing_to_lay_is_one_solution_and_a_piece_that_fits_nowhere_is_none() {
    let count = |board, pieces: &[Shape3]| {
        let puzzle = Packing::new(solid(board), pieces, Group::Rotations).allow_gaps(true);
        puzzle.solutions().work_limit(10_000).try_count()
    };
    assert_eq!([count([0; 3], &[]), count([2; 3], &[])], [Ok(1), Ok(1)]);
    let pieces = [vec![solid([2, 1, 1]); 20], vec![solid([9, 1, 1]); 2]].concat();
    assert_eq!(count([8, 8, 1], &pieces), Ok(0));
}

#[test]
fn a_solution_prints_as_letters() {
    let pieces: [Shape2; 2] = ["##\n##", "###"].map(|text| text.parse().unwrap());
    let board = "##.#\n##\n.###".parse::<Shape2>().unwrap();
    let puzzle = Packing::new(board.iter().map(|cell| cell - 7), &pieces, Group::Identity);
    let solution = puzzle.allow_gaps(true).solutions().next().unwrap().unwrap();
    assert_eq!(solution.to_string(), "AA .\nAA  \n BBB");
    assert_eq!(solution.gaps(), [Point2::new(-4, -7)]);

    // There are more pieces than letters, and the piece below is 52 further on.
    let singles = Packing::new(solid([52, 52, 1]), &vec![solid([1; 3]); 52 * 52], Group::Identity);
    let text = singles.solutions().next().unwrap().unwrap().to_string();
    let rows = Vec::from_iter(text.lines().map(str::as_bytes));
    for y in 1..52 {
        for x in 1..52 {
            assert_ne!(rows[y][x], rows[y - 1][x]);
            assert_ne!(rows[y][x], rows[y][x - 1]);
        }
    }
}

#[test]
fn an_error_is_not_forgotten_and_a_higher_limit_goes_on() {
    let mut impossible = dominoes(3, 3).solutions();
    assert!(matches!(impossible.next(), Some(Err(PackingError::AreasDiffer { .. }))));
    assert!(matches!(impossible.try_count(), Err(PackingError::AreasDiffer { .. })));

    let list_up_to_the_limit = || {
        let mut solutions = dominoes(6, 6).solutions().work_limit(500);
        let listed = solutions.by_ref().flatten().count() as u64;
        (listed, solutions)
    };
    let (_, stopped) = list_up_to_the_limit();
    assert_eq!(stopped.try_count(), Err(PackingError::TooMuchWork));
    let (listed, stopped) = list_up_to_the_limit();
    assert_eq!(stopped.work_limit(u64::MAX).try_count(), Ok(6728 - listed));
}
