//! A plain backtracker, and the comparison of the jigsaw with it.
//!
//! It knows nothing of edges as numbers: it turns whole tiles, and compares their cells.

use grid_geometry::{
    Direction, Fits, Grid, Group, Jigsaw, Marking, Orientation2, PlacedTile, Point2,
};

/// A tile's index and its orientation.
pub(super) type Pose = (usize, Orientation2);

/// The label for the rim. The labels after it are pairs of a head and a tail: 1 and 2, 3 and 4 …
pub(super) const RIM: u8 = 0;

/// This label and all higher ones are plain.
pub(super) const PLAIN: u8 = 100;

/// The backtracker gives up after this many steps.
const MAX_STEPS: u32 = 4000;

fn marking(label: u8) -> Marking<u8> {
    match label {
        RIM => Marking::Rim,
        PLAIN.. => Marking::Plain(label),
        _ if label % 2 == 1 => Marking::Head(label),
        _ => Marking::Tail(label - 1),
    }
}

/// The label that matches this one.
pub(super) fn partner(label: u8) -> u8 {
    match label {
        RIM | PLAIN.. => label,
        _ if label % 2 == 1 => label + 1,
        _ => label - 1,
    }
}

/// The cell of a card that holds the label of this side.
pub(super) fn label_cell(side: Direction) -> Point2 {
    Point2::ONE + side
}

#[derive(Debug)]
pub(super) struct Puzzle {
    /// Either pictures, or cards of 3 x 3 cells with a label in the middle of each side.
    pub(super) tiles: Vec<Grid<u8>>,
    pub(super) are_cards: bool,
    pub(super) group: Group,
    pub(super) size: Option<Point2>,
    pub(super) pins: Vec<(Point2, Pose)>,
}

/// How many fits a puzzle has.
#[derive(Clone, Copy)]
pub(super) struct FitCounts {
    pub(super) all: usize,
    /// Only those that look different.
    pub(super) distinct: usize,
}

impl Puzzle {
    pub(super) fn of_cards(tiles: Vec<Grid<u8>>, group: Group, size: Option<Point2>) -> Self {
        Self { tiles, are_cards: true, group, size, pins: Vec::new() }
    }

    pub(super) fn jigsaw(&self) -> Jigsaw {
        let markings = |card: &Grid<u8>| Direction::ALL.map(|side| marking(card[label_cell(side)]));
        let jigsaw = if self.are_cards {
            Jigsaw::from_markings(self.tiles.iter().map(markings))
        } else {
            Jigsaw::from_grids(&self.tiles)
        };

        let mut jigsaw = jigsaw.unwrap().group(self.group);
        if let Some(size) = self.size {
            jigsaw = jigsaw.size(size);
        }
        for &(place, (tile, orientation)) in &self.pins {
            jigsaw = jigsaw.pin(tile, place, orientation);
        }
        jigsaw
    }

    /// Returns every fit of the squarest rectangle that has any, in every orientation. Returns
    /// `None` if that takes too long.
    pub(super) fn plain_fits(&self) -> Option<Vec<Grid<Pose>>> {
        let mut turned_tiles = Vec::new();
        for (tile, cells) in self.tiles.iter().enumerate() {
            for orientation in self.group.orientations() {
                turned_tiles.push(TurnedTile::new(cells, (tile, orientation)));
            }
        }
        let mut search = PlainSearch {
            are_cards: self.are_cards,
            has_rim: self.are_cards && self.tiles.iter().any(|card| card.as_slice().contains(&RIM)),
            turned_tiles: &turned_tiles,
            board: Vec::new(),
            fits: Vec::new(),
            steps_left: MAX_STEPS,
        };

        let count = self.tiles.len() as i32;
        for rows in (1..=count.isqrt()).rev().filter(|rows| count % rows == 0) {
            let mut sizes = vec![Point2::new(count / rows, rows), Point2::new(rows, count / rows)];
            sizes.dedup();
            for size in sizes {
                if self.size.is_none_or(|wanted| wanted == size) {
                    search.fill(size)?;
                }
            }
            search.fits.retain(|fit| self.obeys_pins(fit));
            if !search.fits.is_empty() {
                break;
            }
        }
        Some(search.fits)
    }

    fn obeys_pins(&self, fit: &Grid<Pose>) -> bool {
        self.pins.iter().all(|(place, pose)| fit.get(*place) == Some(pose))
    }

    /// Checks that `fits` returns each fit once, and that `fits_that_differ` returns one of each
    /// set of fits that look the same. Returns `None`, and checks nothing, if the puzzle is too
    /// hard for the plain backtracker.
    pub(super) fn check(&self) -> Option<FitCounts> {
        self.check_jigsaw(&self.jigsaw())
    }

