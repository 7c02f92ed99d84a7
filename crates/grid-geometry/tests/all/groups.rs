//! Subgroups and counting, against published numbers.

use std::collections::{BTreeSet, HashSet};

use grid_geometry::{
    Aligner, Face, Grid, Group, Orientation, Orientation2, Orientation3, Packing, Point, Point2,
    Point3, Shape, Symmetry,
};

/// Every subgroup is a smaller one with one more generator.
fn subgroups<const N: usize>() -> HashSet<Group> {
    let (mut found, mut new) = (HashSet::from([Group::Identity]), vec![Group::Identity]);
    while let Some(group) = new.pop() {
        let larger = Orientation::<N>::all()
            .map(|turn| Group::generated_by(group.orientations().chain([turn])));
        new.extend(larger.filter(|&larger| found.insert(larger)));
    }
    found
}

#[test]
fn the_square_has_10_subgroups_and_the_cube_98_in_33_classes() {
    assert_eq!(subgroups::<2>().len(), 10);
    let groups = subgroups::<3>();
    let class = |group: &Group| {
        let seen_from = |side: Orientation3| {
            BTreeSet::from_iter(
                group.orientations().map(|turn| side.inverse().then(turn).then(side)),
            )
        };
        Orientation3::all().map(seen_from).min()
    };
    assert_eq!((groups.len(), HashSet::<_>::from_iter(groups.iter().map(class)).len()), (98, 33));
    for group in groups {
        assert!(
            group.orientations::<3>().eq(Orientation3::all().filter(|&turn| group.contains(turn)))
        );
    }
}

#[test]
fn named_groups_have_their_members_in_any_dimension() {
    assert!(
        Group::Flips
            .orientations::<5>()
            .eq(Orientation::all().filter(|&turn| Group::Flips.contains(turn)))
    );
    assert_eq!(Group::generated_by((0..4).map(Orientation::<4>::mirror)), Group::Flips);
    assert_eq!(
        Group::Flips.intersection::<2>(Group::Rotations),
        Group::generated_by([Orientation2::ROTATE_180])
    );
    assert_eq!(Group::Full.fixing(Face::<4>::negative(3)).order::<4>(), 48);
    for (axis, turn) in [Orientation3::ROTATE_X, Orientation3::ROTATE_Y, Orientation3::ROTATE_Z]
        .into_iter()
        .enumerate()
    {
        assert_eq!(Group::turns_about(axis), Group::generated_by([turn]));
    }
}

#[test]
fn a_group_in_another_dimension_leaves_the_odd_axes_alone() {
    assert!(Group::turns_about(2).orientations().eq(Orientation2::rotations()));
    assert_eq!(Group::turns_about(0).order::<2>(), 1);
    let mirror = Group::generated_by([Orientation2::FLIP_VERTICAL]);
    assert!(mirror.orientations::<6>().eq([Orientation::IDENTITY, Orientation::mirror(1)]));
    assert!(
        mirror.contains(Orientation::<6>::mirror(1))
            && !mirror.contains(Orientation::<6>::mirror(5))
    );
}

#[test]
fn a_block_of_eight_has_23_22_and_70_colourings() {
    let size = Point3::splat(2);
    let block =
        |bits: u32| Grid::from_size_vec(size, (0..8).map(|bit| bits >> bit & 1).collect()).unwrap();
    let blocks = Vec::from_iter((0..256).map(block));
    let named = [Group::Rotations, Group::Full, Group::turns_about(1)];
    assert_eq!(named.map(|group| group.count_distinct(&blocks)), [23, 22, 70]);
    for group in subgroups::<3>() {
        assert_eq!(group.count_colorings(size, 2), Some(group.count_distinct(&blocks) as u128));
    }
    assert_eq!(Group::Full.count_colorings(Point2::new(3, 1), 2), Some(6));
    assert_eq!(
        [0, 1, 2].map(|colors| Group::Full.count_colorings(Point([i32::MAX; 3]), colors)),
        [Some(0), Some(1), None]
    );
}

#[test]
fn noughts_and_crosses_has_765_positions() {
    let is_won = |board: &Grid<u8>| {
        let lines = [[0, 1, 2], [3, 4, 5], [0, 4, 8]];
        let has = |cells: &[u8], [a, b, c]: [usize; 3]| {
            cells[a] != 0 && cells[a] == cells[b] && cells[b] == cells[c]
        };
        Orientation2::rotations()
            .any(|turn| lines.iter().any(|&line| has(board.to_oriented(turn).as_slice(), line)))
    };
    let (mut all, mut latest) = (Vec::new(), BTreeSet::from([Grid::filled(3, 3, 0)]));
    for player in [1, 2].into_iter().cycle().take(10) {
        let mut next = BTreeSet::new();
        for board in latest.iter().filter(|board| !is_won(board)) {
            next.extend(board.positions(&0).map(|point| {
                let mut board = board.clone();
                board[point] = player;
                board
            }));
        }
        all.extend(std::mem::replace(&mut latest, next));
    }
    assert_eq!(Group::Full.count_distinct(&all), 765);
}

#[test]
fn any_group_serves_for_packing_and_aligning() {
    let (lying, upright) = (Point3::new(2, 1, 1), Group::turns_about(2));
    let fillings = |size| {
        Packing::new(Shape::solid(size), &[Shape::solid(lying)], upright).solutions().count()
    };
    assert_eq!([Point3::new(1, 2, 1), Point3::new(1, 1, 2)].map(fillings), [1, 0]);

    let points = [[0, 0, 0], [1, 2, 3], [7, 0, 5], [2, 9, 4]].map(Point3::from);
    for turn in Orientation3::all() {
        let found =
            Aligner::new(4).group(upright).align(&points, &points.map(|point| turn.apply(point)));
        assert_eq!(found.unwrap().len(), usize::from(upright.contains(turn)));
    }
}
