//! Orientations, compared with the tables of other programs and with the group laws.

use std::collections::BTreeSet;

use grid_geometry::{
    BitGrid, Direction, Face, FormatError, Grid, Group, Orientation, Orientation2, Orientation3,
    ParseOrientationError, Point, Point2, Point3, Transform,
};

/// By index: what becomes of ABC/DEF/GHJ, where (x, y) goes, the EXIF tag and Tiled's flags.
const PLANE: [(&str, &str, u16, u32); 8] = [
    ("ABC/DEF/GHJ", "(x,y)", 1, 0x0000_0000),
    ("CFJ/BEH/ADG", "(y,-x)", 8, 0x6000_0000),
    ("JHG/FED/CBA", "(-x,-y)", 3, 0xC000_0000),
    ("GDA/HEB/JFC", "(-y,x)", 6, 0xA000_0000),
    ("CBA/FED/JHG", "(-x,y)", 2, 0x8000_0000),
    ("JFC/HEB/GDA", "(-y,-x)", 7, 0xE000_0000),
    ("GHJ/DEF/ABC", "(x,-y)", 4, 0x4000_0000),
    ("ADG/BEH/CFJ", "(y,x)", 5, 0x2000_0000),
];

/// The Tiled flag that only hexagonal maps use.
const TILED_HEXAGONAL: u32 = 0x1000_0000;

/// Godot's rotations by their index, each with its MagicaVoxel byte.
#[rustfmt::skip]
const GODOT: [(&str, u8); 24] = [
    ("x,y,z", 4), ("-y,x,z", 17), ("-x,-y,z", 52), ("y,-x,z", 33),
    ("x,-z,y", 40), ("z,x,y", 2), ("-x,z,y", 24), ("-z,-x,y", 50),
    ("x,-y,-z", 100), ("y,x,-z", 65), ("-x,y,-z", 84), ("-y,-x,-z", 113),
    ("x,z,-y", 72), ("-z,x,-y", 82), ("-x,-z,-y", 120), ("z,-x,-y", 98),
    ("z,y,-x", 70), ("-y,z,-x", 89), ("-z,-y,-x", 118), ("y,-z,-x", 105),
    ("z,-y,x", 38), ("y,z,x", 9), ("-z,y,x", 22), ("-y,-z,x", 57),
];

/// For each order of the axes: the order, MagicaVoxel's bytes for its rotations, and those for its
/// mirror images.
const MAGICA_VOXEL: [(&str, [u8; 4], [u8; 4]); 6] = [
    ("x,y,z", [4, 52, 84, 100], [20, 36, 68, 116]),
    ("y,z,x", [9, 57, 89, 105], [25, 41, 73, 121]),
    ("z,x,y", [2, 50, 82, 98], [18, 34, 66, 114]),
    ("y,x,z", [17, 33, 65, 113], [1, 49, 81, 97]),
    ("x,z,y", [24, 40, 72, 120], [8, 56, 88, 104]),
    ("z,y,x", [22, 38, 70, 118], [6, 54, 86, 102]),
];

#[test]
fn each_orientation_of_the_plane_has_its_grid_text_exif_tag_and_tiled_flags() {
    let grid: Grid<char> = "ABC\nDEF\nGHJ".parse().unwrap();
    for (index, (cells, text, tag, flags)) in PLANE.into_iter().enumerate() {
        let turn = Orientation2::from_index(index).unwrap();
        assert_eq!(grid.oriented(turn).to_string(), cells.replace('/', "\n"));
        assert_eq!(turn.to_string(), text);
        assert_eq!(turn.swaps_axes(), index % 2 == 1);
        assert_eq!(turn.is_mirrored(), index >= 4);

        assert_eq!(turn.to_exif(), tag);
        assert_eq!(Orientation2::from_exif(tag), Ok(turn));

        assert_eq!(turn.to_tiled_flags(), flags);
        assert_eq!(Orientation2::from_tiled_flags(flags), Ok(turn));
        assert_eq!(Orientation2::split_tiled_gid(flags | TILED_HEXAGONAL | 9), (9, turn));
    }

    for tag in [0, 9, 256] {
        assert_eq!(Orientation2::from_exif(tag), Err(FormatError::Exif(tag)));
    }
    for flags in [1, TILED_HEXAGONAL] {
        assert_eq!(Orientation2::from_tiled_flags(flags), Err(FormatError::Tiled(flags)));
    }
}

#[test]
fn sides_and_their_edges_go_where_the_numbering_says() {
    let tile: BitGrid = "##...\n....#\n.....\n#...#\n#.##.".parse().unwrap();
    for turn in Orientation2::all() {
        let is_mirrored = turn.index() >= 4;
        for side in Direction::ALL {
            // The side that the turn takes to `side`.
            let source_index =
                if is_mirrored { turn.index() - side.index() } else { turn.index() + side.index() };
            let source = Direction::ALL[source_index % 4];
            assert_eq!(turn.apply_to_side(source), side);
            assert_eq!(turn.apply(source.step::<i32>()), side.step());
            assert_eq!(Orientation2::taking_side(source, side, is_mirrored), turn);

            let edge = if is_mirrored { tile.edge(source).reversed() } else { tile.edge(source) };
            assert_eq!(tile.oriented(turn).edge(side), edge);
        }
    }
}

