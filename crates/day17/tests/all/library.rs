//! Day 17 through its library.

use day17::{Error, Options, Parts, Solver, generate, solve};
use grid_geometry::{BitGrid, Orientation2, Point2};
use num_bigint::BigUint;
use test_support::{fingerprint, mutated, on_each_vector_path};

use crate::GLIDER;

fn count(seed: &str, dims: u64, cycles: u64) -> String {
    Solver::new().cycles(cycles).count(seed, dims).unwrap().active.to_string()
}

#[test]
fn generated_seeds_of_many_sizes_give_the_plain_answers_in_every_orientation() {
    let sizes =
        [(1, 1), (3, 3), (8, 8), (9, 12), (50, 2), (51, 3), (52, 5), (64, 1), (117, 9), (130, 140)];
    let cases: Vec<_> = (1..)
        .zip(sizes)
        .map(|(seed, (width, height))| generate(width, height, seed).unwrap())
        .collect();
    on_each_vector_path(|| {
        for generated in &cases {
            let grid: BitGrid = generated.text.parse().unwrap();
            for turn in Orientation2::all() {
                let answers = solve(&grid.oriented(turn).to_string()).unwrap();
                assert_eq!(
                    (answers.part1, answers.part2),
                    (generated.part1, generated.part2),
                    "{turn} of {grid:?}"
                );
            }
        }
    });
}

#[test]
fn a_seed_large_enough_for_threads_gives_the_plain_answers() {
    // 20 x 20 copies of a small seed, too far apart to meet within 6 cycles.
    let generated = generate(8, 8, 1).unwrap();
    let small: BitGrid = generated.text.parse().unwrap();
    let is_active = |cell: Point2| small.get(cell.map(|coordinate| coordinate % 21)) == Some(true);
    let large = BitGrid::from_fn(20 * 21, 20 * 21, is_active);
    let answers = solve(&large.to_string()).unwrap();
    assert_eq!((answers.part1, answers.part2), (400 * generated.part1, 400 * generated.part2));
}

#[test]
fn the_threads_leave_no_block_unwritten() {
    // Under this rule a solid box grows by one cell on every side, so no part of a board is blank.
    let solver = Solver::new().cycles(5).rule("B1-999/S0-999".parse().unwrap());
    let square = BitGrid::from_fn(200, 200, |_| true).to_string();
    let active = solver.count(&square, 6).unwrap().active;
    assert_eq!(active.to_u64(), Some(210 * 210 * 11_u64.pow(4)));
}

#[test]
fn a_generated_seed_is_the_same_on_every_target() {
    assert_eq!(fingerprint(&generate(70, 9, 5).unwrap().text), 3_066_004_318_948_505_440);
}

#[test]
fn an_empty_or_huge_seed_is_not_generated() {
    for (width, height) in [(0, 5), (5, 0), (usize::MAX, 2)] {
        assert!(generate(width, height, 1).is_err(), "{width} x {height}");
    }
}

#[test]
fn the_budget_must_hold_the_seed_and_its_text() {
    // This is 512 KiB of text, and each row takes 8 bytes as cells, which makes 2048 KiB.
    let seed = "#\n".repeat(256 << 10);
    let parse = |budget| day17::parse(&seed, &Options::default().memory_budget(budget));
    assert_eq!(parse(2560 << 10).unwrap().cells().height(), 256 << 10);

    for (budget, shown) in [(2559 << 10, "2559 KiB"), (2 << 20, "2 MiB"), (1000, "1000 bytes")] {
        let Err(error) = parse(budget) else { panic!("the seed fitted in {shown}") };
        assert!(error.to_string().contains(&format!("budget of {shown};")), "{error}");
    }
}

#[test]
fn a_world_that_has_died_takes_no_more_memory() {
    for dims in [4, 10, 22, 1000] {
        let solver = Solver::new().cycles(10_000_000).memory_budget(2 << 20);
        assert_eq!(solver.count("#", dims).unwrap().active.to_u64(), Some(0), "{dims}");
    }
}

