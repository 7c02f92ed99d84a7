//! Arithmetic that overflows panics, and the panic points at the caller's code.

use std::cell::RefCell;
use std::hint::black_box;
use std::panic;

use grid_geometry::{Bounds, Direction, Face, Orientation2, Point2, Transform};

// The file in which this thread last panicked.
thread_local!(static LAST_PANIC: RefCell<Option<String>> = const { RefCell::new(None) });

/// Each expression must panic in this file.
macro_rules! assert_all_panic_here {
    ($($overflows:expr,)*) => {$(
        let _ = panic::catch_unwind(|| _ = black_box($overflows));
        assert_eq!(LAST_PANIC.take().as_deref(), Some(file!()), "{}", stringify!($overflows));
    )*};
}

#[test]
#[cfg_attr(not(debug_assertions), ignore = "this crate's release build has no overflow checks")]
fn an_overflow_names_the_callers_line() {
    let default_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        LAST_PANIC.set(panic.location().map(|place| place.file().to_owned()));
        default_hook(panic);
    }));

    let [low, high] = black_box([i32::MIN, i32::MAX]).map(Point2::splat);
    let everything = Bounds::new(low, high);
    let turn = Orientation2::ROTATE_180;
    let half_turn = Transform::from(turn);
    let shift = Transform::from_translation(high);
    let changed = |mut point: Point2, change: fn(&mut Point2)| {
        change(&mut point);
        point
    };
    assert_all_panic_here! {
        high + high,
        high + 1,
        low - 1,
        high * 2,
        low / -1,
        high % 0,
        -low,
        changed(high, |point| *point += 1),
        changed(high, |point| *point *= *point),
        high + Direction::Right,
        changed(low, |point| *point -= Direction::Down),
        low - Face::positive(0),
        changed(high, |point| *point += Face::positive(1)),
        low.abs(),
        low.div_euclid(-Point2::ONE),
        low.rem_euclid(Point2::ZERO),
        high.element_sum(),
        high.element_product(),
        high.dot(high),
        high.extend(0).cross(low.extend(0)),
        low.manhattan_distance(high),
        low.distance_squared(high),
        turn * low,
        turn.apply_to_cell(low, high),
        shift * high,
        shift * shift,
        shift.apply_to_cell(high),
        shift.apply_to_cells(everything),
        half_turn.apply_to_bounds(everything),
        Transform::from_translation(low).inverse(),
        everything.size(),
        everything.shifted(high),
        Bounds::from_min_size(high, high),
    }
}