#[test]
fn each_godot_index_is_its_rotation() {
    for (index, (text, byte)) in (0..).zip(GODOT) {
        let turn: Orientation3 = text.parse().unwrap();
        assert_eq!(Orientation3::from_godot(index), Ok(turn));
        assert_eq!(turn.to_godot(), Ok(index));
        assert_eq!(turn.to_magica_voxel(), byte);
    }
    assert!((24..=255).all(|index| Orientation3::from_godot(index).is_err()));
    assert!(Orientation3::all().all(|turn| turn.to_godot().is_ok() == turn.is_rotation()));
}

#[test]
fn each_magica_voxel_byte_is_its_orientation() {
    let point = Point3::new(1, 2, 3);
    for (order, rotations, mirror_images) in MAGICA_VOXEL {
        let reordered = order.parse::<Orientation3>().unwrap().apply(point);
        for byte in rotations.into_iter().chain(mirror_images) {
            let turn = Orientation3::from_magica_voxel(byte).unwrap();
            let signs = Point3::from_fn(|row| if byte >> (4 + row) & 1 == 1 { -1 } else { 1 });
            assert_eq!(turn.apply(point), reordered * signs);
            assert_eq!(turn.is_rotation(), rotations.contains(&byte));
            assert_eq!(turn.to_magica_voxel(), byte);
        }
    }
    assert_eq!((0..=255).filter(|&byte| Orientation3::from_magica_voxel(byte).is_ok()).count(), 48);
}

#[test]
fn the_numbering_of_space_never_changes() {
    let listed: Vec<_> = Orientation3::rotations().map(|turn| turn.to_string()).collect();
    assert_eq!(
        listed.join(" "),
        "(x,y,z) (-x,z,y) (y,-x,z) (y,z,x) (z,x,y) (z,y,-x) \
         (-x,-y,z) (x,z,-y) (-y,x,z) (-y,z,-x) (z,-x,-y) (z,-y,x) \
         (-x,y,-z) (x,-z,y) (y,x,-z) (y,-z,-x) (-z,-x,y) (-z,y,x) \
         (x,-y,-z) (-x,-z,-y) (-y,-x,-z) (-y,-z,x) (-z,x,-y) (-z,-y,-x)"
    );
    for turn in Orientation3::rotations() {
        assert_eq!(turn.then(Orientation3::mirror(0)).index(), turn.index() + 24);
        // A rotation keeps the axes right-handed.
        let [x, y, z] = [Point3::<i32>::X, Point3::Y, Point3::Z].map(|axis| turn.apply(axis));
        assert_eq!(x.cross(y), z);
    }
}

/// Checks that there are `count` different orientations, and converts each to its other forms and
/// back.
fn check_each<const N: usize>(count: usize) {
    let point = Point::<i32, N>::from_fn(|axis| axis as i32 + 1);
    let images: BTreeSet<_> = Orientation::<N>::all().map(|turn| turn.apply(point)).collect();
    assert_eq!(images.len(), count);
    assert_eq!(Orientation::<N>::COUNT, count);
    assert_eq!(Orientation::<N>::from_index(count), None);

    for (index, turn) in Orientation::<N>::all().enumerate() {
        assert_eq!(turn.index(), index);
        assert_eq!(turn.is_rotation(), index < count / 2);
        assert_eq!(turn.to_string().parse(), Ok(turn));
        assert_eq!(Orientation::from_matrix(turn.to_matrix::<i8>()), Some(turn));
        assert_eq!(turn.to_matrix().map(|row| Point(row).dot(point)), turn.apply(point).0);
        assert_eq!(turn.then(turn.inverse()), Orientation::IDENTITY);
        assert_eq!(turn.inverse().then(turn), Orientation::IDENTITY);
        for face in Face::all() {
            assert_eq!(turn.apply_to_face(face).normal::<i8>(), turn.apply(face.normal()));
        }
    }
}

#[test]
fn every_dimension_has_its_count_and_each_orientation_survives_every_form() {
    check_each::<1>(2);
    check_each::<2>(8);
    check_each::<3>(48);
    check_each::<4>(384);
    check_each::<5>(3840);
    check_each::<6>(46080);
}

#[test]
fn orientations_work_in_more_dimensions_than_can_be_numbered() {
    let turn = Orientation::<40>::quarter_turn(0, 39);
    assert_eq!(turn.to_string().parse(), Ok(turn));
    assert_eq!(turn.apply(Point::<i8, 40>::X), Point::unit(39));
}

