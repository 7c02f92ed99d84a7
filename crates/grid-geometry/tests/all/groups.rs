//! Subgroups and counting up to symmetry, compared with published numbers.

use std::collections::{BTreeSet, HashSet};

use grid_geometry::{
    Aligner, Face, Grid, Group, Orientation, Orientation2, Orientation3, Packing, Point, Point2,
    Point3, Shape, Symmetry,
};

/// Finds all subgroups. Each of them is a smaller subgroup with one more generator.
fn subgroups<const N: usize>() -> HashSet<Group> {
    let mut subgroups = HashSet::from([Group::Identity]);
    let mut unexplored = vec![Group::Identity];
    while let Some(group) = unexplored.pop() {
        for turn in Orientation::<N>::all() {
            let larger = Group::generated_by(group.orientations().chain([turn]));
            if subgroups.insert(larger) {
                unexplored.push(larger);
            }
        }
    }
    subgroups
}

/// The least of the group's conjugates. Two groups have the same one if they differ only in how the
/// axes are named, as the turns about x and the turns about y do.
fn least_conjugate(group: Group) -> BTreeSet<Orientation3> {
    let conjugate = |renaming: Orientation3| {
        group.orientations().map(|turn| renaming.inverse().then(turn).then(renaming)).collect()
    };
    Orientation3::all().map(conjugate).min().unwrap()
}

/// Checks that `orientations` lists what `contains` accepts, in the order of the indices.
#[track_caller]
fn check_members<const N: usize>(group: Group) {
    let accepted = Orientation::<N>::all().filter(|&turn| group.contains(turn));
    assert!(group.orientations::<N>().eq(accepted), "{group:?} in {N} dimensions");
}

#[test]
fn the_square_has_10_subgroups_and_the_cube_98_in_33_classes() {
    assert_eq!(subgroups::<2>().len(), 10);

    let groups = subgroups::<3>();
    let classes: HashSet<_> = groups.iter().map(|&group| least_conjugate(group)).collect();
    assert_eq!(groups.len(), 98);
    assert_eq!(classes.len(), 33);
}

#[test]
fn a_group_lists_its_members_in_order_in_any_dimension() {
    for group in subgroups::<3>() {
        check_members::<2>(group);
        check_members::<3>(group);
        check_members::<4>(group);
    }
    check_members::<5>(Group::Flips);
}

#[test]
fn a_group_is_the_same_however_it_is_made() {
    assert_eq!(Group::generated_by((0..4).map(Orientation::<4>::mirror)), Group::Flips);
    assert_eq!(
        Group::Flips.intersection::<2>(Group::Rotations),
        Group::generated_by([Orientation2::ROTATE_180])
    );
    assert_eq!(Group::Full.fixing(Face::<4>::negative(3)).order::<4>(), 48);

    let quarter_turns = [Orientation3::ROTATE_X, Orientation3::ROTATE_Y, Orientation3::ROTATE_Z];
    for (axis, turn) in quarter_turns.into_iter().enumerate() {
        assert_eq!(Group::turns_about(axis), Group::generated_by([turn]));
    }
}

#[test]
fn a_group_in_another_dimension_does_not_move_the_extra_or_missing_axes() {
    assert!(Group::turns_about(2).orientations().eq(Orientation2::rotations()));
    assert_eq!(Group::turns_about(0).order::<2>(), 1);

    let mirror = Group::generated_by([Orientation2::FLIP_VERTICAL]);
    assert!(mirror.orientations::<6>().eq([Orientation::IDENTITY, Orientation::mirror(1)]));
    assert!(mirror.contains(Orientation::<6>::mirror(1)));
    assert!(!mirror.contains(Orientation::<6>::mirror(5)));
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
}

#[test]
fn colourings_of_an_empty_or_huge_box_are_counted_at_once() {
    assert_eq!(Group::Full.count_colorings(Point3::ZERO, 0), Some(1));

    let huge = Point([i32::MAX; 3]);
    assert_eq!(Group::Full.count_colorings(huge, 0), Some(0));
    assert_eq!(Group::Full.count_colorings(huge, 1), Some(1));
    assert_eq!(Group::Full.count_colorings(huge, 2), None);
}

/// Whether a player has three in a row. A cell is 0 if it is empty, and otherwise the player's
/// number.
fn is_won(board: &Grid<u8>) -> bool {
    // Turning the board makes all eight lines from the top row, the middle row and one diagonal.
    const LINES: [[usize; 3]; 3] = [[0, 1, 2], [3, 4, 5], [0, 4, 8]];
    Orientation2::rotations().any(|turn| {
        let cells = board.to_oriented(turn).into_vec();
        LINES.iter().any(|&[a, b, c]| cells[a] != 0 && cells[a] == cells[b] && cells[b] == cells[c])
    })
}

#[test]
fn noughts_and_crosses_has_765_positions() {
    let mut positions = vec![Grid::filled(3, 3, 0)];
    let mut latest = BTreeSet::from_iter(positions.clone());
    for player in [1, 2].into_iter().cycle().take(9) {
        let mut next = BTreeSet::new();
        for board in latest.iter().filter(|board| !is_won(board)) {
            for point in board.positions(&0) {
                let mut after_move = board.clone();
                after_move[point] = player;
                next.insert(after_move);
            }
        }
        positions.extend(next.iter().cloned());
        latest = next;
    }
    assert_eq!(Group::Full.count_distinct(&positions), 765);
}

#[test]
fn an_unnamed_group_works_for_packing_and_aligning() {
    let upright = Group::turns_about(2);

    // A domino that lies along x can turn to lie along y, but it cannot stand up along z.
    let domino = [Shape::solid(Point3::new(2, 1, 1))];
    let solutions =
        |size| Packing::new(Shape::solid(size), &domino, upright).solutions().try_count();
    assert_eq!(solutions(Point3::new(1, 2, 1)), Ok(1));
    assert_eq!(solutions(Point3::new(1, 1, 2)), Ok(0));

    let points = [[0, 0, 0], [1, 2, 3], [7, 0, 5], [2, 9, 4]].map(Point3::from);
    for turn in Orientation3::all() {
        let turned = points.map(|point| turn.apply(point));
        let overlaps = Aligner::new(4).group(upright).align(&points, &turned).unwrap();
        assert_eq!(overlaps.len(), usize::from(upright.contains(turn)));
    }
}