#[test]
fn a_rule_may_have_large_counts() {
    // One cell becomes a cube of 3 a side. In the second cycle a cell is born at each of the
    // 2^dims corners, and under this rule the whole cube survives.
    let rule = "B1/S0-1000000000".parse().unwrap();
    let active = Solver::new().cycles(2).rule(rule).count("#", 18).unwrap().active;
    assert_eq!(active.to_u64(), Some(3_u64.pow(18) + 2_u64.pow(18)));

    // Here every cell of the cube has too many neighbours, so only the corners are left.
    let solver = Solver::new().cycles(2).rule("B1/S0-5000".parse().unwrap());
    let active = solver.count("#", 20_000).unwrap().active;
    assert_eq!(BigUint::from_bytes_le(&active.to_le_bytes()), BigUint::from(2_u8).pow(20_000));
}

#[test]
fn counts_with_thousands_of_digits_are_exact() {
    // Under B1/S, one cell becomes all of its 3^dims - 1 neighbours.
    let active =
        Solver::new().cycles(1).rule("B1/S".parse().unwrap()).count("#", 5000).unwrap().active;
    assert_eq!(active.to_string(), (BigUint::from(3_u8).pow(5000) - 1_u8).to_string());
}

#[test]
fn two_dimensions_are_the_ordinary_game_of_life() {
    assert_eq!(count(GLIDER, 2, 20_000), "5");
    // The R-pentomino is known to settle at cycle 1103, with 116 cells.
    assert_eq!(count(".##\n##.\n.#.", 2, 1103), "116");
}

#[test]
fn a_run_may_be_empty_or_have_no_cycles() {
    assert_eq!(count("...", 900, 10_000_000), "0");
    assert_eq!(count(GLIDER, 77, 0), "5");
}

#[test]
fn dimensions_and_cycles_are_checked_against_their_limits() {
    assert_eq!(count("#", Solver::MAX_DIMS, Solver::MAX_CYCLES), "0");
    for dims in [1, Solver::MAX_DIMS + 1] {
        assert_eq!(Solver::new().count("#", dims), Err(Error::Dims(dims)));
    }
    let cycles = Solver::MAX_CYCLES + 1;
    assert_eq!(Solver::new().cycles(cycles).count("#", 3), Err(Error::Cycles(cycles)));
}

#[test]
fn a_run_past_its_budget_says_how_far_it_got() {
    for (dims, cycles) in [(4, 5000), (100, 40)] {
        let solver = Solver::new().cycles(cycles).memory_budget(1 << 20);
        let Err(Error::OutOfMemory { reached, .. }) = solver.count(GLIDER, dims) else {
            panic!("{dims} dimensions fitted")
        };
        assert!((5..cycles).contains(&reached), "{reached}");
        // The explanation keeps each cycle, which leaves less room for the next.
        let run = solver.explain_count(GLIDER, dims).unwrap().runs.remove(0);
        let Some(Error::OutOfMemory { reached: explained, .. }) = run.stopped else {
            panic!("{dims}")
        };
        assert!((5..=reached).contains(&explained), "{explained} of {reached}");
        assert_eq!(run.cycles.len() as u64, explained + 1);
    }
}

#[test]
fn a_damaged_first_row_is_never_skipped_as_a_title() {
    for row in [
        "x.#.##.#",
        "..#.##.",
        "oo#o##o#",
        "OOOOOOOO",
        "abcdefgh",
        "..#. ##.#",
        "## ..#.#",
        "..#.##.# first row",
        "xo#o",
        "```..#.##.#",
        "~~~........",
        "Input: ..#.##.#",
        "x",
    ] {
        let Err(Error::Input(error)) = solve(&format!("{row}\n.#..###.\n###.###.\n")) else {
            panic!("{row} was skipped")
        };
        assert_eq!(error.location().map(|place| place.line()), Some(1), "{row}");
    }
}

