//! The orientations against outside tables, and the laws of their groups.

use std::collections::BTreeSet;

use grid_geometry::{
    BitGrid, Direction, Face, Grid, Group, Orientation, Orientation2, Orientation3,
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

/// MagicaVoxel's bytes: the map with no sign bit set, the proper bytes and the mirrored ones.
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
        assert_eq!(
            (turn.to_string().as_str(), turn.to_exif(), turn.to_tiled_flags()),
            (text, tag, flags)
        );
        assert_eq!(
            (Orientation2::from_exif(tag), Orientation2::from_tiled_flags(flags)),
            (Ok(turn), Ok(turn))
        );
        assert_eq!(Orientation2::split_tiled_gid(flags | 0x1000_0009), (9, turn));
        assert_eq!((turn.swaps_axes(), turn.is_mirrored()), (index % 2 == 1, index >= 4));
    }
    assert!([0, 9, 256].iter().all(|&tag| Orientation2::from_exif(tag).is_err()));
    assert!([1, 0x1000_0000].iter().all(|&flags| Orientation2::from_tiled_flags(flags).is_err()));
}

#[test]
fn sides_and_their_edges_go_where_the_numbering_says() {
    let tile: BitGrid = "##...\n....#\n.....\n#...#\n#.##.".parse().unwrap();
    for (k, turn) in Orientation2::all().enumerate() {
        for (s, side) in Direction::ALL.into_iter().enumerate() {
            let old = Direction::ALL[if k < 4 { k + s } else { k - s } % 4];
            assert_eq!(turn.apply_to_side(old), side);
            assert_eq!(turn.apply(old.step::<i32>()), side.step());
            assert_eq!(Orientation2::taking_side(old, side, k >= 4), turn);
            assert_eq!(
                tile.oriented(turn).edge(side),
                if k < 4 { tile.edge(old) } else { tile.edge(old).reversed() }
            );
        }
    }
}

#[test]
fn each_godot_index_is_its_rotation() {
    for (index, (text, byte)) in (0..).zip(GODOT) {
        let turn: Orientation3 = text.parse().unwrap();
        assert_eq!(
            (Orientation3::from_godot(index), turn.to_godot(), turn.to_magica_voxel()),
            (Ok(turn), Ok(index), byte)
        );
    }
    assert!((24..=255).all(|index| Orientation3::from_godot(index).is_err()));
    assert!(Orientation3::all().all(|turn| turn.to_godot().is_ok() == turn.is_rotation()));
}

#[test]
fn each_magica_voxel_byte_is_its_orientation() {
    let point = Point3::new(1, 2, 3);
    for (text, proper, mirrored) in MAGICA_VOXEL {
        for byte in proper.into_iter().chain(mirrored) {
            let turn = Orientation3::from_magica_voxel(byte).unwrap();
            let signs = Point3::from_fn(|row| if byte >> (4 + row) & 1 == 1 { -1 } else { 1 });
            assert_eq!(
                turn.apply(point),
                text.parse::<Orientation3>().unwrap().apply(point) * signs
            );
            assert_eq!(
                (turn.is_rotation(), turn.to_magica_voxel()),
                (proper.contains(&byte), byte)
            );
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
        assert_eq!(
            turn.apply(Point3::<i32>::X).cross(turn.apply(Point3::Y)),
            turn.apply(Point3::Z)
        );
    }
}

fn check_each<const N: usize>(count: usize) {
    let point = Point::<i32, N>::from_fn(|axis| axis as i32 + 1);
    assert_eq!(
        Orientation::<N>::all().map(|turn| turn.apply(point)).collect::<BTreeSet<_>>().len(),
        count
    );
    assert_eq!((Orientation::<N>::COUNT, Orientation::<N>::from_index(count)), (count, None));
    for (index, turn) in Orientation::<N>::all().enumerate() {
        assert_eq!((turn.index(), turn.is_rotation()), (index, index < count / 2));
        assert_eq!(turn.to_string().parse(), Ok(turn));
        assert_eq!(Orientation::from_matrix(turn.to_matrix::<i8>()), Some(turn));
        assert_eq!(turn.to_matrix().map(|row| Point(row).dot(point)), turn.apply(point).0);
        assert_eq!(
            (turn.then(turn.inverse()), turn.inverse().then(turn)),
            (Orientation::IDENTITY, Orientation::IDENTITY)
        );
        assert!(
            Face::all()
                .all(|face| turn.apply_to_face(face).normal::<i8>() == turn.apply(face.normal()))
        );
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
    let far = Orientation::<40>::quarter_turn(0, 39);
    assert_eq!(
        (far.to_string().parse(), far.apply(Point::<i8, 40>::X)),
        (Ok(far), Point::unit(39))
    );
}

fn check_laws<const N: usize>(thirds: usize) {
    let point = Point::<i32, N>::from_fn(|axis| axis as i32 + 1);
    for a in Orientation::<N>::all() {
        for b in Orientation::all() {
            assert_eq!(a.then(b).apply(point), b.apply(a.apply(point)));
            assert_eq!((b * a, (b * a).inverse()), (a.then(b), a.inverse() * b.inverse()));
            assert_eq!(a.then(b).is_mirrored(), a.is_mirrored() != b.is_mirrored());
            assert!(
                Orientation::all().take(thirds).all(|c| a.then(b).then(c) == a.then(b.then(c)))
            );

            let (first, second) =
                (Transform::new(a, point * 10), Transform::new(b, point * -7 + 3));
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
    fn orders<const N: usize>(group: Group) -> [usize; 6] {
        let order = |turn| {
            1 + std::iter::successors(Some(turn), |&power| Some(power * turn))
                .take_while(|&power: &Orientation<N>| power != Orientation::IDENTITY)
                .count()
        };
        [1, 2, 3, 4, 5, 6]
            .map(|wanted| group.orientations().filter(|&turn| order(turn) == wanted).count())
    }
    assert_eq!(orders::<2>(Group::Full), [1, 5, 0, 2, 0, 0]);
    assert_eq!(orders::<3>(Group::Rotations), [1, 9, 8, 6, 0, 0]);
    assert_eq!(orders::<3>(Group::Full), [1, 19, 8, 12, 0, 8]);
}

#[test]
fn taking_finds_what_trying_all_finds() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let [from, to] = [(); 2]
            .map(|()| Point::<i8, 4>::from_fn(|_| [-2, -1, 0, 1, 1, 2, i8::MIN][rng.usize(..7)]));
        let mut found: Vec<_> = Orientation::taking(from, to).collect();
        found.sort();
        assert_eq!(
            found,
            Orientation::all()
                .filter(|turn| turn.checked_apply(from) == Some(to))
                .collect::<Vec<_>>()
        );
    }
}

#[test]
fn text_is_read_kindly_and_refused_with_a_reason() {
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
    assert_eq!(Orientation2::from_matrix([[1, 1], [0, 1]]), None);
    assert_eq!(Orientation2::ROTATE_CW.checked_apply(Point2::new(0, i32::MIN)), None);
}
