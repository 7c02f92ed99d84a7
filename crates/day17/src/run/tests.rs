//! The two engines against each other, and against the plain simulation.

use grid_geometry::BitGrid;
use puzzle_kit::Progress;
use test_support::on_each_vector_path;

use super::*;
use crate::{Rule, oracle};

fn job<'a>(seed: &'a BitGrid, axes: usize, cycles: usize, rule: &'a Rule) -> Job<'a> {
    Job {
        seed,
        extra_axes: Some(axes),
        cycles,
        rule,
        budget: 1 << 30,
        progress: Progress::default(),
    }
}

fn count_with(engine: Engine, job: Job<'_>) -> Count {
    let mut run = Run::new(job);
    run.restart(engine).unwrap();
    run.advance_to(job.cycles).unwrap();
    run.active().unwrap()
}

fn by_formula(job: Job<'_>) -> Count {
    let formula = Run::finish(Job { extra_axes: None, ..job }).unwrap().formula().unwrap();
    formula.with_extra_axes(job.extra_axes.unwrap())
}

fn plainly(job: Job<'_>) -> Count {
    let rule = |is_active, neighbors| job.rule.is_active_next(is_active, neighbors);
    Count::from(oracle::active(job.seed, job.extra_axes.unwrap() + 2, job.cycles, rule) as u128)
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
    let made = format!("B{},{}/S{}-{}", rng.u8(1..5), rng.u8(1..30), rng.u8(0..4), rng.u8(4..16));
    if rng.u8(..3) == 0 { &made } else { named[rng.usize(..named.len())] }.parse().unwrap()
}

#[test]
fn both_engines_and_the_formula_agree_with_the_plain_simulation() {
    let mut rng = fastrand::Rng::with_seed(17);
    for _ in 0..300 {
        let (rule, axes) = (random_rule(&mut rng), rng.usize(0..=4));
        let cycles = rng.usize(..=[40, 7, 4, 2, 2][axes]);
        let longest = [140, 70, 8, 5, 3][axes];
        let (long, short, density) = (rng.usize(1..=longest), rng.usize(1..=4), rng.u8(..));
        let (width, height) = if rng.bool() { (long, short) } else { (short, long) };
        let seed = BitGrid::from_fn(width, height, |_| rng.u8(..) < density);

        let job = job(&seed, axes, cycles, &rule);
        let context = format!("{rule} with {axes} extra axes, {cycles} cycles, {seed:?}");
        let expected = plainly(job);
        assert_eq!(count_with(Engine::Dense, job), expected, "dense: {context}");
        assert_eq!(count_with(Engine::Diagrams, job), expected, "diagrams: {context}");
        if cycles <= 3 {
            assert_eq!(by_formula(job), expected, "formula: {context}");
        }
    }
}

#[test]
fn the_engines_and_the_formula_agree_where_the_plain_simulation_cannot_follow() {
    let mut rng = fastrand::Rng::with_seed(5);
    for (axes, cycles) in [(1, 30), (2, 14), (3, 9), (5, 7), (8, 6), (13, 4), (20, 3)] {
        for rule in [Rule::LIFE, random_rule(&mut rng), random_rule(&mut rng)] {
            let seed = BitGrid::from_fn(5, 4, |_| rng.bool());
            let job = job(&seed, axes, cycles, &rule);
            let expected = count_with(Engine::Dense, job);
            assert_eq!(count_with(Engine::Diagrams, job), expected, "{rule}, {axes}");
            if cycles <= 4 || (rule == Rule::LIFE && cycles <= 9) {
                assert_eq!(by_formula(job), expected, "formula: {rule}, {axes}");
            }
        }
    }
}

#[test]
fn every_counter_width_counts_rightly_on_every_vector_path() {
    let mut rng = fastrand::Rng::with_seed(3);
    // The largest count of each rule is the last that its width holds, or the first of the next.
    let largest_counts = [3, 5, 6, 29, 30, 253, 254, Rule::MAX_COUNT];
    let rules = largest_counts.map(|last| format!("B1-3/S2-{last}").parse::<Rule>().unwrap());
    let mut widths = rules.each_ref().map(crate::dense::planes_for).to_vec();
    widths.dedup();
    assert_eq!(widths, crate::dense::PLANES);

    // A board of one line, one of several, and enough axes for counts past 255.
    for (width, height, axes, cycles) in [(6, 5, 2, 3), (90, 12, 1, 3), (4, 4, 5, 3)] {
        let seed = BitGrid::from_fn(width, height, |_| rng.bool());
        for rule in rules.iter().chain([&Rule::LIFE]) {
            let job = job(&seed, axes, cycles, rule);
            let expected = if axes > 2 { count_with(Engine::Diagrams, job) } else { plainly(job) };
            on_each_vector_path(|| assert_eq!(count_with(Engine::Dense, job), expected, "{rule}"));
        }
    }
}

#[test]
fn an_engine_that_runs_out_of_memory_hands_over_to_the_other() {
    let glider = ".#.\n..#\n###".parse().unwrap();
    let roomy = job(&glider, 18, 6, &Rule::LIFE);
    let mut run = Run::new(Job { budget: 4 << 20, ..roomy });
    run.restart(Engine::Dense).unwrap();
    run.fallback = Some(Engine::Diagrams);
    let mut kept_slices = Vec::new();
    for cycle in 0..=6 {
        run.advance_to(cycle).unwrap();
        kept_slices.push(run.slices().is_some());
    }
    assert_eq!((kept_slices[1], kept_slices[6]), (true, false));
    assert_eq!(run.active(), Ok(count_with(Engine::Dense, roomy)));
}
