//! Day 19 through its library, against its generator and a plain solver.

use std::collections::{BTreeMap, BTreeSet};

use day19::{Error, Solver, generate, solve};
use fastrand::Rng;
use grid_geometry::{Bounds3, Orientation3, Point3, Transform3};

use crate::{Cloud, clouds, report, turned};

/// Returns every motion that moves at least `min_overlap` beacons of `from` onto beacons of `to`.
/// It tries every rotation with every pair of beacons.
fn ways(from: &Cloud, to: &Cloud, min_overlap: usize) -> Vec<Transform3<i64>> {
    let mut ways = Vec::new();
    for turn in Orientation3::rotations() {
        let mut votes = BTreeMap::new();
        for &a in from {
            for &b in to {
                *votes.entry(b - turn.apply(a)).or_insert(0) += 1;
            }
        }
        for (shift, count) in votes {
            if count >= min_overlap {
                ways.push(Transform3::new(turn, shift));
            }
        }
    }
    ways
}

/// Solves a report in the plainest way. Returns `None` if it has no single answer.
fn plain(clouds: &[Cloud], min_overlap: usize) -> Option<(u64, u64)> {
    let mut pairs = Vec::new();
    for (a, from) in clouds.iter().enumerate() {
        for (b, to) in clouds.iter().enumerate() {
            if a != b {
                pairs.push((a, b, ways(from, to, min_overlap)));
            }
        }
    }

    // Place a scanner whenever it fits a placed one in exactly one way.
    let mut onto_map = BTreeMap::from([(0, Transform3::IDENTITY)]);
    while onto_map.len() < clouds.len() {
        let (a, b, ways) = pairs.iter().find(|(a, b, ways)| {
            ways.len() == 1 && !onto_map.contains_key(a) && onto_map.contains_key(b)
        })?;
        onto_map.insert(*a, ways[0].then(onto_map[b]));
    }
    for (a, b, ways) in &pairs {
        let agrees = ways.iter().any(|way| way.then(onto_map[b]) == onto_map[a]);
        if !ways.is_empty() && !agrees {
            return None;
        }
    }

    let mut beacons = BTreeSet::new();
    let mut largest_distance = 0;
    for (&scanner, motion) in &onto_map {
        beacons.extend(clouds[scanner].iter().map(|&beacon| motion.apply(beacon)));
        for other in onto_map.values() {
            let distance = motion.translation.manhattan_distance(other.translation);
            largest_distance = largest_distance.max(distance);
        }
    }
    Some((beacons.len() as u64, largest_distance))
}

/// Returns up to four scanners, each of which sees about 80% of the same few beacons.
fn small_random_clouds(rng: &mut Rng) -> Vec<Cloud> {
    let (span, scale) = [(1, 1), (3, 1), (6, 10), (900, 1), (1000, 2_000_000)][rng.usize(..5)];
    let mut world = BTreeSet::new();
    for _ in 0..rng.usize(5..20) {
        world.insert(Point3::from_fn(|_| rng.i64(-span..=span) * scale));
    }

    let mut clouds = Vec::new();
    for _ in 0..rng.usize(1..5) {
        let position = Point3::from_fn(|_| rng.i64(-999..999));
        let seen = world.iter().filter(|_| rng.u8(..5) > 0);
        let cloud = seen.map(|&beacon| beacon - position).collect();
        clouds.push(turned(&cloud, rng));
    }
    clouds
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
    let rng = &mut Rng::with_seed(2);
    let mut solved = 0;
    for _ in 0..200 {
        let clouds = small_random_clouds(rng);
        let text = report(&clouds);
        let min_overlap = rng.usize(3..=12);

        let solution = Solver::new().min_overlap(min_overlap).as_is(true).solve(&text).ok();
        let answers = solution.and_then(|solution| solution.part1.zip(solution.part2));
        assert_eq!(answers, plain(&clouds, min_overlap), "{min_overlap}: {text}");
        solved += usize::from(answers.is_some());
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
    let Err(Error::Unplaced(unplaced)) = solve(&twice(&lattice)) else { panic!("it was placed") };
    assert_eq!(unplaced.ambiguous.len(), 1);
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
