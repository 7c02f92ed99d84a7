//! Day 17 through its library.

use day17::{Error, Solver, generate, solve};
use grid_geometry::{BitGrid, Orientation2, Point2};
use test_support::{fingerprint, mutated, on_each_vector_path};

use crate::GLIDER;

fn count(seed: &str, dims: u64, cycles: u64) -> String {
    Solver::new().cycles(cycles).count(seed, dims).unwrap().active.to_string()
}

#[test]
fn generated_seeds_of_many_sizes_give_the_plain_answers_in_every_orientation() {
    let sizes =
        [(1, 1), (3, 3), (8, 8), (9, 12), (50, 2), (51, 3), (52, 5), (64, 1), (117, 9), (130, 140)];
    let made: Vec<_> = (1..)
        .zip(sizes)
        .map(|(seed, (width, height))| generate(width, height, seed).unwrap())
        .collect();
    on_each_vector_path(|| {
        for made in &made {
            let grid: BitGrid = made.text.parse().unwrap();
            for turn in Orientation2::all() {
                let answers = solve(&grid.oriented(turn).to_string()).unwrap();
                assert_eq!(
                    (answers.part1, answers.part2),
                    (made.part1, made.part2),
                    "{turn} of {grid:?}"
                );
            }
        }
    });
}

#[test]
fn a_seed_large_enough_for_threads_gives_the_plain_answers() {
    // Copies of a small seed, too far apart to meet within 6 cycles.
    let made = generate(8, 8, 1).unwrap();
    let small: BitGrid = made.text.parse().unwrap();
    let large = BitGrid::from_fn(420, 420, |cell| small.get(cell.map(|at| at % 21)) == Some(true));
    let answers = solve(&large.to_string()).unwrap();
    assert_eq!((answers.part1, answers.part2), (400 * made.part1, 400 * made.part2));
}

#[test]
fn a_generated_seed_is_the_same_on_every_target() {
    assert_eq!(fingerprint(&generate(70, 9, 5).unwrap().text), 3_066_004_318_948_505_440);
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
    // Under B1/S0-n, a cube of 3 a side grows only at its 2^dims corners, if it all survives.
    let rule = "B1/S0-1000000000".parse().unwrap();
    let active = Solver::new().cycles(2).rule(rule).count("#", 18).unwrap().active;
    assert_eq!(active.to_u64(), Some(3_u64.pow(18) + 2_u64.pow(18)));
    let solver = Solver::new().cycles(2).rule("B1/S0-5000".parse().unwrap());
    assert!(solver.count("#", 20_000).unwrap().active.to_le_bytes().len() > 20_000 / 8);
}

#[test]
fn counts_with_thousands_of_digits_are_exact() {
    // Under B1/S, one cell becomes all of its 3^dims - 1 neighbours.
    let active =
        Solver::new().cycles(1).rule("B1/S".parse().unwrap()).count("#", 5000).unwrap().active;
    assert_eq!(active.to_string(), (num_bigint::BigUint::from(3_u8).pow(5000) - 1_u8).to_string());
}

#[test]
fn two_dimensions_are_the_ordinary_game_of_life() {
    assert_eq!(count(GLIDER, 2, 20_000), "5");
    // The R-pentomino is known to settle at cycle 1103, with 116 cells.
    assert_eq!(count(".##\n##.\n.#.", 2, 1103), "116");
    assert_eq!(
        [count("#", 4, 10_000_000), count("...", 900, 10_000_000), count(GLIDER, 77, 0)],
        ["0", "0", "5"]
    );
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
    assert_eq!(Solver::new().count(GLIDER, 1).unwrap_err(), Error::Dims(1));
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
fn a_row_that_shares_its_line_is_never_dropped() {
    for text in ["#.\n```.#", "#.\n~~~..", "```..\n##", "My input: #\n#\n#", "Seed: ...\n###"] {
        assert!(matches!(solve(text), Err(Error::Input(_))), "{text}");
    }
}

#[test]
fn mutated_seeds_never_panic() {
    let (mut rng, text) = (fastrand::Rng::with_seed(1), generate(8, 8, 1).unwrap().text);
    let solved = (0..3000).filter(|_| solve(&mutated(&text, &mut rng)).is_ok()).count();
    assert!((30..2900).contains(&solved), "{solved}");
}

#[test]
fn the_explanations_slices_add_up_to_its_counts() {
    let made = generate(7, 5, 3).unwrap();
    let explanation = Solver::new().explain(&made.text).unwrap();
    for (run, answer) in explanation.runs.iter().zip([made.part1, made.part2]) {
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
    assert!(
        Solver::new().explain_count(&made.text, 5).unwrap().runs[0]
            .cycles
            .iter()
            .all(|cycle| cycle.slices.is_none())
    );
}

#[test]
fn the_explanations_frame_follows_the_glider() {
    let run = Solver::new().cycles(40).explain_count(GLIDER, 2).unwrap().runs.remove(0);
    assert_eq!(run.cycles[40].bounds.min(), Point2::new(10, 10));
    assert_eq!(run.cycles[40].slices, run.cycles[0].slices);
}
