//! The optional features.

#[cfg(feature = "serde")]
mod stored {
    use std::fmt::Debug;

    use grid_geometry::{
        BitGrid, Bounds2, Direction, Face, Grid, Group, Orientation2, Pattern, Point2, Point3,
        Shape2, Transform,
    };
    use serde::{Serialize, de::DeserializeOwned};

    /// Checks that `value` is stored as exactly `stored` and is read back, and that `broken` is
    /// refused. Stored forms must never change, so the tests spell them out.
    #[track_caller]
    fn check<T: Serialize + DeserializeOwned + PartialEq + Debug>(
        value: T,
        stored: &str,
        broken: &str,
    ) {
        assert_eq!(serde_json::to_string(&value).unwrap(), stored);
        assert_eq!(serde_json::from_str::<T>(stored).unwrap(), value);
        assert!(serde_json::from_str::<T>(broken).is_err(), "{broken}");
    }

    #[test]
    fn values_come_back_and_broken_ones_do_not() {
        let point = Point2::new(1, -2);
        check(point, "[1,-2]", "[1,2,3]");
        check(Direction::Up, r#""Up""#, r#""In""#);
        check(Face::<3>::negative(2), r#""-z""#, r#""w""#);
        check(Orientation2::ROTATE_CW, r#""(-y,x)""#, r#""(x,x)""#);
        check(
            Transform::from_translation(point),
            r#"{"orientation":"(x,y)","translation":[1,-2]}"#,
            r#"{"orientation":"(x,y)"}"#,
        );
        check(
            Bounds2::<i32>::EMPTY,
            r#"{"min":[1,1],"max":[0,0]}"#,
            r#"{"min":[5,0],"max":[0,0]}"#,
        );
        check(
            Grid::filled(2, 1, 7),
            r#"{"width":2,"height":1,"cells":[7,7]}"#,
            r#"{"width":2,"height":2,"cells":[7,7]}"#,
        );
        check(
            "#.\n..".parse::<BitGrid>().unwrap(),
            r##"{"width":2,"height":2,"cells":"#..."}"##,
            r#"{"width":1,"height":1,"cells":"x"}"#,
        );
        check(
            Pattern::parse("1?", |c| c.to_digit(10)).unwrap(),
            r#"{"width":2,"height":1,"cells":[1,null]}"#,
            r#"{"width":9,"height":1,"cells":[]}"#,
        );
        check(Group::Flips, r#""Flips""#, r#""Turns""#);
        check(
            Group::generated_by([Orientation2::TRANSPOSE]),
            r#"{"Other":["(x,y)","(y,x)"]}"#,
            r#"{"Other":["(x,y)","(y,-x)"]}"#,
        );
        // These broken members do form a group, but it must be stored under its name, `Identity`.
        check(
            Group::generated_by([Orientation2::ROTATE_180]),
            r#"{"Other":["(x,y)","(-x,-y)"]}"#,
            r#"{"Other":["(x,y)"]}"#,
        );
        check(
            Grid::from_size(Point3::new(1, 2, 1), 7),
            r#"{"size":[1,2,1],"cells":[7,7]}"#,
            r#"{"size":[-1,-2,1],"cells":[7,7]}"#,
        );
        check("##".parse::<Shape2>().unwrap(), "[[0,0],[1,0]]", "[[-2147483648,0],[2147483647,0]]");
    }
}

#[cfg(feature = "mint")]
#[test]
fn mint_gets_the_same_vectors_and_matrices() {
    use grid_geometry::{Orientation2, Orientation3, Point3};

    let vector: mint::Vector3<i32> = Point3::new(1, 2, 3).into();
    assert_eq!(vector, mint::Vector3 { x: 1, y: 2, z: 3 });
    assert_eq!(Point3::from(vector), Point3::new(1, 2, 3));

    // The first column is where x goes. Both of these turns take x to y.
    let columns: mint::ColumnMatrix3<f32> = Orientation3::ROTATE_Z.into();
    let rows: mint::RowMatrix3<f32> = Orientation3::ROTATE_Z.into();
    assert_eq!(columns.x, [0.0, 1.0, 0.0].into());
    assert_eq!(rows.x, [0.0, -1.0, 0.0].into());

    let columns: mint::ColumnMatrix2<i32> = Orientation2::ROTATE_CW.into();
    let rows: mint::RowMatrix2<i32> = Orientation2::ROTATE_CW.into();
    assert_eq!(columns.x, [0, 1].into());
    assert_eq!(rows.x, [0, -1].into());
}
