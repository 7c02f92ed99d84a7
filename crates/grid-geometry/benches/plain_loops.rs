//! The crate beside the loop that one would write by hand. Both sides' answers are checked.

use std::hint::black_box;

use fastrand::Rng;
use grid_geometry::{
    BitGrid, Connectivity, Grid, GridView, Group, Orientation2, Orientation3, Pattern, Point2,
    Point3, Shape3, Symmetry,
};
use rustc_hash::FxHashSet;
use test_support::bench::{beside, median, section};

type Job = fn(&mut Rng);

fn main() {
    let rng = &mut Rng::with_seed(1);
    let jobs: [(&str, Job); _] = [
        ("canonical bits", canonical_bits),
        ("symmetries", symmetries),
        ("equal views", equal_views),
        ("find", find),
        ("canonical grid", canonical_grid),
        ("paste", paste),
        ("regions", regions),
        ("polycubes", polycubes),
    ];
    for (name, job) in jobs {
        if section(name) {
            job(rng);
        }
    }
}

fn canonical_bits(rng: &mut Rng) {
    // A byte a row, the top one highest, so that words compare as the grids do.
    let to_word =
        |grid: &BitGrid| (0..8).fold(0, |word, y| word << 8 | grid.word_at(Point2::new(0, y)));
    let grids: Vec<_> = (0..1000).map(|_| BitGrid::from_fn(8, 8, |_| rng.bool())).collect();
    let words: Vec<_> = grids.iter().map(to_word).collect();

    // The least of the 8 images: the 4 flips of the word, and the 4 flips of its transpose.
    let least = |word: u64| {
        let mut transposed = word;
        for (distance, mask) in
            [(9, 0x0055_0055_0055_0055), (18, 0x3333_0000_3333), (36, 0x0f0f_0f0f)]
        {
            let difference = (transposed ^ transposed >> distance) & mask;
            transposed ^= difference | difference << distance;
        }
        let flips =
            |w: u64| w.min(w.swap_bytes()).min(w.reverse_bits()).min(w.reverse_bits().swap_bytes());
        flips(word).min(flips(transposed))
    };
    for (grid, &word) in grids.iter().zip(&words) {
        assert_eq!(to_word(&grid.canonical(Group::Full)), least(word));
    }

    // Both sides add up row 1 of each canonical form.
    let ours = |grid: &BitGrid| black_box(grid).canonical(Group::Full).word_at(Point2::Y);
    let by_hand = |&word: &u64| (least(black_box(word)) >> 48) & 0xff;
    beside(
        "1000 of 8 x 8, beside a u64",
        || grids.iter().map(ours).sum::<u64>(),
        || words.iter().map(by_hand).sum::<u64>(),
    );
}

fn symmetries(rng: &mut Rng) {
    let cube = Shape3::solid(Point3::splat(39));
    let scattered: Shape3 = cube.iter().filter(|_| rng.bool()).collect();
    let ball: Shape3 =
        cube.iter().filter(|point| point.distance_squared(Point3::splat(19)) <= 370).collect();
    for (name, shape) in [("30,000 cells, no symmetry", scattered), ("30,000 cells, all 48", ball)]
    {
        let by_hand = || {
            let cells: FxHashSet<_> = shape.iter().collect();
            let size = shape.size();
            let is_symmetry = |turn: &Orientation3| {
                shape.iter().all(|cell| cells.contains(&turn.apply_to_cell(cell, size)))
            };
            Orientation3::all().filter(is_symmetry).collect::<Vec<_>>()
        };
        beside(name, || black_box(&shape).symmetries(Group::Full), by_hand);
    }
}

fn equal_views(rng: &mut Rng) {
    for (name, one_in) in [("2 x 3, mostly unequal", 2), ("2 x 3, mostly equal", 30)] {
        let grid = Grid::from_fn(22, 23, |_| u8::from(rng.u8(..one_in) == 0));
        let views: Vec<_> = grid.windows(Point2::new(2, 3)).map(|(_, view)| view).collect();
        let by_index = |a: &GridView<u8>, b: &GridView<u8>| {
            let [width, height] = a.size().0;
            a.size() == b.size()
                && (0..height)
                    .all(|y| (0..width).all(|x| a[Point2::new(x, y)] == b[Point2::new(x, y)]))
        };
        let views = || black_box(&views).iter();
        beside(
            name,
            || views().map(|a| views().filter(|&b| a == b).count()).sum::<usize>(),
            || views().map(|a| views().filter(|b| by_index(a, b)).count()).sum::<usize>(),
        );
    }
}

fn find(rng: &mut Rng) {
    find_in("bytes of 2 values", &Grid::from_fn(1024, 1024, |_| rng.u8(..2)));
    find_in("bytes of 200 values", &Grid::from_fn(1024, 1024, |_| rng.u8(..200)));
    find_in("chars of 26 values", &Grid::from_fn(1024, 1024, |_| rng.lowercase()));
    find_in("pairs of u64", &Grid::from_fn(1024, 1024, |_| (rng.u64(..200), 0_u64)));
    find_in("u64 of 200 values", &Grid::from_fn(1024, 1024, |_| rng.u64(..200)));
}