#[test]
fn the_error_for_uneven_rows_points_at_the_odd_one() {
    for (text, expected) in [
        ("##\n###\n###", "line 1, column 3: this row has 2 cells where the rows below have 3"),
        ("###\n###\n####", "line 3, column 4: this row has 4 cells where the rows above have 3"),
    ] {
        assert_eq!(solve(text).unwrap_err().to_string(), expected);
    }
}

#[test]
fn a_row_that_shares_its_line_is_never_dropped() {
    for text in ["#.\n```.#", "#.\n~~~..", "```..\n##", "My input: #\n#\n#", "Seed: ...\n###"] {
        assert!(matches!(solve(text), Err(Error::Input(_))), "{text}");
    }
}

#[test]
fn mutated_seeds_never_panic() {
    let mut rng = fastrand::Rng::with_seed(1);
    let text = generate(8, 8, 1).unwrap().text;
    let solved = (0..3000).filter(|_| solve(&mutated(&text, &mut rng)).is_ok()).count();
    assert!((30..2900).contains(&solved), "{solved}");
}

#[test]
fn the_explanations_slices_add_up_to_its_counts() {
    let generated = generate(7, 5, 3).unwrap();
    let explanation = Solver::new().explain(&generated.text).unwrap();
    assert_eq!(explanation.runs.len(), 2);
    for (run, answer) in explanation.runs.iter().zip([generated.part1, generated.part2]) {
        assert_eq!((run.cycles.len(), run.cycles[6].active.to_u64()), (7, Some(answer)));
        for cycle in &run.cycles {
            let total = cycle
                .slices
                .iter()
                .flatten()
                .map(|slice| slice.places.len() * slice.cells.count_ones())
                .sum::<usize>();
            assert_eq!(Some(total as u64), cycle.active.to_u64());
        }
    }
    assert!(explanation.to_string().contains("\nz=-1, w=0  ("));
}

#[test]
fn the_explanation_prints_the_counts_and_the_slices() {
    let explanation = Solver::new().cycles(1).parts(Parts::One).explain("###").unwrap();
    let expected = "\
== 3 dimensions, rule B3/S23 ==

Cycle  Active
    0  3
    1  9

The seed's top left cell is x=0, y=0; x runs right and y down.
Mirror-image slices are the same, and are shown once. Blank slices are left out.

After 0 cycles: 3 active, x from 0 to 2, y from 0 to 0

z=0  (3 active)
###

After 1 cycle: 9 active, x from 1 to 1, y from -1 to 1

z=0  (3 active)
#
#
#

z=-1  (3 active; the same at z=1)
#
#
#
";
    assert_eq!(explanation.to_string(), expected);
}

#[test]
fn the_explanation_leaves_out_slices_beyond_its_limits() {
    let cycles_with_slices = |seed: &str, dims, cycles| {
        let run = Solver::new().cycles(cycles).explain_count(seed, dims).unwrap().runs.remove(0);
        run.cycles.iter().filter(|cycle| cycle.slices.is_some()).count()
    };
    assert_eq!(cycles_with_slices(GLIDER, 4, 2), 3);
    assert_eq!(cycles_with_slices(GLIDER, 5, 2), 0);

    // A row of 121 cells shrinks at once, but the slices do not come back.
    assert_eq!(cycles_with_slices(&"#".repeat(120), 2, 1), 2);
    assert_eq!(cycles_with_slices(&"#".repeat(121), 2, 1), 0);

    // Two blocks that never change, in a slice of 100 x 100 cells. Twenty of those are too many.
    let blocks = "x = 100, y = 100\n2o$2o97$98b2o$98b2o!";
    assert_eq!(cycles_with_slices(blocks, 2, 30), 19);
}

#[test]
fn the_explanations_frame_follows_the_glider() {
    let run = Solver::new().cycles(40).explain_count(GLIDER, 2).unwrap().runs.remove(0);
    assert_eq!(run.cycles[40].bounds.min(), Point2::new(10, 10));
    assert_eq!(run.cycles[40].slices, run.cycles[0].slices);
}
