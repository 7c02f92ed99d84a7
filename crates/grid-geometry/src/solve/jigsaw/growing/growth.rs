//! Grows a rectangle from one anchor in one orientation, by backtracking. It adds one *line*, a row
//! or a column, at a time. The documentation of [`Jigsaw`](crate::Jigsaw) shows the order of the
//! lines.
//!
//! Points count from the anchor, which is at (0, 0). The search finds out only on the way how far
//! the anchor is from the rectangle's top left corner. So the board has a margin above and to the
//! left.

use alloc::vec::Vec;

use crate::Direction::{self, Down, Left, Right, Up};
use crate::solve::jigsaw::search::StopReason;
use crate::solve::jigsaw::tiles::index::{Candidates, TileIndex};
use crate::solve::jigsaw::tiles::pose::{Placements, Pose};
use crate::{Bounds2, Orientation2, Point2};

pub(crate) struct Growth {
    /// The rectangle to fill, which is no taller than it is wide.
    size: Point2,
    /// The most columns that may lie to the left of the anchor, and the most rows above it.
    margin: Point2,
    /// The pose at each place that the rectangle could cover, row by row.
    board: Vec<Pose>,
    /// The filled places, as indices into `board`, in the order in which they were filled.
    filled: Vec<usize>,
    /// The lines so far. The last one is being filled.
    lines: Vec<Line>,
    /// A stack of the points that the search can backtrack to.
    choice_points: Vec<ChoicePoint>,
    /// For each kind, how many of its tiles are not on the board.
    unused: Vec<u32>,
    /// The board shows the whole picture turned as the anchor is. This maps a tile's turn on the
    /// board to its turn in the picture, which is the one that the group must allow.
    turn_in_picture: [u8; 8],
    /// Whether the board is a dead end, or a full board that has been reported.
    must_backtrack: bool,
    /// The board that had the most tiles at a dead end, or nearly the most.
    pub(crate) fullest_board: Placements,
}

/// Where in the rectangle the anchor may lie.
pub(crate) enum AnchorPlace {
    TopLeftCorner,
    TopLeftQuarter,
}

/// A column or a row that is added to one side of the filled area.
#[derive(Clone, Copy)]
struct Line {
    side: Direction,
    /// The filled area, once the line is complete.
    area: Bounds2,
    /// The number of tiles on the board before the line, and once it is complete.
    tiles_before: usize,
    tiles_after: usize,
    /// The index in `board` of its first place. The line runs right or down from there.
    first_place: usize,
}

struct ChoicePoint {
    /// The number of tiles that were on the board.
    tile_count: usize,
    alternative: Alternative,
}

/// What the search has not yet tried at a choice point.
enum Alternative {
    /// Other tiles for the next place.
    Tiles(Candidates),
    /// A line above or to the left, instead of the one below or to the right.
    Line(Direction),
}

impl Growth {
    /// Makes a search that has no anchor yet, so it is exhausted until [`restart`](Self::restart).
    pub(crate) fn new(tiles: &TileIndex<'_>, size: Point2, anchor_place: AnchorPlace) -> Self {
        let margin = match anchor_place {
            AnchorPlace::TopLeftCorner => Point2::ZERO,
            AnchorPlace::TopLeftQuarter => (size - 1) / 2,
        };
        let place_count = (size + margin).map(|side| side as usize).element_product();
        Self {
            size,
            margin,
            board: alloc::vec![Pose::default(); place_count],
            filled: Vec::new(),
            lines: Vec::new(),
            choice_points: Vec::new(),
            unused: tiles.kinds.counts.clone(),
            turn_in_picture: [0; 8],
            must_backtrack: true,
            fullest_board: Vec::new(),
        }
    }

