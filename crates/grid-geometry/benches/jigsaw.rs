//! The jigsaw on puzzles of coloured edges, beside the row-by-row search that one would write by
//! hand.

use std::ops::RangeInclusive;
use std::time::Instant;

use fastrand::Rng;
use grid_geometry::{Direction, Grid, Group, Jigsaw, Marking, Point2};
use test_support::bench::{beside, section};

/// The colours of the top, right, bottom and left.
type Tile = [usize; 4];

/// The colour of a marked rim.
const RIM: usize = 0;

fn main() {
    if section("jigsaw with a rim") {
        let all = usize::MAX;
        race("all fits, 6 x 6, 5 colours", &Recipe::new(6, 5).puzzles(16), all);
        race("all fits, 6 x 6, 4 + 6 colours", &Recipe::with_frame(6, 4, 6).puzzles(16), all);
        race("first fit, 7 x 7, 7 colours", &Recipe::new(7, 7).puzzles(16), 1);
        race("first fit, 7 x 7, 5 + 8 colours", &Recipe::with_frame(7, 5, 8).puzzles(32), 1);
    }
    if section("jigsaw scouts") {
        // With so few colours there are very many fits, but on a large board many first choices
        // lead to none.
        let puzzles = Recipe::new(16, 2).puzzles(8);
        first_fits("16 x 16, 2 colours, with scouts", &puzzles, |jigsaw| jigsaw);
        first_fits("the same without", &puzzles, |jigsaw| jigsaw.steps_per_scout(None));
    }
    if section("jigsaw sampled orders") {
        race_orders("5 colours", &Recipe::new(6, 5).puzzles(16));
        race_orders("4 + 6 colours", &Recipe::with_frame(6, 4, 6).puzzles(16));
    }
    if section("jigsaw without a rim") {
        let tetravex = Recipe { has_rim: false, ..Recipe::new(6, 10) };
        race("first fit, TetraVex 6 x 6", &tetravex.puzzles(8), 1);
    }
}

/// How to make random square puzzles.
struct Recipe {
    side: i32,
    /// The colours between two tiles that are both on the rim.
    frame_colors: RangeInclusive<usize>,
    /// The colours of all other edges.
    inner_colors: RangeInclusive<usize>,
    /// With a marked rim, the tiles are also rotated.
    has_rim: bool,
}

impl Recipe {
    fn new(side: i32, colors: usize) -> Self {
        Self { side, frame_colors: 1..=colors, inner_colors: 1..=colors, has_rim: true }
    }

    /// A recipe whose frame has colours of its own.
    fn with_frame(side: i32, frame: usize, inner: usize) -> Self {
        Self { inner_colors: frame + 1..=frame + inner, ..Self::new(side, frame) }
    }

    fn puzzles(&self, count: u64) -> Vec<Vec<Tile>> {
        (0..count).map(|seed| self.puzzle(seed)).collect()
    }

    fn puzzle(&self, seed: u64) -> Vec<Tile> {
        let rng = &mut Rng::with_seed(seed);
        // This grid is twice as fine as the board, so that each edge has a point between its tiles.
        let last = 2 * self.side;
        let colors = Grid::from_size_fn(Point2::splat(last + 1), |point| {
            let [x, y] = point.0;
            let distance_from_rim = x.min(y).min(last - x).min(last - y);
            match distance_from_rim {
                0 if self.has_rim => RIM,
                1 => rng.usize(self.frame_colors.clone()),
                _ => rng.usize(self.inner_colors.clone()),
            }
        });

        let mut tiles = Vec::new();
        for y in 0..self.side {
            for x in 0..self.side {
                let middle = Point2::new(x, y) * 2 + 1;
                let mut tile = Direction::ALL.map(|side| colors[middle + side]);
                if self.has_rim {
                    tile.rotate_left(rng.usize(..4));
                }
                tiles.push(tile);
            }
        }
        rng.shuffle(&mut tiles);
        tiles
    }
}

fn jigsaw_of(tiles: &[Tile]) -> Jigsaw {
    let marking = |color| if color == RIM { Marking::Rim } else { Marking::Plain(color) };
    Jigsaw::from_markings(tiles.iter().map(|tile| tile.map(marking))).unwrap()
}

fn has_rim(tiles: &[Tile]) -> bool {
    tiles.as_flattened().contains(&RIM)
}

