//! Orienting a 4096 x 4096 grid beside other crates, and the other kernels on each vector path.

use std::hint::black_box;

use grid_geometry::{Aligner, BitGrid, Grid, Orientation2, Pattern, Point3, TileSet};
use image::{GrayImage, imageops};
use ndarray::{Array2, Axis};
use test_support::bench::{medians, on_each_path, section};

const SIDE: usize = 4096;

fn main() {
    let mut rng = fastrand::Rng::with_seed(1);
    let bytes = Grid::from_fn(SIDE, SIDE, |_| rng.u8(..));
    let bits = BitGrid::from(&bytes.map(|&byte| byte < 64));
    if section("orienting beside peers") {
        beside_peers(&bytes, &bits);
    }
    if section("kernels") {
        kernels(&bits, &mut rng);
    }
}

/// Each crate makes a new grid in row order from a borrowed one, by the shortest way that it offers.
fn beside_peers(bytes: &Grid<u8>, bits: &BitGrid) {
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

fn kernels(bits: &BitGrid, rng: &mut fastrand::Rng) {
    let ones = bits.ones().count();
    on_each_path("count 4096 x 4096", 1, || assert_eq!(black_box(bits).count_ones(), ones));
    let transposed = BitGrid::from(&bits.to_grid().oriented(Orientation2::TRANSPOSE).to_grid());
    on_each_path("transpose 4096 x 4096", 1, || {
        assert!(bits.oriented(Orientation2::TRANSPOSE) == transposed)
    });

    let pattern =
        Pattern::parse("#..#..#..#\n.##..##..#\n#...#...#.", |c| (c == '#').then_some(true))
            .unwrap();
    let found = bits.to_grid().find(&pattern, Orientation2::all()).len();
    on_each_path("find in 8 orientations", 1, || {
        assert_eq!(bits.find(&pattern, Orientation2::all()).len(), found)
    });

    let mut tiles = TileSet::new(8);
    let tile = BitGrid::from_fn(8, 8, |_| rng.bool());
    tiles.push(&tile);
    let layout = Grid::from_fn(512, 512, |_| (0, Orientation2::ALL[rng.usize(..8)]));
    on_each_path("mosaic of 512 x 512 tiles", 1, || {
        assert_eq!(
            tiles.mosaic(512, 512, |place| layout[place]).count_ones(),
            512 * 512 * tile.count_ones()
        )
    });

    let points: Vec<_> = (0..14_012).map(|_| Point3::from_fn(|_| rng.i32(-1000..1000))).collect();
    let chain = || points.windows(26).step_by(14);
    on_each_path("align 1000 sets of 26", 1, || {
        assert_eq!(Aligner::new(12).overlaps(chain()).unwrap().len(), 999)
    });
}