    /// Clears the board, and lays `anchor`. Its orientation need not be in the group: the search
    /// then sees the whole picture turned by that orientation, and so every other tile too.
    pub(crate) fn restart(&mut self, anchor: Pose) {
        self.undo_to(0);
        self.lines.clear();
        self.choice_points.clear();
        self.must_backtrack = false;

        let back = anchor.orientation().inverse();
        self.turn_in_picture = Orientation2::ALL.map(|turn| turn.then(back).index() as u8);

        // The anchor alone is the first line.
        let area = Bounds2::new(Point2::ZERO, Point2::ZERO);
        let first_place = self.index_of(Point2::ZERO);
        self.lines.push(Line { side: Right, area, tiles_before: 0, tiles_after: 1, first_place });
        self.lay(first_place, anchor);
    }

    /// Searches until the board is full, `steps` reaches `limit`, or there is nothing left to try.
    pub(crate) fn run(&mut self, tiles: &TileIndex<'_>, steps: &mut u64, limit: u64) -> StopReason {
        while *steps < limit {
            let candidates = if self.must_backtrack {
                let Some(choice) = self.choice_points.pop() else { return StopReason::Exhausted };
                self.undo_to(choice.tile_count);
                match choice.alternative {
                    Alternative::Tiles(candidates) => candidates,
                    Alternative::Line(side) => {
                        self.lines.pop();
                        self.add_line(side);
                        self.candidates(tiles)
                    }
                }
            } else {
                let is_line_complete = self.filled.len() >= self.line().tiles_after;
                if is_line_complete {
                    let was_added = self.add_next_line();
                    if !was_added {
                        self.must_backtrack = true;
                        return StopReason::FullBoard;
                    }
                }
                self.candidates(tiles)
            };
            *steps += self.lay_first_usable(tiles, candidates);
        }
        StopReason::StepLimit
    }

    pub(crate) fn anchor(&self) -> Pose {
        self.board[self.index_of(Point2::ZERO)]
    }

    /// Whether this search can find a fit of this size that has its anchor at this place.
    pub(crate) fn can_find(&self, size: Point2, anchor: Point2) -> bool {
        size == self.size && anchor.x() <= self.margin.x() && anchor.y() <= self.margin.y()
    }

    /// Returns the tiles on the board, the anchor first. The whole board is turned back, so that
    /// the anchor is unturned. Only the differences between the places have a meaning.
    pub(crate) fn placements(&self) -> Placements {
        let back = self.anchor().orientation().inverse();
        let back_turn = back.index();
        let width = self.board_width();
        let placement = |&index: &usize| {
            let place = Point2::new((index % width) as i32, (index / width) as i32);
            (back.apply(place), self.board[index].then(back_turn))
        };
        self.filled.iter().map(placement).collect()
    }

    /// Begins the next line. Returns `false` if there is none, because the rectangle is full.
    fn add_next_line(&mut self) -> bool {
        let area = self.line().area;
        let grown = area.size();

        // First comes the square that has the anchor in its top left corner.
        let square_side = self.size.y() / 2 + 1;
        if grown.y() < square_side {
            self.add_line(if grown.x() == grown.y() { Right } else { Down });
            return true;
        }

        // Then come rows up to the full height, and then columns up to the full width.
        let (axis, side) = if grown.y() < self.size.y() {
            (1, Down)
        } else if grown.x() < self.size.x() {
            (0, Right)
        } else {
            return false;
        };

        // The line could also go on the opposite side. But a row is added above only while there is
        // none below the square, and likewise for columns. Otherwise the search would grow the same
        // rectangle in many orders.
        let ends_at_square = area.max()[axis] < square_side;
        if ends_at_square && -area.min()[axis] < self.margin[axis] {
            self.push_choice_point(Alternative::Line(side.opposite()));
        }
        self.add_line(side);
        true
    }

    fn add_line(&mut self, side: Direction) {
        let old_area = self.line().area;
        let area = old_area.union(old_area.shifted(side.step()));
        let (first_point, length) = match side {
            Up => (area.min(), area.size().x()),
            Left => (area.min(), area.size().y()),
            Down => (Point2::new(area.min().x(), area.max().y()), area.size().x()),
            Right => (Point2::new(area.max().x(), area.min().y()), area.size().y()),
        };
        let tiles_before = self.filled.len();
        let tiles_after = tiles_before + length as usize;
        let first_place = self.index_of(first_point);
        self.lines.push(Line { side, area, tiles_before, tiles_after, first_place });
    }

