//! The two engines against each other, and against the plain simulation.

use grid_geometry::BitGrid;
use test_support::on_each_vector_path;

use super::dense::{PLANES, planes_for};
use super::job::Job;
use super::world::{Engine, World};
use crate::{Count, Error, Options, Rule, Seed, count_plainly};

/// Each cell is active with a probability of `density` / 256.
fn random_seed(
    rng: &mut fastrand::Rng,
    [width, height]: [usize; 2],
    density: u8,
    rule: &Rule,
) -> Seed {
    let cells = BitGrid::from_fn(width, height, |_| rng.u8(..) < density);
    Seed { cells, rule: rule.clone(), notes: Vec::new() }
}

fn job(seed: &Seed, dims: u64, cycles: u64) -> Job<'_> {
    Job::new(seed, Some(dims), &Options { cycles, ..Options::default() }).unwrap()
}

fn count_with(engine: Engine, job: Job<'_>) -> Count {
    let mut world = World::with_engines(job, engine, None);
    world.advance_to(job.cycles).unwrap();
    world.active().unwrap()
}

fn by_formula(job: Job<'_>) -> Count {
    let formula = World::finished(Job { extra_axes: None, ..job }).unwrap().formula().unwrap();
    formula.with_extra_axes(job.extra_axes.unwrap())
}

fn by_plain_simulation(seed: &Seed, dims: u64, cycles: u64) -> Count {
    let count_by_dims: [fn(&Seed, u64) -> usize; _] = [
        count_plainly::<2>,
        count_plainly::<3>,
        count_plainly::<4>,
        count_plainly::<5>,
        count_plainly::<6>,
    ];
    Count::from(count_by_dims[dims as usize - 2](seed, cycles) as u128)
}

fn random_rule(rng: &mut fastrand::Rng) -> Rule {
    let named = [
        "B3/S23",
        "B36/S23",
        "B2/S",
        "B1/S0",
        "B/S012",
        "B4/S3-5",
        "B5,13-15/S4-7",
        "B2,9/S0-40",
        "B3,290/S2-300",
    ];
    let random = format!("B{},{}/S{}-{}", rng.u8(1..5), rng.u8(1..30), rng.u8(0..4), rng.u8(4..16));
    let text = if rng.u8(..3) == 0 { &random } else { named[rng.usize(..named.len())] };
    text.parse().unwrap()
}

#[test]
fn both_engines_and_the_formula_agree_with_the_plain_simulation() {
    let mut rng = fastrand::Rng::with_seed(17);
    for _ in 0..300 {
        let rule = random_rule(&mut rng);
        let axes = rng.usize(0..=4);
        let dims = axes as u64 + 2;
        // The plain simulation is slow, so more axes get fewer cycles and smaller seeds.
        let cycles = rng.u64(..=[40, 7, 4, 2, 2][axes]);
        let longest = [140, 70, 8, 5, 3][axes];
        let (long, short) = (rng.usize(1..=longest), rng.usize(1..=4));
        let density = rng.u8(..);
        let size = if rng.bool() { [long, short] } else { [short, long] };
        let seed = random_seed(&mut rng, size, density, &rule);

        let job = job(&seed, dims, cycles);
        let expected = by_plain_simulation(&seed, dims, cycles);
        let context = format!("{dims} dimensions, {cycles} cycles, {seed:?}");
        assert_eq!(count_with(Engine::Dense, job), expected, "dense: {context}");
        assert_eq!(count_with(Engine::Diagrams, job), expected, "diagrams: {context}");
        if cycles <= 3 {
            assert_eq!(by_formula(job), expected, "formula: {context}");
        }
    }
}

#[test]
fn the_engines_and_the_formula_agree_where_the_plain_simulation_is_too_slow() {
    let mut rng = fastrand::Rng::with_seed(5);
    for (dims, cycles) in [(3, 30), (4, 14), (5, 9), (7, 7), (10, 6), (15, 4), (22, 3)] {
        for rule in [Rule::LIFE, random_rule(&mut rng), random_rule(&mut rng)] {
            let seed = random_seed(&mut rng, [5, 4], 128, &rule);
            let job = job(&seed, dims, cycles);
            let expected = count_with(Engine::Dense, job);
            assert_eq!(count_with(Engine::Diagrams, job), expected, "{rule}, {dims}");
            if cycles <= 4 || (rule == Rule::LIFE && cycles <= 9) {
                assert_eq!(by_formula(job), expected, "formula: {rule}, {dims}");
            }
        }
    }
}

#[test]
fn every_counter_width_counts_correctly_on_every_vector_path() {
    let mut rng = fastrand::Rng::with_seed(3);
    // The largest count of each rule is the last that its width holds, or the first of the next.
    let largest_counts = [3, 5, 6, 29, 30, 253, 254, Rule::MAX_COUNT];
    let rules = largest_counts.map(|last| format!("B1-3/S2-{last}").parse::<Rule>().unwrap());
    let mut widths = rules.each_ref().map(planes_for).to_vec();
    widths.dedup();
    assert_eq!(widths, PLANES);

    // A board of one block, one of several, and enough axes for counts past 255.
    for (size, dims) in [([6, 5], 4), ([90, 12], 3), ([4, 4], 7)] {
        for rule in rules.iter().chain([&Rule::LIFE]) {
            let seed = random_seed(&mut rng, size, 128, rule);
            let job = job(&seed, dims, 3);
            let expected = if dims > 4 {
                count_with(Engine::Diagrams, job)
            } else {
                by_plain_simulation(&seed, dims, 3)
            };
            on_each_vector_path(|| assert_eq!(count_with(Engine::Dense, job), expected, "{rule}"));
        }
    }
}

#[test]
fn an_engine_that_runs_out_of_memory_hands_over_to_the_other() {
    let glider = crate::parse(".#.\n..#\n###", &Options::default()).unwrap();
    let roomy = job(&glider, 20, 6);
    let cramped = Job { budget: 4 << 20, ..roomy };
    let mut world = World::with_engines(cramped, Engine::Dense, Some(Engine::Diagrams));
    let mut is_dense = Vec::new();
    for cycle in 0..=6 {
        world.advance_to(cycle).unwrap();
        is_dense.push(world.slices().is_some());
    }
    assert_eq!((is_dense[1], is_dense[6]), (true, false));
    assert_eq!(world.active(), Ok(count_with(Engine::Dense, roomy)));
}

#[test]
fn if_both_engines_run_out_of_memory_the_error_names_the_further_one() {
    let glider = crate::parse(".#.\n..#\n###", &Options::default()).unwrap();
    let cramped = Job { budget: 4 << 20, ..job(&glider, 20, 40) };
    let reached =
        |first, fallback| match World::with_engines(cramped, first, fallback).advance_to(40) {
            Err(Error::OutOfMemory { reached, .. }) => reached,
            other => panic!("{other:?}"),
        };

    let by_diagrams = reached(Engine::Diagrams, None);
    assert!(reached(Engine::Dense, None) < by_diagrams);
    assert_eq!(reached(Engine::Dense, Some(Engine::Diagrams)), by_diagrams);
    assert_eq!(reached(Engine::Diagrams, Some(Engine::Dense)), by_diagrams);
}
