//! `Aligner`, compared with trying every orientation with every pair of points.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use fastrand::Rng;
use grid_geometry::{
    AlignError, Aligner, Bounds2, Bounds3, Group, Orientation, Overlap, Point, Point2, Point3,
    Transform,
};

use crate::random::any_turn;

/// The fields of an `Overlap`, which a test cannot construct.
#[derive(Debug, PartialEq)]
struct PlainOverlap<const N: usize> {
    from: usize,
    to: usize,
    transform: Transform<i64, N>,
    shared: usize,
}

fn exhaustive<const N: usize>(
    sets: &[Vec<Point<i64, N>>],
    min_shared: usize,
    group: Group,
) -> Vec<PlainOverlap<N>> {
    let mut overlaps = Vec::new();
    for to in 0..sets.len() {
        for from in 0..to {
            for turn in group.orientations() {
                for (shift, shared) in count_shifts(&sets[from], turn, &sets[to]) {
                    if shared >= min_shared {
                        let transform = Transform::new(turn, shift);
                        overlaps.push(PlainOverlap { from, to, transform, shared });
                    }
                }
            }
        }
    }
    overlaps
}

/// Counts how often each shift takes a turned point of `from` to a point of `to`.
fn count_shifts<const N: usize>(
    from: &[Point<i64, N>],
    turn: Orientation<N>,
    to: &[Point<i64, N>],
) -> BTreeMap<Point<i64, N>, usize> {
    let mut counts = BTreeMap::new();
    for &start in from {
        for &end in to {
            *counts.entry(end - turn.apply(start)).or_insert(0) += 1;
        }
    }
    counts
}

fn aligned<const N: usize>(
    sets: &[Vec<Point<i64, N>>],
    min_shared: usize,
    group: Group,
) -> Vec<PlainOverlap<N>> {
    let overlaps = Aligner::new(min_shared).group(group).overlaps(sets).unwrap();
    let plain =
        |Overlap { from, to, transform, shared, .. }| PlainOverlap { from, to, transform, shared };
    overlaps.into_iter().map(plain).collect()
}

/// Returns most points of `cloud`, shuffled and shifted. Half of the samples are turned too.
fn sample<const N: usize>(rng: &mut Rng, cloud: &BTreeSet<Point<i64, N>>) -> Vec<Point<i64, N>> {
    let turn = if rng.bool() { any_turn(rng) } else { Orientation::IDENTITY };
    let motion = Transform::new(turn, Point::from_fn(|_| rng.i64(-99..99)));
    let most_points = cloud.iter().filter(|_| rng.u8(..8) > 0);
    let mut points = Vec::from_iter(most_points.map(|&point| motion.apply(point)));
    rng.shuffle(&mut points);
    points
}

fn sparse_cloud(rng: &mut Rng, count: usize) -> Vec<Point3> {
    Vec::from_iter((0..count).map(|_| Point3::from_fn(|_| rng.i32(-999..999))))
}

/// Each case aligns three samples of one cloud. A small span makes a lattice full of coincidences.
fn check<const N: usize>(rng: &mut Rng, cases: usize) {
    let mut with_overlaps = 0;
    for _ in 0..cases {
        let span = [1, 2, 4, 30, 1000][rng.usize(..5)];
        let scale = [1, 1, 10, 1 << 20][rng.usize(..4)];
        let cloud: BTreeSet<_> = (0..rng.usize(..26))
            .map(|_| Point::<i64, N>::from_fn(|_| rng.i64(-span..=span) * scale))
            .collect();
        let group = match rng.usize(..7) {
            0 => Group::Identity,
            1 => Group::Flips,
            2 => Group::generated_by([any_turn::<N>(rng)]),
            3 => Group::Full,
            _ => Group::Rotations,
        };
        let sets = [(); 3].map(|()| sample(rng, &cloud));
        let min_shared = rng.usize(2..=18);

        let found = aligned(&sets, min_shared, group);
        let expected = exhaustive(&sets, min_shared, group);
        assert_eq!(found, expected, "{min_shared} of {sets:?} under {group:?}");
        with_overlaps += usize::from(!found.is_empty());
    }
    assert!(with_overlaps > cases / 10, "only {with_overlaps} cases had an overlap");
}

#[test]
fn a_long_search_reports_its_steps_and_their_limit() {
    const LIMIT: u64 = 1 << 27;
    let rng = &mut Rng::with_seed(9);
    let cloud = Vec::from_iter((0..1500).map(|x| Point::from([x, rng.i32(0..1 << 24)])));
    let reports = Mutex::new(Vec::new());
    let listener = |steps, limit| reports.lock().unwrap().push((steps, limit));
    let aligner = Aligner::new(12).work_limit(LIMIT).on_progress(&listener);
    assert!(!aligner.align(&cloud, &cloud).unwrap().is_empty());

    // While the aligner tries the method by pairs, it reports the lower limit of that trial.
    let reports = reports.into_inner().unwrap();
    assert!(!reports.is_empty());
    assert!(reports.iter().all(|&(steps, limit)| steps <= limit && limit <= LIMIT));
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
    for min_shared in 3..=17 {
        let point = |index: usize| {
            Point3::from_fn(|axis| 2 * rng.i32(-500..500) + (index >> axis & 1) as i32)
        };
        let points: Vec<_> = (0..min_shared).map(point).collect();
        let moved: Vec<_> =
            points.iter().map(|&point| Orientation::ROTATE_Y.apply(point) + 1).collect();
        assert_eq!(Aligner::new(min_shared).align(&points, &moved).unwrap().len(), 1);
        assert_eq!(Aligner::new(min_shared).align(&points[1..], &moved).unwrap().len(), 0);
    }
}

