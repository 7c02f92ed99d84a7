//! The count that finds corners and cuts the search short.
//!
//! A seam takes two edges of one class. So a class with an odd number of edges must have one on the
//! rim, and the rim has only so many places.

use super::{Place, Rectangle, Seams};
use crate::laid::Laid;

pub(super) struct Rim {
    /// For each class, whether an odd number of its edges are not on the rim so far.
    odd: Vec<bool>,
    /// The places beyond those that the odd classes need.
    spare: isize,
}

impl Rim {
    /// `None` if it is too short from the start.
    pub(super) fn new(seams: &Seams, rectangle: Rectangle) -> Option<Self> {
        let spare = (2 * (rectangle.columns + rectangle.rows)).checked_sub(seams.odd_classes)?;
        Some(Self { odd: seams.odd.clone(), spare: spare as isize })
    }

    /// Puts a tile's outer edges on the rim, if that leaves room for the odd classes. An edge of an
    /// even class uses up two spare places: its own, and one for the fellow that it leaves odd.
    #[inline(never)]
    pub(super) fn try_to_add(&mut self, seams: &Seams, laid: Laid, place: Place) -> bool {
        for side in place.rim_sides() {
            let odd = &mut self.odd[seams.class(laid.reading(side))];
            *odd ^= true;
            self.spare -= 2 * isize::from(*odd);
        }
        let has_room = self.spare >= 0;
        if !has_room {
            self.remove(seams, laid, place);
        }
        has_room
    }

    pub(super) fn remove(&mut self, seams: &Seams, laid: Laid, place: Place) {
        for side in place.rim_sides() {
            let odd = &mut self.odd[seams.class(laid.reading(side))];
            self.spare += 2 * isize::from(*odd);
            *odd ^= true;
        }
    }
}
