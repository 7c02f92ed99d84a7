//! Day 17 through its library. The engines are held against a plain simulation in `src/engine.rs`.

use day17::{Error, Rule, RuleError, Solver, generate, solve};
use grid_geometry::{BitGrid, Orientation2, Point2};
use test_support::{mutated, on_each_vector_path, shared_text};

const GLIDER: &str = ".#.\n..#\n###\n";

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
    let made = generate(420, 400, 1).unwrap();
    let answers = solve(&made.text).unwrap();
    assert_eq!((answers.part1, answers.part2), (made.part1, made.part2));
}

/// From Justin Le's solution, in mstksg/advent-of-code-2020.
#[test]
fn the_glider_has_the_published_counts() {
    let published: [u64; 13] = [
        112,
        848,
        5760,
        35936,
        178720,
        900288,
        4333056,
        20251648,
        93113856,
        424842240,
        1932496896,
        8778178560,
        39814275072,
    ];
    on_each_vector_path(|| {
        for (dims, expected) in (3..).zip(published) {
            assert_eq!(count(GLIDER, dims, 6), expected.to_string());
        }
    });
}

#[test]
fn all_published_counts_are_met() {
    let Some(table) = shared_text("many-dimensions/counts.tsv") else { return };
    let seed = |name: &str| shared_text(&format!("many-dimensions/{name}.txt")).unwrap();
    for row in table.lines().skip(1) {
        let [name, dims, cycles, expected] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        assert_eq!(
            count(&seed(name), dims.parse().unwrap(), cycles.parse().unwrap()),
            expected,
            "{row}"
        );
    }
    assert_eq!(count(&seed("le"), 40, 6), "7056604448060835898203777794048");
    assert_eq!(count(&seed("le"), 6, 12), "3394368");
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
fn rules_are_read_as_life_users_write_them() {
    for text in ["B3/S23", "b3/s23", "23/3", "S23/B3", "B3S23", " B3 / S2-3 ", "B3/S3,2", "B33/S32"]
    {
        assert_eq!(text.parse(), Ok(Rule::LIFE), "{text}");
    }
    for (text, printed) in [
        ("B13/S", "B13/S"),
        ("B13-13/S", "B13-13/S"),
        ("4-7/13-15,5", "B5,13-15/S4567"),
        ("B9,10/S0", "B9-10/S0"),
    ] {
        let rule: Rule = text.parse().unwrap();
        assert_eq!((rule.to_string().as_str(), printed.parse()), (printed, Ok(rule)));
    }
    assert_eq!("B03/S23".parse::<Rule>(), Err(RuleError::BirthOnZero));
    assert_eq!("B5-3/S".parse::<Rule>(), Err(RuleError::Entry("5-3".to_owned())));
    for text in
        ["", "B3", "B3/23", "B3/B3", "B3/S23/C4", "Bé/S", "B3,/S", "B1,99999999999/S", "B+1,2/S"]
    {
        assert!(text.parse::<Rule>().is_err(), "{text}");
    }
}

#[test]
fn a_run_past_its_budget_says_how_far_it_got() {
    for (dims, cycles) in [(4, 5000), (100, 40)] {
        let solver = Solver::new().cycles(cycles).memory_budget(2 << 20);
        let Err(Error::OutOfMemory { reached, .. }) = solver.count(GLIDER, dims) else {
            panic!("{dims} dimensions fitted")
        };
        assert!((5..cycles).contains(&reached), "{reached}");
        assert_eq!(
            solver.explain_count(GLIDER, dims).unwrap().runs[0].cycles.len() as u64,
            reached + 1
        );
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