/// Checks every pair of orientations. Associativity needs a third, which is each of the first
/// `third_choices` orientations.
fn check_laws<const N: usize>(third_choices: usize) {
    let point = Point::<i32, N>::from_fn(|axis| axis as i32 + 1);
    for a in Orientation::<N>::all() {
        for b in Orientation::all() {
            assert_eq!(a.then(b).apply(point), b.apply(a.apply(point)));
            assert_eq!(b * a, a.then(b));
            assert_eq!((b * a).inverse(), a.inverse() * b.inverse());
            assert_eq!(a.then(b).is_mirrored(), a.is_mirrored() != b.is_mirrored());
            for c in Orientation::all().take(third_choices) {
                assert_eq!(a.then(b).then(c), a.then(b.then(c)));
            }

            let first = Transform::new(a, point * 10);
            let second = Transform::new(b, point * -7 + 3);
            assert_eq!(first.then(second).apply(point), second * (first * point));
            assert_eq!(first.then(first.inverse()), Transform::IDENTITY);
        }
    }
}

#[test]
fn the_group_laws_hold_for_every_pair() {
    check_laws::<2>(8);
    check_laws::<3>(48);
    check_laws::<4>(2);
}

#[test]
fn the_groups_have_the_known_numbers_of_elements_of_each_order() {
    /// How many elements have order 1, 2, … 6. The order is how often a turn must be done to get
    /// back to the identity.
    fn orders<const N: usize>(group: Group) -> [usize; 6] {
        let mut counts = [0; 6];
        for turn in group.orientations::<N>() {
            let mut power = turn;
            let mut order = 1;
            while power != Orientation::IDENTITY {
                power = power.then(turn);
                order += 1;
            }
            counts[order - 1] += 1;
        }
        counts
    }
    assert_eq!(orders::<2>(Group::Full), [1, 5, 0, 2, 0, 0]);
    assert_eq!(orders::<3>(Group::Rotations), [1, 9, 8, 6, 0, 0]);
    assert_eq!(orders::<3>(Group::Full), [1, 19, 8, 12, 0, 8]);
}

#[test]
fn taking_finds_what_trying_all_finds() {
    let mut rng = fastrand::Rng::with_seed(1);
    // Few values, so that many pairs match in several ways. `i8::MIN` cannot be negated.
    let mut random_point =
        || Point::<i8, 4>::from_fn(|_| rng.choice([-2, -1, 0, 1, 1, 2, i8::MIN]).unwrap());
    let mut pairs_with_several = 0;
    for _ in 0..2000 {
        let (from, to) = (random_point(), random_point());
        let expected = Orientation::all().filter(|turn| turn.checked_apply(from) == Some(to));
        let mut turns: Vec<_> = Orientation::taking(from, to).collect();
        turns.sort();
        assert_eq!(turns, Vec::from_iter(expected));
        pairs_with_several += usize::from(turns.len() > 1);
    }
    assert!(pairs_with_several > 50, "{pairs_with_several}");
}

#[test]
fn checked_apply_gives_none_only_on_overflow() {
    assert_eq!(Orientation2::ROTATE_CW.checked_apply(Point2::new(0, i32::MIN)), None);

    let motion = Transform::new(Orientation2::ROTATE_CW, Point2::new(10, 20));
    assert_eq!(motion.checked_apply(Point2::new(1, 2)), Some(Point2::new(8, 21)));
    assert_eq!(motion.checked_apply(Point2::new(0, i32::MIN)), None);
    assert_eq!(motion.checked_apply(Point2::new(i32::MAX, 0)), None);
}

#[test]
fn a_matrix_that_is_not_a_signed_permutation_is_refused() {
    for matrix in [[[1, 1], [0, 1]], [[2, 0], [0, 1]], [[1, 0], [-1, 0]]] {
        assert_eq!(Orientation2::from_matrix(matrix), None, "{matrix:?}");
    }
}

#[test]
fn each_axis_has_one_name() {
    assert_eq!("W".parse(), Ok(Face::<6>::positive(3)));
    assert_eq!("- X5".parse(), Ok(Face::<6>::negative(5)));
    for text in ["x0", "x3", "x6", "x+4", "y4", "--x", ""] {
        assert_eq!(text.parse::<Face<6>>().ok(), None, "{text}");
    }
}

#[test]
fn untidy_text_is_accepted_and_wrong_text_is_refused_with_a_reason() {
    assert_eq!(" ( +Y , \u{2212} x ) ".parse(), Ok(Orientation2::ROTATE_CCW));
    assert_eq!(
        "(x,y,z)".parse::<Orientation2>(),
        Err(ParseOrientationError::WrongLength { expected: 2, found: 3 })
    );
    assert_eq!(
        "(x,z)".parse::<Orientation2>(),
        Err(ParseOrientationError::UnknownAxis { entry: 2 })
    );
    assert_eq!("(x,-x)".parse::<Orientation2>(), Err(ParseOrientationError::RepeatedAxis));
}
