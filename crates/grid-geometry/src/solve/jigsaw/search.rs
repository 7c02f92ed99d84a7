//! The backtracking search from one anchor, in one orientation, that [`Jigsaw`](super::Jigsaw)
//! describes. It can pause at a fit or at a limit, and go on from there.
//!
//! Places count from the anchor, which is at (0, 0).

use alloc::vec::Vec;

use super::pose::Pose;
use super::stock::{Candidates, Stock};
use crate::Direction::{self, Down, Left, Right, Up};
use crate::{Bounds2, Orientation2, Point2};

pub(super) struct Search {
    /// The rectangle to fill, which is no taller than it is wide.
    size: Point2,
    /// The most columns and rows that may lie before the anchor.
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
    /// For each orientation on the board, the one that it stands for in the group.
    in_group: [u8; 8],
    /// Whether the tiles on the board are a dead end, or a fit that has been given out.
    must_go_back: bool,
    /// The most tiles that were on the board at once, or nearly.
    pub(super) best: Vec<(Point2, Pose)>,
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
    /// A line on this side, before the anchor, in place of one after it.
    Line(Direction),
}

pub(super) enum Pause {
    Fit,
    Limit,
    End,
}

impl Search {
    /// With `is_corner`, the anchor is the top left tile, and otherwise anywhere in that quarter.
    pub(super) fn new(stock: &Stock<'_>, size: Point2, is_corner: bool) -> Self {
        let reach = if is_corner { Point2::ZERO } else { (size - 1) / 2 };
        Self {
            size,
            reach,
            board: alloc::vec![Pose::default(); (size + reach).map(|side| side as usize).element_product()],
            trail: Vec::new(),
            lines: Vec::new(),
            choices: Vec::new(),
            unused: stock.counts.clone(),
            in_group: [0; 8],
            must_go_back: true,
            best: Vec::new(),
        }
    }

    /// Starts afresh from `anchor`. Its orientation need not be in the group: the search then sees
    /// the whole picture turned by that orientation, and so every other tile too.
    pub(super) fn start(&mut self, anchor: Pose) {
        self.take_back_to(0);
        self.choices.clear();
        let back = anchor.placed().orientation.inverse();
        self.in_group = Orientation2::ALL.map(|turn| turn.then(back).index() as u8);
        let (area, first) = (Bounds2::new(Point2::ZERO, Point2::ZERO), self.index_of(Point2::ZERO));
        self.lines.push(Line { side: Right, area, start: 0, end: 1, first });
        self.lay(first, anchor);
        self.must_go_back = false;
    }

    /// Searches on, and adds to `steps` one for each look-up and each candidate.
    pub(super) fn run(&mut self, stock: &Stock<'_>, steps: &mut u64, limit: u64) -> Pause {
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

    /// The tiles on the board, as they would be with the anchor unturned.
    pub(super) fn tiles(&self) -> impl Iterator<Item = (Point2, Pose)> {
        let back = self.board[self.index_of(Point2::ZERO)].placed().orientation.inverse();
        let (pitch, back_index) = (self.pitch(), back.index());
        self.trail.iter().map(move |&index| {
            let place = Point2::new((index % pitch) as i32, (index / pitch) as i32);
            (back.apply(place), self.board[index].then(back_index))
        })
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
        // Lines before the anchor all come first, so that each number of them is tried once.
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
            Left | Right => (line.first + done * self.pitch(), Up),
        }
    }

    #[inline]
    fn candidates(&self, stock: &Stock<'_>) -> Candidates {
        let ((place, behind), inwards) = (self.next_place(), self.line().side.opposite());
        let neighbor = |side: Direction| {
            let [x, y] = side.step::<isize>().0;
            self.board[place.wrapping_add_signed(x + y * self.pitch() as isize)]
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
        let before = candidates.left.start;
        let is_free = |pose: &Pose| {
            self.unused[pose.tile()] > 0
                && stock.turns[pose.tile()] >> self.in_group[pose.turn()] & 1 == 1
        };
        let found = core::iter::from_fn(|| stock.next(&mut candidates)).find(is_free);
        let steps = 1 + u64::from(candidates.left.start - before);
        self.must_go_back = found.is_none();
        if let Some(pose) = found {
            if !candidates.left.is_empty() {
                self.choices.push((self.trail.len(), Choice::Tile(candidates)));
            }
            self.lay(self.next_place().0, pose);
        } else if self.trail.len() > self.best.len() + self.best.len() / 64 {
            // Copying at every new record would take quadratic time.
            self.best = self.tiles().collect();
        }
        steps
    }

    #[inline]
    fn lay(&mut self, place: usize, pose: Pose) {
        self.board[place] = pose;
        self.unused[pose.tile()] -= 1;
        self.trail.push(place);
    }

    /// Keeps the line that the next place is in.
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
    fn pitch(&self) -> usize {
        (self.size.x() + self.reach.x()) as usize
    }

    fn index_of(&self, place: Point2) -> usize {
        let [x, y] = (place + self.reach).0;
        y as usize * self.pitch() + x as usize
    }
}
