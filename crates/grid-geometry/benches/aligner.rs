//! Times the aligner on dense sets, beside a plain loop, and on many sets that all overlap.

use fastrand::Rng;
use grid_geometry::{Aligner, Bounds, Group, Orientation, Orientation3, Point, Point3};
use rustc_hash::FxHashSet;
use test_support::bench::{beside, median, section};

fn main() {
    let rng = &mut Rng::with_seed(1);
    if section("aligning dense sets") {
        dense_sets(rng);
    }
    if section("aligning crowds") {
        for (sets, points) in [(150, 100), (1000, 26), (3, 4000)] {
            crowd(rng, sets, points);
        }
    }
}

fn dense_sets(rng: &mut Rng) {
    // A cube with 60% of its voxels.
    let mut blob = |side: i32| {
        let cube = Bounds::from_min_size(Point3::ZERO, Point3::splat(side));
        Vec::from_iter(cube.points().filter(|_| rng.u8(..5) < 3))
    };
    let [model, large_scene, small_scene] = [blob(8), blob(37), blob(8)];

    let turn = Group::Rotations.orientations::<3>().nth(7).unwrap();
    let placed = model.iter().map(|&voxel| turn.apply(voxel) + 50);
    for mut scene in [small_scene, large_scene] {
        scene.extend(placed.clone());
        find(&format!("{} voxels in {}", model.len(), scene.len()), &model, &scene);
    }

    let square = Vec::from_iter(Bounds::from_min_size(Point::ZERO, [16, 16].into()).points());
    find("a solid 16 x 16 in itself", &square, &square);
}

/// Aligns copies of one cloud, each in its own frame, so that every two of them overlap.
fn crowd(rng: &mut Rng, sets: i32, points: usize) {
    let cloud = Vec::from_iter((0..points).map(|_| Point3::from_fn(|_| rng.i32(-500..500))));
    let moved_cloud = |(shift, turn): (i32, Orientation3)| {
        Vec::from_iter(cloud.iter().map(|&point| turn.apply(point) + shift))
    };
    let turns = Group::Rotations.orientations().cycle();
    let crowd = Vec::from_iter((0..sets).zip(turns).map(moved_cloud));

    let pairs = (sets * (sets - 1) / 2) as usize;
    let overlaps = || Aligner::new(12).overlaps(crowd.iter().map(Vec::as_slice)).unwrap();
    let time = median(|| assert_eq!(overlaps().len(), pairs));
    println!("{sets} sets of the same {points} points: {time:.1?}");
}

/// Times two ways of counting the places where the whole model lies in the scene.
fn find<const N: usize>(name: &str, model: &[Point<i32, N>], scene: &[Point<i32, N>]) {
    let by_one_anchor = || {
        let present = FxHashSet::from_iter(scene.iter().copied());
        let ways = |turn: Orientation<N>| {
            let offsets = Vec::from_iter(model.iter().map(|&point| turn.apply(point - model[0])));
            let fits_at = |anchor: Point<i32, N>| {
                offsets.iter().all(|&offset| present.contains(&(anchor + offset)))
            };
            scene.iter().filter(|&&anchor| fits_at(anchor)).count()
        };
        Group::Rotations.orientations().map(ways).sum::<usize>()
    };
    beside(name, || Aligner::new(model.len()).align(model, scene).unwrap().len(), by_one_anchor);
}
