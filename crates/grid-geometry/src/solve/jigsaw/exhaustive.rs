//! The slow and plainly right twin of the search, to check it against.

use alloc::vec::Vec;

use super::pose::Pose;
use super::{Jigsaw, PlacedTile};
use crate::Direction::{Down, Right};
use crate::{Grid, Point2};

impl Jigsaw {
    /// Every fit in every orientation, found by trying each tile in each place. The time grows
    /// exponentially, so this is for checking [`fits`](Self::fits) on a dozen tiles or so.
    pub fn exhaustive_fits(&self) -> Vec<Grid<PlacedTile>> {
        let mut fits = Vec::new();
        for lying in self.rectangles() {
            let upright =
                Some(Point2::new(lying.y(), lying.x())).filter(|&upright| upright != lying);
            for size in [lying].into_iter().chain(upright) {
                if self.size.is_none_or(|wanted| wanted == size) {
                    self.fill(size, &mut Vec::new(), &mut fits);
                }
            }
            if !fits.is_empty() {
                break;
            }
        }
        fits
    }

    fn fill(&self, size: Point2, laid: &mut Vec<PlacedTile>, fits: &mut Vec<Grid<PlacedTile>>) {
        let (place, columns) = (laid.len(), size.x() as usize);
        if place == self.edges.len() {
            return fits.extend(Grid::from_size_vec(size, laid.clone()));
        }
        for tile in 0..self.edges.len() {
            for next in
                self.group.orientations().map(|orientation| PlacedTile { tile, orientation })
            {
                let touches = |earlier: usize, side| {
                    self.touches(laid[earlier].into(), side, Pose::from(next))
                };
                if laid.iter().all(|earlier| earlier.tile != tile)
                    && (place % columns == 0 || touches(place - 1, Right))
                    && (place < columns || touches(place - columns, Down))
                {
                    laid.push(next);
                    self.fill(size, laid, fits);
                    laid.pop();
                }
            }
        }
    }
}
