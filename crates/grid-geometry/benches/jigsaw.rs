//! The jigsaw on puzzles of coloured edges, beside the row scan that one would write.

use std::time::Instant;

use fastrand::Rng;
use grid_geometry::{Grid, Group, Jigsaw, Marking, Point2};
use test_support::bench::{beside, section};

/// Top, right, bottom and left. 0 is the rim's colour.
type Tile = [usize; 4];

fn main() {
    if section("jigsaw with a rim") {
        let puzzles = |side, colors, count| {
            Vec::from_iter((0..count).map(|seed| puzzle(side, colors, true, seed)))
        };
        race("all fits, 6 x 6, 5 colours", &puzzles(6, [(1, 5); 2], 16), usize::MAX);
        race("all fits, 6 x 6, 4 + 6 colours", &puzzles(6, [(1, 4), (5, 10)], 16), usize::MAX);
        race("first fit, 7 x 7, 7 colours", &puzzles(7, [(1, 7); 2], 16), 1);
        race("first fit, 7 x 7, 5 + 8 colours", &puzzles(7, [(1, 5), (6, 13)], 32), 1);
    }
    if section("jigsaw scouts") {
        // With so few colours there are countless fits, but on a large board many starts lead to none.
        let puzzles = Vec::from_iter((0..8).map(|seed| puzzle(16, [(1, 2); 2], true, seed)));
        first_fits("16 x 16, 2 colours, with scouts", &puzzles, |jigsaw| jigsaw);
        first_fits("the same without", &puzzles, |jigsaw| jigsaw.steps_per_scout(None));
    }
    if section("jigsaw sampled orders") {
        for (name, colors) in [("5 colours", [(1, 5); 2]), ("4 + 6 colours", [(1, 4), (5, 10)])] {
            let jigsaws = Vec::from_iter((0..16).map(|seed| cards(&puzzle(6, colors, true, seed))));
            let by_rows = Vec::from_iter(jigsaws.iter().map(|it| it.clone().fixed_order(0)));
            let count = |all: &[Jigsaw]| Vec::from_iter(all.iter().map(|it| it.fits().count()));
            let name = format!("all fits, 6 x 6, {name}, beside rows");
            beside(&name, || count(&jigsaws), || count(&by_rows));
        }
    }
    if section("jigsaw without a rim") {
        let puzzles = Vec::from_iter((0..8).map(|seed| puzzle(6, [(1, 10); 2], false, seed)));
        race("first fit, TetraVex 6 x 6", &puzzles, 1);
    }
}

/// Shuffled tiles with random colours: from the first range between two tiles on the rim, and from
/// the second elsewhere. With a rim they are turned too.
fn puzzle(side: i32, colors: [(usize, usize); 2], has_rim: bool, seed: u64) -> Vec<Tile> {
    let rng = &mut Rng::with_seed(seed);
    // Twice as fine as the board, so that each edge has a point between its tiles.
    let seams = Grid::from_size_fn(Point2::splat(2 * side + 1), |point| {
        let depth = point.0.into_iter().map(|at| at.min(2 * side - at)).min();
        let (first, last) = colors[usize::from(depth != Some(1))];
        if has_rim && depth == Some(0) { 0 } else { rng.usize(first..=last) }
    });
    let mut tiles = Vec::from_iter((0..side * side).map(|index| {
        let middle = Point2::new(index % side, index / side) * 2 + 1;
        let mut tile = grid_geometry::Direction::ALL.map(|side| seams[middle + side]);
        tile.rotate_left(if has_rim { rng.usize(..4) } else { 0 });
        tile
    }));
    rng.shuffle(&mut tiles);
    tiles
}

fn cards(tiles: &[Tile]) -> Jigsaw {
    let marking = |color| if color == 0 { Marking::Rim } else { Marking::Plain(color) };
    Jigsaw::from_markings(tiles.iter().map(|tile| tile.map(marking))).unwrap()
}