/// Prints how many of the puzzles get a first fit within 2^26 steps, and the time for all of them.
fn first_fits(name: &str, puzzles: &[Vec<Tile>], configure: fn(Jigsaw) -> Jigsaw) {
    let is_solved = |tiles: &&Vec<Tile>| {
        let jigsaw = configure(jigsaw_of(tiles));
        let first = jigsaw.fits_that_differ(|_| ()).work_limit(1 << 26).next();
        first.is_some_and(|fit| fit.is_ok())
    };
    let start = Instant::now();
    let solved = puzzles.iter().filter(is_solved).count();
    println!("{name:44} {solved} of {} solved in {:.2?}", puzzles.len(), start.elapsed());
}

/// Times the jigsaw in the order that it chooses, beside the jigsaw row by row.
fn race_orders(colors: &str, puzzles: &[Vec<Tile>]) {
    let chosen = Vec::from_iter(puzzles.iter().map(|tiles| jigsaw_of(tiles)));
    let by_rows = Vec::from_iter(chosen.iter().map(|jigsaw| jigsaw.clone().fixed_order(0)));
    let count_fits =
        |jigsaws: &[Jigsaw]| Vec::from_iter(jigsaws.iter().map(|jigsaw| jigsaw.fits().count()));
    let name = format!("all fits, 6 x 6, {colors}, beside rows");
    beside(&name, || count_fits(&chosen), || count_fits(&by_rows));
}

/// Times the jigsaw beside the row scan. Both count the fits of each puzzle, up to `max_fits`.
fn race(name: &str, puzzles: &[Vec<Tile>], max_fits: usize) {
    let count_with_jigsaw = |tiles: &Vec<Tile>| {
        let group = if has_rim(tiles) { Group::Rotations } else { Group::Identity };
        jigsaw_of(tiles).group(group).fits().work_limit(u64::MAX).take(max_fits).count()
    };
    beside(
        name,
        || Vec::from_iter(puzzles.iter().map(count_with_jigsaw)),
        || Vec::from_iter(puzzles.iter().map(|tiles| RowScan::count(tiles, max_fits))),
    );
}

/// Fills the board row by row, and looks tiles up by the colours above and to the left.
struct RowScan {
    side: usize,
    has_rim: bool,
    board: Vec<Tile>,
    is_used: Vec<bool>,
    fits: usize,
    max_fits: usize,
}

/// Stands for any colour. All real colours are less than this.
const ANY: usize = 15;

/// `[top][left]` lists the rotated tiles with those colours, each with its index.
type TilesByColors = [[Vec<(usize, Tile)>; ANY + 1]; ANY + 1];

/// There are four tables, by whether a tile has the rim on its right and at its bottom.
fn table_index(has_rim_on_right: bool, has_rim_at_bottom: bool) -> usize {
    usize::from(has_rim_on_right) + 2 * usize::from(has_rim_at_bottom)
}

impl RowScan {
    fn count(tiles: &[Tile], max_fits: usize) -> usize {
        let has_rim = has_rim(tiles);
        let rotations = if has_rim { 4 } else { 1 };
        let mut tables: [TilesByColors; 4] = Default::default();
        for (index, mut tile) in tiles.iter().copied().enumerate() {
            for _ in 0..rotations {
                let [top, right, bottom, left] = tile;
                let table = &mut tables[table_index(right == RIM, bottom == RIM)];
                for (top, left) in [(top, left), (ANY, left), (top, ANY), (ANY, ANY)] {
                    table[top][left].push((index, tile));
                }
                tile.rotate_left(1);
            }
        }
        // Only one corner tile may lie at the top left, so that no fit is found in four rotations.
        tables[table_index(false, false)][RIM][RIM].truncate(1);

        let mut scan = Self {
            side: tiles.len().isqrt(),
            has_rim,
            board: vec![[0; 4]; tiles.len()],
            is_used: vec![false; tiles.len()],
            fits: 0,
            max_fits,
        };
        scan.fill(&tables, 0, 0);
        scan.fits
    }

    fn fill(&mut self, tables: &[TilesByColors; 4], x: usize, y: usize) {
        if y == self.side {
            self.fits += 1;
            return;
        }
        let place = y * self.side + x;
        let outside = if self.has_rim { RIM } else { ANY };
        let top = if y == 0 { outside } else { self.board[place - self.side][2] };
        let left = if x == 0 { outside } else { self.board[place - 1][1] };
        let ends_row = x + 1 == self.side;
        let ends_column = y + 1 == self.side;
        let table = usize::from(self.has_rim) * table_index(ends_row, ends_column);

        for &(index, tile) in &tables[table][top][left] {
            if self.is_used[index] {
                continue;
            }
            self.is_used[index] = true;
            self.board[place] = tile;
            if ends_row {
                self.fill(tables, 0, y + 1);
            } else {
                self.fill(tables, x + 1, y);
            }
            self.is_used[index] = false;
            if self.fits == self.max_fits {
                return;
            }
        }
    }
}
