//! Orienting grids and voxel models beside other crates. All answers are checked.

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
        let bytes = Grid::from_fn(SIDE, SIDE, |_| rng.u8(..));
        a_grid(&bytes, &BitGrid::from(&bytes.map(|&byte| byte < 64)));
    }
    if section("orienting a model") {
        a_model(rng);
    }
}

/// Each crate makes a new grid in row order from a borrowed one, by the shortest way that it offers.
fn a_grid(bytes: &Grid<u8>, bits: &BitGrid) {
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
        for theirs in
            [with_image(&picture, turn), with_grid(&table, turn), with_ndarray(&array, turn)]
        {
            assert!(theirs == expected.as_slice());
        }
        assert!(bits.oriented(turn) == BitGrid::from(&expected.map(|&byte| byte < 64)));

        let times = medians([
            &mut || drop(black_box(with_image(&picture, turn))),
            &mut || drop(black_box(with_grid(&table, turn))),
            &mut || drop(black_box(with_ndarray(&array, turn))),
            &mut || drop(black_box(bytes.oriented(turn).to_grid())),
            &mut || drop(black_box(bits.oriented(turn))),
        ]);
        let ratio = |ours: usize| times[..3].iter().min().unwrap().div_duration_f64(times[ours]);
        let columns: String = times.iter().map(|time| format!(" {time:>9.2?}")).collect();
        println!("{turn:8}{columns}  {:.1}x, {:.0}x", ratio(3), ratio(4));
    }
}

fn with_image(picture: &GrayImage, turn: Orientation2) -> Vec<u8> {
    let mut turned = match turn.index() {
        1 | 5 => imageops::rotate270(picture),
        2 => imageops::rotate180(picture),
        3 | 7 => imageops::rotate90(picture),
        4 => imageops::flip_horizontal(picture),
        _ => imageops::flip_vertical(picture),
    };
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
    // Transposing only changes the order in which it reads its cells.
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

fn a_model(rng: &mut Rng) {
    let model = Grid::from_size_fn(Point3::new(126, 80, 61), |_| rng.u8(..));
    let array = Array3::from_shape_vec((61, 80, 126), model.as_slice().to_vec()).unwrap();
    let with_ndarray = |turn: Orientation3| {
        // Its axes are z, y and x.
        let [x, y, z] = turn.rows();
        let mut view = array.view().permuted_axes([z, y, x].map(|face| 2 - face.axis()));
        (0..3)
            .filter(|&axis| [z, y, x][axis].is_negative())
            .for_each(|axis| view.invert_axis(Axis(axis)));
        let mut turned = Array3::zeros(view.raw_dim());
        turned.assign(&view);
        turned.into_raw_vec_and_offset().0
    };
    let ours = |turn| model.oriented(turn).to_grid().into_vec();
    assert!(Orientation3::all().all(|turn| ours(turn) == with_ndarray(turn)));
    beside(
        "126 x 80 x 61 in all 48, beside ndarray",
        || Orientation3::all().map(|turn| black_box(ours(turn))[9]).collect::<Vec<_>>(),
        || Orientation3::all().map(|turn| black_box(with_ndarray(turn))[9]).collect::<Vec<_>>(),
    );
}