/// Prints how many of the puzzles get a first fit within 2^26 steps, and the time for all of them.
fn first_fits(name: &str, puzzles: &[Vec<Tile>], tuned: fn(Jigsaw) -> Jigsaw) {
    let is_solved = |tiles: &&Vec<Tile>| {
        let jigsaw = tuned(cards(tiles));
        let first = jigsaw.fits_that_differ(|_| ()).work_limit(1 << 26).next();
        first.is_some_and(|fit| fit.is_ok())
    };
    let start = Instant::now();
    let solved = puzzles.iter().filter(is_solved).count();
    println!("{name:44} {solved} of {} solved in {:.2?}", puzzles.len(), start.elapsed());
}

/// Times both on counting the fits of all the puzzles, up to `most` of each.
fn race(name: &str, puzzles: &[Vec<Tile>], most: usize) {
    let ours = |tiles: &Vec<Tile>| {
        let group = if has_rim(tiles) { Group::Rotations } else { Group::Identity };
        cards(tiles).group(group).fits().work_limit(u64::MAX).take(most).count()
    };
    beside(
        name,
        || Vec::from_iter(puzzles.iter().map(ours)),
        || Vec::from_iter(puzzles.iter().map(|tiles| RowScan::count(tiles, most))),
    );
}

fn has_rim(tiles: &[Tile]) -> bool {
    tiles.as_flattened().contains(&0)
}

/// Fills row by row, and looks tiles up by the colours above and to the left.
struct RowScan {
    side: usize,
    has_rim: bool,
    board: Vec<Tile>,
    is_used: Vec<bool>,
    fits: usize,
    most: usize,
}

/// Colours are less than this, and this stands for any.
const ANY: usize = 15;

type Table = [[Vec<(usize, Tile)>; ANY + 1]; ANY + 1];

impl RowScan {
    fn count(tiles: &[Tile], most: usize) -> usize {
        let (count, has_rim) = (tiles.len(), has_rim(tiles));
        // A table for each of: inside, last column, last row, last place.
        let mut tables: [Table; 4] = Default::default();
        for (index, mut tile) in tiles.iter().copied().enumerate() {
            for _ in 0..if has_rim { 4 } else { 1 } {
                let [top, right, bottom, left] = tile;
                let table = &mut tables[usize::from(right == 0) + 2 * usize::from(bottom == 0)];
                for (top, left) in [(top, left), (ANY, left), (top, ANY), (ANY, ANY)] {
                    table[top][left].push((index, tile));
                }
                tile.rotate_left(1);
            }
        }
        // One corner tile is fixed, so that the board is not found in four turns.
        tables[0][0][0].truncate(1);
        let (board, is_used) = (vec![[0; 4]; count], vec![false; count]);
        let mut scan = Self { side: count.isqrt(), has_rim, board, is_used, fits: 0, most };
        scan.fill(&tables, 0, 0);
        scan.fits
    }

    fn fill(&mut self, tables: &[Table; 4], x: usize, y: usize) {
        if y == self.side {
            self.fits += 1;
            return;
        }
        let (place, outside) = (y * self.side + x, if self.has_rim { 0 } else { ANY });
        let top = if y == 0 { outside } else { self.board[place - self.side][2] };
        let left = if x == 0 { outside } else { self.board[place - 1][1] };
        let [ends_row, ends_column] = [x, y].map(|at| at + 1 == self.side);
        let table =
            usize::from(self.has_rim) * (usize::from(ends_row) + 2 * usize::from(ends_column));
        for &(index, tile) in &tables[table][top][left] {
            if !self.is_used[index] {
                (self.is_used[index], self.board[place]) = (true, tile);
                if ends_row {
                    self.fill(tables, 0, y + 1)
                } else {
                    self.fill(tables, x + 1, y)
                }
                self.is_used[index] = false;
                if self.fits == self.most {
                    return;
                }
            }
        }
    }
}