fn find_in<T: Copy + PartialEq>(name: &str, grid: &Grid<T>) {
    let pattern = Pattern::from(grid.windows(Point2::splat(3)).nth(5000).unwrap().1);
    let by_offsets = || {
        let offset =
            |(point, &value): (Point2, &T)| ((point.y() * 1024 + point.x()) as usize, value);
        let offsets: Vec<_> = pattern.cells().map(offset).collect();
        let cells = grid.as_slice();
        let mut found = Vec::new();
        for y in 0..1022 {
            for x in 0..1022 {
                if offsets.iter().all(|&(offset, value)| cells[y * 1024 + x + offset] == value) {
                    found.push(Point2::new(x as i32, y as i32));
                }
            }
        }
        found
    };
    let ours = || {
        grid.find(&pattern, [Orientation2::IDENTITY]).iter().map(|found| found.position).collect()
    };
    beside(&format!("3 x 3 in 1024 x 1024 {name}"), ours, by_offsets);
}

fn canonical_grid(rng: &mut Rng) {
    for (name, stones) in
        [("100 boards of 19 x 19, crowded", 200), ("100 boards of 19 x 19, sparse", 5)]
    {
        let mut cell = |_| if rng.u16(..361) < stones { rng.u8(1..3) } else { 0 };
        let boards: Vec<_> = (0..100).map(|_| Grid::from_fn(19, 19, &mut cell)).collect();
        let by_views = |board: &Grid<u8>| {
            let views = Orientation2::ALL.map(|turn| board.oriented(turn)).into_iter();
            views.min_by(|a, b| a.rows().flatten().cmp(b.rows().flatten())).unwrap().to_grid()
        };
        beside(
            name,
            || boards.iter().map(|board| board.canonical(Group::Full)).collect::<Vec<_>>(),
            || boards.iter().map(by_views).collect::<Vec<_>>(),
        );
    }
}

fn paste(rng: &mut Rng) {
    let source = Grid::from_fn(1024, 1024, |_| rng.u8(..));
    for (name, side, at) in
        [("1024 x 1024 into a larger grid", 1100, 30), ("1024 x 1024 whole", 1024, 0)]
    {
        let mut ours = Grid::filled(side, side, 0);
        let mut by_hand = vec![0; side * side];
        beside(
            name,
            || black_box(&mut ours).paste(Point2::splat(at as i32), &source),
            || {
                for (y, row) in source.rows().enumerate() {
                    black_box(&mut by_hand)[(at + y) * side + at..][..1024].copy_from_slice(row);
                }
            },
        );
        assert!(ours.as_slice() == by_hand);
    }
}

fn regions(rng: &mut Rng) {
    let coarse = Grid::from_fn(64, 64, |_| rng.u8(..3));
    let grid = Grid::from_fn(512, 512, |point| coarse[point / 8]);
    let by_hand = || {
        let mut seen = grid.map(|_| false);
        let mut regions = Vec::new();
        for start in grid.bounds() {
            if std::mem::replace(&mut seen[start], true) {
                continue;
            }
            let mut points = vec![start];
            let mut done = 0;
            let mut boundary = 0;
            while let Some(&point) = points.get(done) {
                done += 1;
                for next in
                    [Point2::X, Point2::NEG_X, Point2::Y, Point2::NEG_Y].map(|step| point + step)
                {
                    if grid.get(next) != Some(&grid[start]) {
                        boundary += 1;
                    } else if !std::mem::replace(&mut seen[next], true) {
                        points.push(next);
                    }
                }
            }
            regions.push((points, boundary));
        }
        regions.iter().map(|(points, boundary)| points.len() * boundary).sum::<usize>()
    };
    let ours = || {
        grid.regions(Connectivity::Orthogonal)
            .iter()
            .map(|region| region.area() * region.boundary())
            .sum()
    };
    beside("512 x 512", ours, by_hand);
}

/// This job has no plain loop beside it.
fn polycubes(_: &mut Rng) {
    let time = median(|| assert_eq!(count_polycubes(10), 346_543));
    println!("the 346543 of 10 cells: {time:.2?}");
}

fn count_polycubes(cells: usize) -> usize {
    let mut shapes: FxHashSet<Shape3> = FxHashSet::from_iter([Shape3::solid(Point3::ONE)]);
    for _ in 1..cells {
        let mut larger = FxHashSet::default();
        for shape in &shapes {
            let with = |point| shape.with(point).canonical(Group::Rotations);
            larger.extend(shape.adjacent_points().into_iter().map(with));
        }
        shapes = larger;
    }
    shapes.len()
}