    /// Like `check`, for a jigsaw of this puzzle that has other settings.
    pub(super) fn check_jigsaw(&self, jigsaw: &Jigsaw) -> Option<FitCounts> {
        let mut plain_fits = self.plain_fits()?;
        plain_fits.sort();

        let pose_number = |(tile, orientation): Pose| 8 * tile + orientation.index();
        let all = self.compare(jigsaw.fits(), &plain_fits, &pose_number);

        let appearances = self.appearances();
        let appearance = |pose: Pose| appearances[pose_number(pose)];
        let differing_fits = jigsaw.fits_that_differ(|placed| appearance(to_pose(&placed)));
        let distinct = self.compare(differing_fits, &plain_fits, &appearance);

        assert_eq!(jigsaw.count_distinct(3), Ok(distinct.min(3)), "{self:?}");
        Some(FitCounts { all, distinct })
    }

    /// For each pose of each tile, returns a number that is equal for poses with equal cells.
    fn appearances(&self) -> Vec<usize> {
        let turned = Vec::from_iter(
            self.tiles.iter().flat_map(|tile| Orientation2::ALL.map(|turn| tile.oriented(turn))),
        );
        let first_equal = |cells| turned.iter().position(|other| other == cells).unwrap();
        turned.iter().map(first_equal).collect()
    }

    /// Checks that `fits` are among the sorted `plain_fits`, and that they have each of those
    /// exactly once. Here two fits count as one if the group can turn one so that their poses have
    /// the same `number`s. Returns how many fits there are.
    fn compare(
        &self,
        fits: Fits<'_>,
        plain_fits: &[Grid<Pose>],
        number: &dyn Fn(Pose) -> usize,
    ) -> usize {
        let canonical = |fit: &Grid<Pose>| {
            let turned = |turn| {
                fit.oriented(turn)
                    .map(|&(tile, orientation)| number((tile, orientation.then(turn))))
            };
            self.group.orientations().map(turned).min()
        };

        // Where the rules leave the choice, a fit must be no taller than it is wide.
        let must_lie_down = self.size.is_none()
            && self.pins.is_empty()
            && self.group.orientations().any(|orientation| orientation.swaps_axes());

        let mut actual = Vec::new();
        for fit in fits {
            let fit = fit.unwrap().map(to_pose);
            assert!(plain_fits.binary_search(&fit).is_ok(), "{fit:?} is no fit of {self:?}");
            if must_lie_down {
                assert!(fit.width() >= fit.height(), "{self:?}");
            }
            actual.push(canonical(&fit));
        }
        actual.sort();

        let mut expected = Vec::from_iter(plain_fits.iter().map(canonical));
        expected.sort();
        expected.dedup();
        assert!(actual == expected, "{} fits, expected {}: {self:?}", actual.len(), expected.len());
        actual.len()
    }
}

fn to_pose(placed: &PlacedTile) -> Pose {
    (placed.tile, placed.orientation)
}

/// A pose, and the cells along each of its sides, from the top or from the left.
struct TurnedTile {
    pose: Pose,
    top: Vec<u8>,
    right: Vec<u8>,
    bottom: Vec<u8>,
    left: Vec<u8>,
}

impl TurnedTile {
    fn new(tile: &Grid<u8>, pose @ (_, orientation): Pose) -> Self {
        let cells = tile.oriented(orientation);
        let last = cells.size().x() - 1;
        let row = |y| Vec::from_iter((0..=last).map(|x| cells[Point2::new(x, y)]));
        let column = |x| Vec::from_iter((0..=last).map(|y| cells[Point2::new(x, y)]));
        Self { pose, top: row(0), right: column(last), bottom: row(last), left: column(0) }
    }
}

/// Fills a board in reading order, trying every turned tile in every place.
struct PlainSearch<'a> {
    are_cards: bool,
    has_rim: bool,
    turned_tiles: &'a [TurnedTile],
    board: Vec<&'a TurnedTile>,
    fits: Vec<Grid<Pose>>,
    steps_left: u32,
}

impl PlainSearch<'_> {
    /// Adds every way to complete the board to `fits`. Returns `None` if it runs out of steps.
    fn fill(&mut self, size: Point2) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        if self.board.len() == size.element_product() as usize {
            let poses = self.board.iter().map(|tile| tile.pose).collect();
            self.fits.push(Grid::from_size_vec(size, poses).unwrap());
            return Some(());
        }
        for next in self.turned_tiles {
            if self.can_lay(next, size) {
                self.board.push(next);
                self.fill(size)?;
                self.board.pop();
            }
        }
        Some(())
    }

    fn can_lay(&self, next: &TurnedTile, size: Point2) -> bool {
        let [columns, rows] = size.0.map(|side| side as usize);
        let index = self.board.len();
        let (x, y) = (index % columns, index / columns);

        let matches =
            |a: &[u8], b: &[u8]| if self.are_cards { a[1] == partner(b[1]) } else { a == b };
        let suits_rim = |side: &[u8]| !self.has_rim || side[1] == RIM;
        let left_suits = match x {
            0 => suits_rim(&next.left),
            _ => matches(&self.board[index - 1].right, &next.left),
        };
        let top_suits = match y {
            0 => suits_rim(&next.top),
            _ => matches(&self.board[index - columns].bottom, &next.top),
        };
        left_suits
            && top_suits
            && (x + 1 < columns || suits_rim(&next.right))
            && (y + 1 < rows || suits_rim(&next.bottom))
            && self.board.iter().all(|laid| laid.pose.0 != next.pose.0)
    }
}