#[test]
fn an_assembly_reports_groups_ambiguities_and_conflicts() {
    let triangle = |x: i32, stretch: i32| {
        [(x, 0), (x + stretch, 1), (x + 1, 2 * stretch)].map(Point2::from).to_vec()
    };
    let [a, b, c] = [triangle(0, 5), triangle(100, 8), triangle(300, 13)];
    // Three sets in a ring, each of which shares a triangle with the next.
    let ring = |last_c: &[Point2]| {
        let sets = [[&a[..], &b].concat(), [&b[..], &c].concat(), [last_c, &a].concat()];
        Aligner::new(3).assemble(sets).unwrap()
    };

    let consistent = ring(&c);
    assert!(consistent.is_connected() && consistent.conflicts().next().is_none());
    assert_eq!(consistent.merged_points(0).len(), 9);
    let off_by_one = ring(&triangle(301, 13));
    assert_eq!(off_by_one.conflicts().count(), 1);

    let square = [(0, 0), (0, 4), (4, 0), (4, 4)].map(Point2::from).to_vec();
    let apart = Aligner::new(4).assemble([&square, &square, &a]).unwrap();
    assert_eq!(Vec::from_iter(apart.placements().iter().map(|placed| placed.root)), [0, 1, 2]);
    assert_eq!(Vec::from_iter(apart.ambiguities().map(|ways| ways.len())), [4]);
}

#[test]
fn a_placement_names_the_set_that_it_was_placed_against() {
    let rng = &mut Rng::with_seed(7);
    let points = sparse_cloud(rng, 40);
    // Set 1 overlaps only set 2, so it is placed against a later set.
    let sets = [&points[..20], &points[25..], &points[15..32]];
    let assembly = Aligner::new(5).assemble(sets).unwrap();
    let placed = assembly.placements().iter().map(|placed| (placed.against, placed.shared));
    assert_eq!(Vec::from_iter(placed), [(None, 0), (Some(2), 7), (Some(0), 5)]);
}

#[test]
fn sets_in_different_groups_are_not_in_conflict() {
    let square = [(0, 0), (0, 4), (4, 0), (4, 4)].map(Point2::from);
    let assembly = Aligner::new(4).assemble([square, square.map(|point| point + 9)]).unwrap();
    assert_eq!(assembly.ambiguities().count(), 1);
    assert_eq!(assembly.conflicts().count(), 0);
}

#[test]
fn merged_points_are_the_distinct_ones_in_order_whether_few_or_many_or_far_apart() {
    let mut rng = Rng::with_seed(6);
    for (count, span) in [(300, 9999), (300, 1 << 30), (12_000, 99_999)] {
        let points: Vec<_> =
            (0..count).map(|_| Point3::from_fn(|_| rng.i64(-span..span))).collect();
        let sets =
            Vec::from_iter(points.windows(24).step_by(12).enumerate().map(|(set, window)| {
                let turn = Orientation::from_index(set % 24).unwrap();
                Vec::from_iter(window.iter().map(|&point| turn.apply(point) + set as i64))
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
fn a_repeated_point_is_refused_in_a_sparse_set_of_any_size() {
    let rng = &mut Rng::with_seed(8);
    let other = sparse_cloud(rng, 20);
    // These are too small to be indexed, small enough for one vector, and larger than that.
    for count in [5, 20, 50] {
        let mut points = sparse_cloud(rng, count);
        points.push(points[3]);
        let error = Aligner::new(12).overlaps([&other, &other, &points]).unwrap_err();
        assert_eq!(error.to_string(), format!("points 3 and {count} of set 2 are the same"));
    }
}

#[test]
fn points_that_agree_only_in_their_low_16_bits_do_not_coincide() {
    let common = sparse_cloud(&mut Rng::with_seed(10), 20);
    let [here, there] =
        [-1 << 15, 1 << 15].map(|x| [&common[..], &[Point3::new(x, 0, 0)]].concat());
    let overlaps = Aligner::new(12).align(&here, &there).unwrap();
    assert_eq!(Vec::from_iter(overlaps.iter().map(|overlap| overlap.shared)), [20]);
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
    for min_shared in [12, 250, 256] {
        let expected = exhaustive(&twice, min_shared, Group::Rotations);
        assert_eq!(aligned(&twice, min_shared, Group::Rotations), expected);
    }

    let mut rng = Rng::with_seed(3);
    let scene: Vec<_> =
        Bounds3::new(Point3::ZERO, Point3::splat(38)).points().filter(|_| rng.bool()).collect();
    let window = Bounds3::new(Point3::splat(9), Point3::splat(16));
    let motion = Transform::new(Orientation::ROTATE_X, Point3::ONE);
    let mut model: Vec<_> = scene
        .iter()
        .filter(|&&point| window.contains(point))
        .map(|&point| motion.apply(point))
        .collect();
    let whole = model.len();
    let stray_point = Point3::splat(99);
    model.push(stray_point);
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
