//! Day 19 through its library, against its generator and a plain solver.

use std::collections::{BTreeMap, BTreeSet};

use day19::{Error, Solver, generate, solve};
use fastrand::Rng;
use grid_geometry::{Bounds3, Orientation3, Point3, Transform3};

use crate::{Cloud, clouds, report, turned};

/// Every motion that takes enough of `from` onto `to`, by trying every rotation and beacon pair.
fn ways(from: &Cloud, to: &Cloud, least: usize) -> Vec<Transform3<i64>> {
    let mut votes = BTreeMap::new();
    for (index, turn) in Orientation3::rotations().enumerate() {
        from.iter()
            .flat_map(|&a| to.iter().map(move |&b| b - turn.apply(a)))
            .for_each(|shift| *votes.entry((index, shift)).or_insert(0) += 1);
    }
    votes
        .into_iter()
        .filter(|&(_, votes)| votes >= least)
        .map(|((index, shift), _)| Transform3::new(Orientation3::from_index(index).unwrap(), shift))
        .collect()
}

/// The rules, word for word.
fn plain(clouds: &[Cloud], least: usize) -> Option<(u64, u64)> {
    let pairs: Vec<_> = (0..clouds.len())
        .flat_map(|a| (0..clouds.len()).map(move |b| (a, b)))
        .filter(|(a, b)| a != b)
        .map(|(a, b)| (a, b, ways(&clouds[a], &clouds[b], least)))
        .collect();
    let mut poses = BTreeMap::from([(0, Transform3::IDENTITY)]);
    while let Some((a, b, ways)) = pairs
        .iter()
        .find(|(a, b, ways)| ways.len() == 1 && !poses.contains_key(a) && poses.contains_key(b))
    {
        poses.insert(*a, ways[0].then(poses[b]));
    }
    let agrees = |(a, b, ways): &(usize, usize, Vec<Transform3<i64>>)| {
        ways.is_empty() || ways.iter().any(|way| way.then(poses[b]) == poses[a])
    };
    (poses.len() == clouds.len() && pairs.iter().all(agrees)).then_some(())?;
    let beacons: BTreeSet<_> = poses
        .iter()
        .flat_map(|(&index, pose)| clouds[index].iter().map(|&beacon| pose.apply(beacon)))
        .collect();
    let distances = poses
        .values()
        .flat_map(|a| poses.values().map(|b| a.translation.manhattan_distance(b.translation)));
    Some((beacons.len() as u64, distances.max()?))
}

#[test]
fn generated_reports_give_their_answers_however_they_are_shuffled_and_turned() {
    let rng = &mut Rng::with_seed(1);
    for scanners in (1..40).chain([300, 2500]) {
        let made = generate(scanners, rng.u64(..)).unwrap();
        let mut shuffled: Vec<_> =
            clouds(&made.text).iter().map(|cloud| turned(cloud, rng)).collect();
        rng.shuffle(&mut shuffled);
        for text in [&made.text, &report(&shuffled)] {
            let answers = solve(text).unwrap();
            assert_eq!(
                (answers.part1, answers.part2),
                (made.part1, made.part2),
                "{scanners} scanners"
            );
        }
    }
}

#[test]
fn crowded_and_huge_coordinates_give_what_the_plain_solver_gives() {
    let (rng, mut solved) = (&mut Rng::with_seed(2), 0);
    for _ in 0..200 {
        let (span, scale) = [(1, 1), (3, 1), (6, 10), (900, 1), (1000, 2_000_000)][rng.usize(..5)];
        let world: BTreeSet<_> = (0..rng.usize(5..20))
            .map(|_| Point3::from_fn(|_| rng.i64(-span..=span) * scale))
            .collect();
        let clouds: Vec<Cloud> = (0..rng.usize(1..5))
            .map(|_| {
                let position = Point3::from_fn(|_| rng.i64(-999..999));
                turned(
                    &world
                        .iter()
                        .filter(|_| rng.u8(..5) > 0)
                        .map(|&beacon| beacon - position)
                        .collect(),
                    rng,
                )
            })
            .collect();
        let least = rng.usize(3..=12);
        let solution = Solver::new().min_overlap(least).as_is(true).solve(&report(&clouds)).ok();
        assert_eq!(
            solution.as_ref().and_then(|both| both.part1.zip(both.part2)),
            plain(&clouds, least),
            "{least}: {}",
            report(&clouds)
        );
        solved += usize::from(solution.is_some());
    }
    assert!((40..180).contains(&solved), "{solved}");
}

#[test]
fn a_mirror_image_is_no_overlap() {
    let cloud = clouds(&generate(1, 1).unwrap().text).remove(0);
    let mirrored = cloud.iter().map(|&beacon| Orientation3::mirror(0).apply(beacon)).collect();
    let Err(Error::Unplaced(unplaced)) = solve(&report(&[cloud, mirrored])) else {
        panic!("it was placed")
    };
    assert_eq!((unplaced.scanners, unplaced.isolated), (vec![1], vec![1]));
}

#[test]
fn lattices_fit_in_many_ways_and_swarms_are_refused_at_the_limit() {
    let lattice: Cloud = Bounds3::new(Point3::ZERO, Point3::splat(6)).points().collect();
    let twice = |cloud: &Cloud| report(&[cloud.clone(), cloud.clone()]);
    assert!(matches!(solve(&twice(&lattice)), Err(Error::Unplaced(it)) if it.ambiguous.len() == 1));
    let cramped = Solver::new().search_limit(9999).solve(&twice(&lattice)).unwrap_err();
    assert!(cramped.to_string().contains("--search-limit"));

    let swarm: Cloud =
        (0..40_000).map(|index| Point3::new(index, index * index % 1009, index % 7)).collect();
    assert!(matches!(solve(&twice(&swarm)), Err(Error::SearchLimit { .. })));
    assert_eq!(solve(&report(&[swarm])).unwrap().part1, 40_000);
}

#[test]
fn crowds_that_see_the_same_beacons_are_solved() {
    let rng = &mut Rng::with_seed(5);
    for (scanners, beacons) in [(40, 100), (300, 26), (3, 2000)] {
        let world: BTreeSet<_> =
            (0..beacons).map(|_| Point3::from_fn(|_| rng.i64(-800..800))).collect();
        let seen_from = |x: i64| {
            turned(&world.iter().map(|&beacon| beacon - Point3::X * (x % 200)).collect(), rng)
        };
        let answers = solve(&report(&Vec::from_iter((0..scanners).map(seen_from)))).unwrap();
        assert_eq!(
            (answers.part1, answers.part2, answers.notes),
            (world.len() as u64, scanners.min(200) as u64 - 1, vec![])
        );
    }
}

#[test]
fn a_seed_gives_the_same_report_on_every_target() {
    let made = |scanners, seed| test_support::fingerprint(&generate(scanners, seed).unwrap().text);
    assert_eq!(made(32, 1), 0x507d_301b_1f73_b424);
    assert_eq!(made(500, u64::MAX), 0x0562_867f_a824_71cd);
}
