//! Growing a rectangle from one anchor in one orientation, a line at a time, as the documentation of
//! [`Jigsaw`](crate::Jigsaw) draws it. It backtracks, and can pause at a fit or at a limit.
//!
//! Places count from the anchor, which is at (0, 0). How far that is from the rectangle's top left
//! corner is found only on the way, so the board has room to spare above and to the left.

use alloc::vec::Vec;

use crate::Direction::{self, Down, Left, Right, Up};
use crate::solve::jigsaw::search::{Laid, Pause};
use crate::solve::jigsaw::tiles::index::{Candidates, Stock};
use crate::solve::jigsaw::tiles::pose::Pose;
use crate::{Bounds2, Orientation2, Point2};

pub(crate) struct Growth {
    /// The rectangle to fill, which is no taller than it is wide.
    size: Point2,
    /// The most columns that may lie to the left of the anchor, and the most rows above it.
    reach: Point2,
    /// The pose at each place that the rectangle could cover, row by row.
    board: Vec<Pose>,
    /// The filled places of the board, in the order in which they were filled.
    trail: Vec<usize>,
    lines: Vec<Line>,
    /// The ways not yet taken, each with the length that the trail then had.
    choices: Vec<(usize, Choice)>,
    /// For each kind, how many tiles are not on the board.
    unused: Vec<u32>,
    /// The board shows the picture turned as the anchor is. For each turn of a tile on the board, this
    /// is its turn in the picture, which the group must allow.
    true_turn: [u8; 8],
    /// Whether the tiles on the board are a dead end, or a fit that has been given out.
    must_go_back: bool,
    /// The most tiles that were on the board at once, or nearly.
    pub(crate) deepest: Laid,
}

/// A column or a row that is added to one side of the filled area.
#[derive(Clone, Copy)]
struct Line {
    side: Direction,
    /// The filled area, once the line is whole.
    area: Bounds2,
    /// The lengths of the trail before and after it.
    start: usize,
    end: usize,
    /// Its first place on the board. It runs right or down from there.
    first: usize,
}

enum Choice {
    /// Another tile for the next place.
    Tile(Candidates),
    /// A line above or to the left, in place of the one below or to the right.
    Line(Direction),
}

impl Growth {
    /// With `is_corner`, the anchor is the top left tile, and otherwise anywhere in that quarter.
    pub(crate) fn new(stock: &Stock<'_>, size: Point2, is_corner: bool) -> Self {
        let reach = if is_corner { Point2::ZERO } else { (size - 1) / 2 };
        let places = (size + reach).map(|side| side as usize).element_product();
        Self {
            size,
            reach,
            board: alloc::vec![Pose::default(); places],
            trail: Vec::new(),
            lines: Vec::new(),
            choices: Vec::new(),
            unused: stock.kinds.counts.clone(),
            true_turn: [0; 8],
            must_go_back: true,
            deepest: Vec::new(),
        }
    }

    /// Starts afresh from `anchor`. Its orientation need not be in the group: the search then sees
    /// the whole picture turned by that orientation, and so every other tile too.
    pub(crate) fn start(&mut self, anchor: Pose) {
        self.take_back_to(0);
        self.choices.clear();
        let back = anchor.orientation().inverse();
        self.true_turn = Orientation2::ALL.map(|turn| turn.then(back).index() as u8);
        let (area, first) = (Bounds2::new(Point2::ZERO, Point2::ZERO), self.index_of(Point2::ZERO));
        self.lines.push(Line { side: Right, area, start: 0, end: 1, first });
        self.lay(first, anchor);
        self.must_go_back = false;
    }

    /// Searches on, and adds to `steps` one for each look-up and each candidate.
    pub(crate) fn run(&mut self, stock: &Stock<'_>, steps: &mut u64, limit: u64) -> Pause {
        while *steps < limit {
            let candidates = if self.must_go_back {
                let Some((length, choice)) = self.choices.pop() else { return Pause::End };
                self.take_back_to(length);
                match choice {
                    Choice::Tile(candidates) => candidates,
                    Choice::Line(side) => {
                        self.lines.pop();
                        self.add_line(side);
                        self.candidates(stock)
                    }
                }
            } else if self.trail.len() < self.line().end || self.add_next_line() {
                self.candidates(stock)
            } else {
                self.must_go_back = true;
                return Pause::Fit;
            };
            *steps += self.lay_one_of(stock, candidates);
        }
        Pause::Limit
    }

    pub(crate) fn anchor(&self) -> Pose {
        self.board[self.index_of(Point2::ZERO)]
    }

    /// Whether it finds a fit of this size, whose anchor is so far from the top left corner.
    pub(crate) fn reaches(&self, size: Point2, anchor: Point2) -> bool {
        size == self.size && anchor.x() <= self.reach.x() && anchor.y() <= self.reach.y()
    }