    /// Returns the next place of the line, and the direction from there to the line's previous
    /// place.
    #[inline]
    fn next_place(&self) -> (usize, Direction) {
        let line = self.line();
        let tiles_in_line = self.filled.len() - line.tiles_before;
        match line.side {
            Up | Down => (line.first_place + tiles_in_line, Left),
            Left | Right => (line.first_place + tiles_in_line * self.board_width(), Up),
        }
    }

    /// Looks up the tiles that match the neighbours of the next place. One neighbour is in the area
    /// that was filled before this line. The other is the line's previous tile, if there is one.
    #[inline]
    fn candidates(&self, tiles: &TileIndex<'_>) -> Candidates {
        let (place, backwards) = self.next_place();
        let inwards = self.line().side.opposite();
        let neighbor = |side: Direction| {
            let [x, y] = side.step::<isize>().0;
            self.board[place.wrapping_add_signed(x + y * self.board_width() as isize)]
        };
        if place == self.line().first_place {
            tiles.candidates(inwards, neighbor(inwards), None)
        } else {
            // The index takes the two neighbours in clockwise order.
            let side = if inwards.rotate_cw() == backwards { inwards } else { backwards };
            tiles.candidates(side, neighbor(side), Some(neighbor(side.rotate_cw())))
        }
    }

    /// Lays the first usable candidate, and keeps the rest for later. Returns the steps taken: one
    /// for the lookup, and one for each entry of the index that was read.
    #[inline]
    fn lay_first_usable(&mut self, tiles: &TileIndex<'_>, mut candidates: Candidates) -> u64 {
        let is_usable = |pose: &Pose| {
            let in_picture = Pose::new(pose.tile(), self.turn_in_picture[pose.turn()].into());
            self.unused[pose.tile()] > 0 && tiles.kinds.is_representative(in_picture)
        };
        let first_entry = candidates.remaining.start;
        let usable = core::iter::from_fn(|| tiles.next_candidate(&mut candidates)).find(is_usable);
        let steps = 1 + u64::from(candidates.remaining.start - first_entry);

        self.must_backtrack = usable.is_none();
        match usable {
            Some(pose) => {
                if !candidates.remaining.is_empty() {
                    self.push_choice_point(Alternative::Tiles(candidates));
                }
                let (place, _) = self.next_place();
                self.lay(place, pose);
            }
            None => self.record_if_fullest(),
        }
        steps
    }

    /// Copies the board if it beats the record by more than 1/64. Copying it at every new record
    /// would take quadratic time.
    #[inline]
    fn record_if_fullest(&mut self) {
        let record = self.fullest_board.len();
        if self.filled.len() > record + record / 64 {
            self.fullest_board = self.placements();
        }
    }

    #[inline]
    fn push_choice_point(&mut self, alternative: Alternative) {
        self.choice_points.push(ChoicePoint { tile_count: self.filled.len(), alternative });
    }

    #[inline]
    fn lay(&mut self, place: usize, pose: Pose) {
        self.board[place] = pose;
        self.unused[pose.tile()] -= 1;
        self.filled.push(place);
    }

    /// Takes tiles off until `tile_count` are left, and drops the lines that began after that.
    #[inline]
    fn undo_to(&mut self, tile_count: usize) {
        for place in self.filled.drain(tile_count..) {
            self.unused[self.board[place].tile()] += 1;
        }
        while self.lines.last().is_some_and(|line| line.tiles_before > tile_count) {
            self.lines.pop();
        }
    }

    /// The line that is being filled.
    #[inline]
    fn line(&self) -> &Line {
        self.lines.last().expect("the anchor is a line")
    }

    #[inline]
    fn board_width(&self) -> usize {
        (self.size.x() + self.margin.x()) as usize
    }

    /// The index in `board` of a point that counts from the anchor.
    fn index_of(&self, point: Point2) -> usize {
        let [x, y] = (point + self.margin).0;
        y as usize * self.board_width() + x as usize
    }
}
