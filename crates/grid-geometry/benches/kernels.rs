//! The kernels on each vector path.

use std::hint::black_box;

use grid_geometry::{Aligner, BitGrid, Grid, Orientation2, Pattern, Point3, TileSet};
use test_support::bench::{on_each_path, section};

fn main() {
    if section("kernels") {
        let rng = &mut fastrand::Rng::with_seed(1);
        kernels(&BitGrid::from_fn(4096, 4096, |_| rng.u8(..) < 64), rng);
    }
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
    let match_count = bits.to_grid().find(&pattern, Orientation2::all()).len();
    on_each_path("find in 8 orientations", 1, || {
        assert_eq!(bits.find(&pattern, Orientation2::all()).len(), match_count)
    });

    let mut tiles = TileSet::new(8);
    let tile = BitGrid::from_fn(8, 8, |_| rng.bool());
    tiles.push(&tile);
    let layout = Grid::from_fn(512, 512, |_| (0, Orientation2::ALL[rng.usize(..8)]));
    on_each_path("mosaic of 512 x 512 tiles", 1, || {
        let picture = tiles.mosaic(512, 512, |place| layout[place]);
        assert_eq!(picture.count_ones(), 512 * 512 * tile.count_ones());
    });

    // Each set has 14 new points, and shares 12 with the set before it.
    let points: Vec<_> =
        (0..1000 * 14 + 12).map(|_| Point3::from_fn(|_| rng.i32(-1000..1000))).collect();
    let chain = || points.windows(26).step_by(14);
    on_each_path("align 1000 sets of 26", 1, || {
        assert_eq!(Aligner::new(12).overlaps(chain()).unwrap().len(), 999)
    });
}
