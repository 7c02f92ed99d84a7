//! Alignment against trying every orientation with every pair of points.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use grid_geometry::{
    AlignError, Aligner, Bounds2, Bounds3, Group, Orientation, Point, Point2, Point3, Transform,
};

type Found<const N: usize> = Vec<(usize, usize, Transform<i64, N>, usize)>;

fn exhaustive<const N: usize>(sets: &[Vec<Point<i64, N>>], least: usize, group: Group) -> Found<N> {
    let mut found = Vec::new();
    for (to, from) in (0..sets.len()).flat_map(|to| (0..to).map(move |from| (to, from))) {
        for turn in group.orientations() {
            let mut shifts = BTreeMap::new();
            for (&a, &b) in sets[from].iter().flat_map(|a| sets[to].iter().map(move |b| (a, b))) {
                *shifts.entry(b - turn.apply(a)).or_insert(0) += 1;
            }
            found.extend(
                shifts
                    .into_iter()
                    .filter(|&(_, shared)| shared >= least)
                    .map(|(shift, shared)| (to, from, Transform::new(turn, shift), shared)),
            );
        }
    }
    found
}

fn aligned<const N: usize>(sets: &[Vec<Point<i64, N>>], least: usize, group: Group) -> Found<N> {
    let found = Aligner::new(least).group(group).overlaps(sets).unwrap();
    found.iter().map(|way| (way.to, way.from, way.transform, way.shared)).collect()
}

/// Samples of one cloud, each in its own frame. Small spans make lattices full of coincidences.
fn check<const N: usize>(rng: &mut Rng, cases: usize) {
    let mut total = 0;
    for _ in 0..cases {
        let (span, scale) =
            ([1, 2, 4, 30, 1000][rng.usize(..5)], [1, 1, 10, 1 << 20][rng.usize(..4)]);
        let cloud: BTreeSet<_> = (0..rng.usize(..26))
            .map(|_| Point::<i64, N>::from_fn(|_| rng.i64(-span..=span) * scale))
            .collect();
        let any_turn = Orientation::<N>::from_index(rng.usize(..Orientation::<N>::COUNT)).unwrap();
        let groups = [Group::Identity, Group::Flips, Group::generated_by([any_turn]), Group::Full];
        let group = *groups.get(rng.usize(..7)).unwrap_or(&Group::Rotations);
        let mut sample = || {
            let turn =
                Orientation::from_index(rng.usize(..Orientation::<N>::COUNT) * rng.usize(..2))
                    .unwrap();
            let motion = Transform::new(turn, Point::from_fn(|_| rng.i64(-99..99)));
            let mut points: Vec<_> = cloud
                .iter()
                .filter(|_| rng.u8(..8) > 0)
                .map(|&point| motion.apply(point))
                .collect();
            rng.shuffle(&mut points);
            points
        };
        let sets = [sample(), sample(), sample()];
        let least = rng.usize(2..=18);
        let found = aligned(&sets, least, group);
        assert_eq!(found, exhaustive(&sets, least, group), "{least} of {sets:?} under {group:?}");
        total += usize::from(!found.is_empty());
    }
    assert!(total > cases / 10, "only {total} cases had an overlap");
}

#[test]
fn a_long_search_reports_its_steps_and_their_limit() {
    let rng = &mut fastrand::Rng::with_seed(9);
    let cloud = Vec::from_iter((0..1500).map(|x| Point::from([x, rng.i32(0..1 << 24)])));
    let reports = std::sync::Mutex::new(Vec::new());
    let listener = |steps, limit| reports.lock().unwrap().push((steps, limit));
    let aligner = Aligner::new(12).work_limit(1 << 27).on_progress(&listener);
    assert!(!aligner.align(&cloud, &cloud).unwrap().is_empty());
    let reports = reports.into_inner().unwrap();
    assert!(!reports.is_empty() && reports.iter().all(|&(steps, of)| steps <= of && of <= 1 << 27));
}

#[test]
fn every_overlap_is_found_and_no_other() {
    let rng = &mut Rng::with_seed(1);
    check::<1>(rng, 100);
    check::<2>(rng, 300);
    check::<3>(rng, 300);
    check::<4>(rng, 20);
}

#[test]
fn an_overlap_spread_evenly_over_the_parity_classes_is_found() {
    let mut rng = Rng::with_seed(2);
    for least in 3..=17 {
        let point = |index: usize| {
            Point3::from_fn(|axis| 2 * rng.i32(-500..500) + (index >> axis & 1) as i32)
        };
        let points: Vec<_> = (0..least).map(point).collect();
        let moved: Vec<_> =
            points.iter().map(|&point| Orientation::ROTATE_Y.apply(point) + 1).collect();
        assert_eq!(Aligner::new(least).align(&points, &moved).unwrap().len(), 1);
        assert_eq!(Aligner::new(least).align(&points[1..], &moved).unwrap().len(), 0);
    }
}

#[test]
fn an_assembly_tells_groups_ambiguities_and_conflicts() {
    let motif = |x: i32, stretch: i32| {
        [(x, 0), (x + stretch, 1), (x + 1, 2 * stretch)].map(Point2::from).to_vec()
    };
    let (a, b, c) = (motif(0, 5), motif(100, 8), motif(300, 13));
    let loop_with = |last: Vec<Point2>| {
        [[&a[..], &b].concat(), [&b[..], &c].concat(), [&last[..], &a].concat()]
    };

    let sound = Aligner::new(3).assemble(loop_with(c.clone())).unwrap();
    assert!(sound.is_connected() && sound.conflicts().next().is_none());
    assert_eq!(sound.merged_points(0).len(), 9);
    assert_eq!(Aligner::new(3).assemble(loop_with(motif(301, 13))).unwrap().conflicts().count(), 1);

    let square = [(0, 0), (0, 4), (4, 0), (4, 4)].map(Point2::from).to_vec();
    let apart = Aligner::new(4).assemble([&square, &square, &a]).unwrap();
    assert_eq!(
        apart.placements().iter().map(|placement| placement.root).collect::<Vec<_>>(),
        [0, 1, 2]
    );
    assert_eq!(apart.ambiguities().map(<[_]>::len).collect::<Vec<_>>(), [4]);
}

