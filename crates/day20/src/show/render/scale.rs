//! Chooses how large to draw a cell. All lengths here are in pixels, unless they say otherwise.

use grid_geometry::Point2;
use puzzle_draw::Font;

pub(super) const LONGEST_SIDE: usize = 16_384;
pub(super) const MAX_PIXELS: usize = 36_000_000;
/// The sea is scaled to fit in a square of this side, unless the IDs need more room.
const PREFERRED_SIDE: usize = 960;
const LARGEST_CELL: usize = 24;
/// The space between an ID and the seams around it.
pub(super) const ID_MARGIN: Point2 = Point2::<i32>::new(4, 3);

#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// The side of a cell.
    pub(super) cell: i32,
    /// The font for the IDs, if there is room for them.
    pub(super) font: Option<Font>,
}

impl Scale {
    /// Returns the scale for a sea of `width` x `height` cells, in tiles of `side` cells. Cells
    /// grow until an ID fits in a tile. If that makes the sea too large, the IDs are left out. If
    /// it is still too large, the result is `None`.
    pub(super) fn fit(width: usize, height: usize, side: usize, longest_id: &str) -> Option<Self> {
        let preferred = (PREFERRED_SIDE / width.max(height)).clamp(1, LARGEST_CELL);
        let cell_for = |font: Font| {
            let room = font.measure(longest_id) + ID_MARGIN * 2;
            (room.x().max(room.y()) as usize).div_ceil(side).max(preferred)
        };
        // Use the larger font only if the cells need not grow for it.
        let font = if cell_for(Font::Label) == preferred { Font::Label } else { Font::Small };

        let fits = |cell: usize| {
            let [across, down] = [width, height].map(|cells| cells.saturating_mul(cell));
            across.max(down) <= LONGEST_SIDE && across * down <= MAX_PIXELS
        };
        let with_ids = cell_for(font);
        if fits(with_ids) {
            Some(Self { cell: with_ids as i32, font: Some(font) })
        } else if fits(preferred) {
            Some(Self { cell: preferred as i32, font: None })
        } else {
            None
        }
    }
}