    /// The tiles on the board, the anchor first, with all turned back so that the anchor is unturned.
    pub(crate) fn tiles(&self) -> Laid {
        let back = self.anchor().orientation().inverse();
        let (width, back_turn) = (self.board_width(), back.index());
        let tile = |&index: &usize| {
            let place = Point2::new((index % width) as i32, (index / width) as i32);
            (back.apply(place), self.board[index].then(back_turn))
        };
        self.trail.iter().map(tile).collect()
    }

    /// Begins the next line, unless the rectangle is full.
    fn add_next_line(&mut self) -> bool {
        let area = self.line().area;
        let (filled, square) = (area.size(), self.size.y() / 2 + 1);
        if filled.y() < square {
            self.add_line(if filled.x() == filled.y() { Right } else { Down });
            return true;
        }
        let Some((axis, after)) =
            [(1, Down), (0, Right)].into_iter().find(|&(axis, _)| filled[axis] < self.size[axis])
        else {
            return false;
        };
        // Rows above are only added while there is none below the square, and columns to the left
        // likewise. Otherwise the same rectangle would be grown in many orders.
        if area.max()[axis] < square && -area.min()[axis] < self.reach[axis] {
            self.choices.push((self.trail.len(), Choice::Line(after.opposite())));
        }
        self.add_line(after);
        true
    }

    fn add_line(&mut self, side: Direction) {
        let before = self.line().area;
        let area = before.union(before.shifted(side.step()));
        let (first, length) = match side {
            Up => (area.min(), area.size().x()),
            Left => (area.min(), area.size().y()),
            Down => (Point2::new(area.min().x(), area.max().y()), area.size().x()),
            Right => (Point2::new(area.max().x(), area.min().y()), area.size().y()),
        };
        let (start, first) = (self.trail.len(), self.index_of(first));
        self.lines.push(Line { side, area, start, end: start + length as usize, first });
    }

    /// The next place of the line, and the side of it on which the line's last tile lies.
    #[inline]
    fn next_place(&self) -> (usize, Direction) {
        let line = self.line();
        let done = self.trail.len() - line.start;
        match line.side {
            Up | Down => (line.first + done, Left),
            Left | Right => (line.first + done * self.board_width(), Up),
        }
    }

    /// The tiles that match the filled area beside the next place, and the line's last tile.
    #[inline]
    fn candidates(&self, stock: &Stock<'_>) -> Candidates {
        let ((place, behind), inwards) = (self.next_place(), self.line().side.opposite());
        let neighbor = |side: Direction| {
            let [x, y] = side.step::<isize>().0;
            self.board[place.wrapping_add_signed(x + y * self.board_width() as isize)]
        };
        if place == self.line().first {
            stock.beside(inwards, neighbor(inwards), None)
        } else {
            let side = if inwards.rotate_cw() == behind { inwards } else { behind };
            stock.beside(side, neighbor(side), Some(neighbor(side.rotate_cw())))
        }
    }

    /// Lays the first candidate that is free, and keeps the rest for later. Returns the steps taken.
    #[inline]
    fn lay_one_of(&mut self, stock: &Stock<'_>, mut candidates: Candidates) -> u64 {
        let before = candidates.remaining.start;
        let is_free = |pose: &Pose| {
            self.unused[pose.tile()] > 0
                && stock.kinds.is_laid(Pose::new(pose.tile(), self.true_turn[pose.turn()].into()))
        };
        let found = core::iter::from_fn(|| stock.next(&mut candidates)).find(is_free);
        let steps = 1 + u64::from(candidates.remaining.start - before);
        self.must_go_back = found.is_none();
        if let Some(pose) = found {
            if !candidates.remaining.is_empty() {
                self.choices.push((self.trail.len(), Choice::Tile(candidates)));
            }
            self.lay(self.next_place().0, pose);
        } else if self.trail.len() > self.deepest.len() + self.deepest.len() / 64 {
            // Copying at every new record would take quadratic time.
            self.deepest = self.tiles();
        }
        steps
    }

    #[inline]
    fn lay(&mut self, place: usize, pose: Pose) {
        self.board[place] = pose;
        self.unused[pose.tile()] -= 1;
        self.trail.push(place);
    }

    /// Takes tiles off until so many are left, and drops the lines that had not then begun.
    #[inline]
    fn take_back_to(&mut self, length: usize) {
        for place in self.trail.drain(length..) {
            self.unused[self.board[place].tile()] += 1;
        }
        while self.lines.pop_if(|line| line.start > length || length == 0).is_some() {}
    }

    #[inline]
    fn line(&self) -> &Line {
        self.lines.last().expect("the anchor is a line")
    }

    #[inline]
    fn board_width(&self) -> usize {
        (self.size.x() + self.reach.x()) as usize
    }

    fn index_of(&self, place: Point2) -> usize {
        let [x, y] = (place + self.reach).0;
        y as usize * self.board_width() + x as usize
    }
}
