//! The sea as it is drawn, in pixels or in vectors.

use grid_geometry::{Bounds2, Point2};
use puzzle_draw::{Captions, Color, Mark, Page, Surface, cell_squares};
use puzzle_kit::counted;

use super::Error;
use super::scale::{ID_MARGIN, Scale};
use crate::{Explanation, Layout, Sea};

pub(super) struct Chart {
    pub(super) captions: Captions,
    pub(super) page: Page,
    layout: Layout,
    sea: Sea,
    scale: Scale,
}

impl Chart {
    pub(super) fn new(explanation: Explanation) -> Result<Self, Error> {
        let Explanation { layout, sea, error, .. } = explanation;
        if let Some(error) = error {
            return Err(error.into());
        }
        let sea = sea.expect("tiles that have an answer fill a rectangle");
        let (width, height) = (sea.picture.width(), sea.picture.height());
        let largest_id = layout.tiles.iter().fold(0, |largest, tile| tile.id.max(largest));
        let scale = Scale::fit(width, height, width / layout.columns, &largest_id.to_string())
            .ok_or(Error::TooLarge { width, height })?;
        let captions = captions(&layout, &sea, scale);
        let page = captions.page(sea.picture.size() * scale.cell);
        Ok(Self { captions, page, layout, sea, scale })
    }

    pub(super) fn cells(&self) -> usize {
        self.sea.picture.width() * self.sea.picture.height()
    }

    pub(super) fn draw(&self, surface: &mut impl Surface) {
        let (Scale { cell, font }, origin) = (self.scale, self.page.origin);
        let water = Bounds2::from_min_size(origin, self.sea.picture.size() * cell);
        let tile_side = water.size().x() / self.layout.columns as i32;
        let waves = &self.sea.picture - &self.sea.covered;
        let monsters = || cell_squares(&self.sea.covered, origin, cell);

        self.captions.draw(surface, self.page);
        surface.fill([water], Color::Panel);
        surface.fill(seams(water, tile_side), Color::Line);
        surface.fill(cell_squares(&waves, origin, cell), Color::DeepBlue);
        // The glow joins a monster's scattered cells into one shape.
        surface.fill(monsters().map(|square| square.grow(cell / 4)), Color::Ember);
        surface.fill(monsters(), Color::Orange);
        if let Some(font) = font {
            for tile in &self.layout.tiles {
                let id = tile.id.to_string();
                let room =
                    Bounds2::from_min_size(tile.position * tile_side, Point2::splat(tile_side));
                let corner = self.clearest_corner(room, font.measure(&id));
                surface.outlined_text(origin + corner, &id, font, Color::Grey);
            }
        }
    }

    /// Where in a tile a label of this size hides the fewest monster cells: at the top left if it
    /// can be, else further down that side, else on the right.
    fn clearest_corner(&self, tile: Bounds2, size: Point2) -> Point2 {
        let (first, last) = (tile.min() + ID_MARGIN, tile.max() + 1 - ID_MARGIN - size);
        let cell = self.scale.cell;
        let hidden = |&corner: &Point2| {
            let cells = Bounds2::new(corner / cell, (corner + size - 1) / cell);
            cells.points().filter(|&point| self.sea.covered.get(point) == Some(true)).count()
        };
        let down =
            |x| (first.y()..=last.y()).step_by(cell as usize).map(move |y| Point2::new(x, y));
        down(first.x()).chain(down(last.x())).min_by_key(hidden).unwrap_or(first)
    }
}

/// The lines round every tile.
fn seams(water: Bounds2, tile_side: i32) -> impl Iterator<Item = Bounds2> {
    let lines = move |axis: usize| {
        let mut size = water.size() + 1;
        size[axis] = 1;
        let offsets = (0..=water.size()[axis]).step_by(tile_side as usize);
        offsets.map(move |at| Bounds2::from_min_size(water.min() + Point2::unit(axis) * at, size))
    };
    lines(0).chain(lines(1))
}

fn captions(layout: &Layout, sea: &Sea, scale: Scale) -> Captions {
    let ids = match scale.font {
        Some(_) => "each with its ID",
        None => "too many to show their IDs",
    };
    Captions::new("Jurassic Jigsaw")
        .line(format!(
            "{}, water roughness {}.",
            counted(sea.monsters.len(), "monster"),
            sea.picture.count_ones() - sea.covered.count_ones()
        ))
        .line(format!("{} x {} tiles, {ids}.", layout.columns, layout.rows))
        .key(Mark::Block, Color::Orange, "monster")
        .key(Mark::Block, Color::DeepBlue, "rough water")
        .key(Mark::Line, Color::Line, "seam")
}