#[test]
fn merged_points_are_the_distinct_ones_in_order_whether_few_or_many_or_far_apart() {
    let mut rng = Rng::with_seed(6);
    for (count, span) in [(300, 9999), (300, 1 << 30), (12_000, 99_999)] {
        let points: Vec<_> =
            (0..count).map(|_| Point3::from_fn(|_| rng.i64(-span..span))).collect();
        let sets = Vec::from_iter(points.windows(24).step_by(12).enumerate().map(|(set, own)| {
            let turn = Orientation::from_index(set % 24).unwrap();
            Vec::from_iter(own.iter().map(|&point| turn.apply(point) + set as i64))
        }));
        assert!(Aligner::new(12).assemble(&sets).unwrap().merged_points(0) == points);
    }
}

#[test]
fn what_cannot_be_aligned_is_refused() {
    let points = [Point2::new(1, 1), Point2::new(2, 5), Point2::new(1, 1)];
    assert_eq!(
        Aligner::new(1).align(&points[..2], &points[..2]),
        Err(AlignError::MinSharedTooSmall)
    );
    let repeated = Aligner::new(2).align(&points[..2], &points);
    assert!(matches!(repeated, Err(AlignError::RepeatedPoint { set: 1, first: 0, second: 2, .. })));
    let far = Aligner::new(2).align(&[Point([u32::MAX])], &[]);
    assert!(matches!(far, Err(AlignError::OutOfRange { set: 0, point: 0, .. })));
    let lattice: Vec<_> = Bounds3::new(Point3::ZERO, Point3::splat(5)).points().collect();
    let cramped = Aligner::new(12).work_limit(100_000);
    let error = cramped.align(&lattice, &lattice).unwrap_err();
    assert!(matches!(error, AlignError::TooMuchWork { .. }));
    assert!(error.to_string().contains("`work_limit`"));
}

#[test]
fn weaker_matches_keep_a_pair_apart_until_more_shared_points_are_asked_for() {
    let mut rng = Rng::with_seed(5);
    let strip = Bounds2::new(Point2::ZERO, Point2::new(29, 9));
    let whole = Vec::from_iter(strip.points().filter(|_| rng.bool()));
    let part = Vec::from_iter(whole.iter().copied().filter(|point| point.x() < 20));

    let lenient = Aligner::new(part.len() / 2).assemble([&whole, &part]).unwrap();
    assert!(!lenient.is_connected());
    let ways = lenient.ambiguities().next().unwrap();
    let mut shared = Vec::from_iter(ways.iter().map(|way| way.shared));
    shared.sort_unstable();
    let [.., second_best, best] = shared[..] else { panic!("an ambiguity has two ways") };
    assert!(best == part.len() && second_best < best);

    let strict = Aligner::new(second_best + 1).assemble([&whole, &part]).unwrap();
    assert!(strict.is_connected());
    assert_eq!(strict.placements()[1].transform, Transform::IDENTITY);
}

#[test]
fn dense_sets_are_found_in_themselves_and_in_a_scene() {
    let square: Vec<_> = Bounds2::new(Point2::ZERO, Point2::splat(15)).points().collect();
    let twice = [square.clone(), square];
    for least in [12, 250, 256] {
        let expected = exhaustive(&twice, least, Group::Rotations);
        assert_eq!(aligned(&twice, least, Group::Rotations), expected);
    }

    let mut rng = Rng::with_seed(3);
    let scene: Vec<_> =
        Bounds3::new(Point3::ZERO, Point3::splat(38)).points().filter(|_| rng.bool()).collect();
    let (window, motion) = (
        Bounds3::new(Point3::splat(9), Point3::splat(16)),
        Transform::new(Orientation::ROTATE_X, Point3::ONE),
    );
    let mut model: Vec<_> = scene
        .iter()
        .filter(|&&point| window.contains(point))
        .map(|&point| motion.apply(point))
        .collect();
    let whole = model.len();
    model.push(Point3::splat(99));
    let found = Aligner::new(whole).align(&scene, &model).unwrap();
    assert_eq!(
        Vec::from_iter(found.iter().map(|way| (way.transform.try_cast(), way.shared))),
        [(Some(motion), whole)]
    );
}

#[cfg(feature = "rayon")]
#[test]
fn the_limit_is_reached_at_the_same_set_on_any_number_of_threads() {
    let mut rng = Rng::with_seed(4);
    let points: Vec<_> = (0..35_012).map(|_| Point3::from_fn(|_| rng.i32(-9999..9999))).collect();
    let mut refusals = BTreeSet::new();
    for limit in (400_000..650_000).step_by(17_000) {
        let [alone, together] = [1, 5].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| {
                Aligner::new(12).work_limit(limit).overlaps(points.windows(26).step_by(14))
            })
        });
        assert_eq!(alone, together);
        refusals.insert(alone.err().map(|error| error.to_string()));
    }
    assert!(refusals.len() > 4 && refusals.contains(&None), "{refusals:?}");
}
