//! Compares the time to orient grids and voxel models with that of other crates. All results are
//! checked.

use std::hint::black_box;

use fastrand::Rng;
use grid_geometry::{BitGrid, Grid, Orientation2, Orientation3, Point3};
use image::{GrayImage, imageops};
use ndarray::{Array2, Array3, Axis};
use test_support::bench::{beside, medians, section};

const SIDE: usize = 4096;

fn main() {
    let rng = &mut Rng::with_seed(1);
    if section("orienting a grid") {
        compare_grids(&Grid::from_fn(SIDE, SIDE, |_| rng.u8(..)));
    }
    if section("orienting a model") {
        compare_models(rng);
    }
}

/// A bit grid in which about a quarter of the cells are set.
fn to_bits(bytes: &Grid<u8>) -> BitGrid {
    BitGrid::from(&bytes.map(|&byte| byte < 64))
}

/// Each crate makes a new grid in row order from a borrowed one, by the shortest way that it
/// offers.
fn compare_grids(bytes: &Grid<u8>) {
    let bits = to_bits(bytes);
    let cells = || bytes.as_slice().to_vec();
    let picture = GrayImage::from_vec(SIDE as u32, SIDE as u32, cells()).unwrap();
    let table = grid::Grid::from_vec(cells(), SIDE);
    let array = Array2::from_shape_vec((SIDE, SIDE), cells()).unwrap();

    println!(
        "{:8} {:>9} {:>9} {:>9} {:>9} {:>9}  against the fastest peer",
        "", "image", "grid", "ndarray", "Grid", "BitGrid"
    );
    for turn in Orientation2::all().skip(1) {
        let expected = bytes.oriented(turn).to_grid();
        // `assert_eq!` would print millions of cells if it failed.
        assert!(with_image(&picture, turn) == expected.as_slice());
        assert!(with_grid(&table, turn) == expected.as_slice());
        assert!(with_ndarray(&array, turn) == expected.as_slice());
        assert!(bits.oriented(turn) == to_bits(&expected));

        let times = medians([
            &mut || drop(black_box(with_image(&picture, turn))),
            &mut || drop(black_box(with_grid(&table, turn))),
            &mut || drop(black_box(with_ndarray(&array, turn))),
            &mut || drop(black_box(bytes.oriented(turn).to_grid())),
            &mut || drop(black_box(bits.oriented(turn))),
        ]);
        let [peer_times @ .., bytes_time, bits_time] = times;
        let fastest_peer = peer_times.into_iter().min().unwrap();
        let bytes_ratio = fastest_peer.div_duration_f64(bytes_time);
        let bits_ratio = fastest_peer.div_duration_f64(bits_time);
        let columns: String = times.iter().map(|time| format!(" {time:>9.2?}")).collect();
        println!("{turn:8}{columns}  {bytes_ratio:.1}x, {bits_ratio:.0}x");
    }
}

fn with_image(picture: &GrayImage, turn: Orientation2) -> Vec<u8> {
    let mut turned = match turn {
        Orientation2::ROTATE_CCW | Orientation2::ANTI_TRANSPOSE => imageops::rotate270(picture),
        Orientation2::ROTATE_180 => imageops::rotate180(picture),
        Orientation2::ROTATE_CW | Orientation2::TRANSPOSE => imageops::rotate90(picture),
        Orientation2::FLIP_HORIZONTAL => imageops::flip_horizontal(picture),
        Orientation2::FLIP_VERTICAL => imageops::flip_vertical(picture),
        _ => unreachable!("the identity is not timed"),
    };
    // The two transpositions take a second pass.
    if turn.is_mirrored() && turn.swaps_axes() {
        imageops::flip_horizontal_in_place(&mut turned);
    }
    turned.into_raw()
}

fn with_grid(table: &grid::Grid<u8>, turn: Orientation2) -> Vec<u8> {
    let mut turned = table.clone();
    let [horizontal, vertical] = turn.rows().map(|row| row.is_negative());
    if turn.swaps_axes() {
        turned.transpose();
    }
    match (horizontal, vertical) {
        (true, true) => turned.rotate_half(),
        (true, false) => turned.flip_cols(),
        (false, true) => turned.flip_rows(),
        (false, false) => {}
    }
    // `transpose` moves no cell, so the cells still have to be copied into row order.
    if turn.swaps_axes() {
        turned.iter_rows().flatten().copied().collect()
    } else {
        turned.into_vec()
    }
}

fn with_ndarray(array: &Array2<u8>, turn: Orientation2) -> Vec<u8> {
    let mut view = if turn.swaps_axes() { array.t() } else { array.view() };
    for (row, axis) in turn.rows().into_iter().zip([Axis(1), Axis(0)]) {
        if row.is_negative() {
            view.invert_axis(axis);
        }
    }
    let mut turned = Array2::zeros(view.raw_dim());
    turned.assign(&view);
    turned.into_raw_vec_and_offset().0
}

fn compare_models(rng: &mut Rng) {
    let model = Grid::from_size_fn(Point3::new(126, 80, 61), |_| rng.u8(..));
    let array = Array3::from_shape_vec((61, 80, 126), model.as_slice().to_vec()).unwrap();
    let with_ndarray = |turn: Orientation3| {
        // The array's axes are z, y and x, which is the reverse of ours.
        let [x, y, z] = turn.rows();
        let faces = [z, y, x];
        let mut view = array.view().permuted_axes(faces.map(|face| 2 - face.axis()));
        for (axis, face) in faces.into_iter().enumerate() {
            if face.is_negative() {
                view.invert_axis(Axis(axis));
            }
        }
        let mut turned = Array3::zeros(view.raw_dim());
        turned.assign(&view);
        turned.into_raw_vec_and_offset().0
    };
    let ours = |turn| model.oriented(turn).to_grid().into_vec();
    assert!(Orientation3::all().all(|turn| ours(turn) == with_ndarray(turn)));

    // Keep just one cell of each result, so that only one model is in memory at a time.
    beside(
        "126 x 80 x 61 in all 48, beside ndarray",
        || Orientation3::all().map(|turn| black_box(ours(turn))[9]).collect::<Vec<_>>(),
        || Orientation3::all().map(|turn| black_box(with_ndarray(turn))[9]).collect::<Vec<_>>(),
    );
}
