//! How large to draw a cell.

use grid_geometry::Point2;
use puzzle_draw::Font;

/// In pixels, like the other lengths here.
pub(super) const LONGEST_SIDE: usize = 16_384;
pub(super) const MOST_PIXELS: usize = 36_000_000;
/// Cells are as large as keeps the sea within this, unless the IDs need more.
const PREFERRED_SIDE: usize = 960;
const LARGEST_CELL: usize = 24;
/// Between an ID and the seams round it.
pub(super) const ID_MARGIN: Point2 = Point2::<i32>::new(4, 3);

#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub(super) cell: i32,
    /// The type for the IDs, if there is room for them.
    pub(super) font: Option<Font>,
}

impl Scale {
    /// For a sea of `width` x `height` cells, with `side` of them to a tile. The sea grows to hold
    /// the IDs, and only goes without them when it can grow no more.
    pub(super) fn fit(width: usize, height: usize, side: usize, longest_id: &str) -> Option<Self> {
        let preferred = (PREFERRED_SIDE / width.max(height)).clamp(1, LARGEST_CELL);
        let cell_for = |font: Font| {
            let room = font.measure(longest_id) + ID_MARGIN * 2;
            (room.x().max(room.y()) as usize).div_ceil(side).max(preferred)
        };
        // The sea grows for the small type only.
        let font = if cell_for(Font::Label) == preferred { Font::Label } else { Font::Small };
        let fits = |&(cell, _): &(usize, _)| {
            let [across, down] = [width, height].map(|cells| cells.saturating_mul(cell));
            across.max(down) <= LONGEST_SIDE && across * down <= MOST_PIXELS
        };
        let (cell, font) =
            [(cell_for(font), Some(font)), (preferred, None)].into_iter().find(fits)?;
        Some(Self { cell: cell as i32, font })
    }
}
