//! Draws a scene at a scale, on a canvas or on an SVG.

use grid_geometry::{Bounds2, Point2};
use puzzle_draw::{Color, Font, Page, Surface, cell_squares};

use super::scale::{ID_MARGIN, Scale};
use super::scene::{HOLE, TileScene};

pub(super) struct Chart {
    pub(super) scene: TileScene,
    pub(super) page: Page,
    scale: Scale,
    /// The side of a tile in pixels.
    tile_side: i32,
}

impl Chart {
    /// A tile of the scene is `side` cells square.
    pub(super) fn new(mut scene: TileScene, side: usize, scale: Scale) -> Self {
        let ids = match scale.font {
            Some(_) => "each with its ID",
            None => "too many to show their IDs",
        };
        let [columns, rows] = scene.puzzle.0;
        scene.captions = scene.captions.line(format!("{columns} x {rows} tiles, {ids}."));
        let page = scene.captions.page(scene.insides.size() * scale.cell);
        Self { scene, page, scale, tile_side: side as i32 * scale.cell }
    }

    pub(super) fn draw(&self, surface: &mut impl Surface) {
        self.scene.captions.draw(surface, self.page);
        self.draw_shapes(&mut |areas, color| surface.fill(areas, color));
        if let Some(font) = self.scale.font {
            self.draw_labels(surface, font);
        }
    }

    /// Draws the water, the seams, the cells and the outlines, each on top of those before it.
    fn draw_shapes(&self, fill: &mut dyn FnMut(&mut dyn Iterator<Item = Bounds2>, Color)) {
        let scene = &self.scene;
        let cell = self.scale.cell;
        let origin = self.page.origin;
        let square = |place: Point2| self.square(place).shifted(origin);

        let water = Bounds2::from_min_size(origin, scene.puzzle * self.tile_side);
        let below = scene.tiles.iter().filter(|tile| tile.position.y() > scene.puzzle.y());
        fill(&mut [water].into_iter().chain(below.map(|tile| square(tile.position))), Color::Panel);
        fill(&mut scene.empty.iter().map(|&place| square(place)), Color::Background);
        fill(&mut seams(water, self.tile_side), Color::Line);

        fill(&mut cell_squares(&scene.insides, origin, cell), Color::DeepBlue);
        fill(&mut cell_squares(&scene.borders, origin, cell), Color::Blue);
        // A glow around the marked cells joins a monster's scattered cells into one shape.
        let marked = || cell_squares(&scene.marked, origin, cell);
        fill(&mut marked().map(|square| square.grow(cell / 4)), Color::Ember);
        fill(&mut marked(), Color::Orange);

        let thickness = if cell >= 4 { 2 } else { 1 };
        for &(place, color) in &scene.outlined {
            let area = square(place);
            let outer = Bounds2::new(area.min(), area.max() + 1).grow(thickness - 1);
            fill(&mut outer.subtract(outer.grow(-thickness)), color);
        }
    }

    /// Draws a `?` in each hole, and its ID in each tile.
    fn draw_labels(&self, surface: &mut impl Surface, font: Font) {
        let origin = self.page.origin;
        for &(place, color) in &self.scene.outlined {
            if color == HOLE {
                let middle = origin + self.square(place).min() + self.tile_side / 2;
                surface.centered_text(middle, "?", Font::Title, HOLE);
            }
        }
        for tile in &self.scene.tiles {
            let id = tile.id.to_string();
            let corner = self.label_corner(self.square(tile.position), font.measure(&id));
            surface.outlined_text(origin + corner, &id, font, Color::Grey);
        }
    }

    /// The pixels of the tile at `place`, from the scene's top left corner.
    fn square(&self, place: Point2) -> Bounds2 {
        Bounds2::from_min_size(place * self.tile_side, Point2::splat(self.tile_side))
    }

    /// Returns the top left corner for a label of this size.
    ///
    /// If the tile has its border, the label is centred. Otherwise it goes where it hides the
    /// fewest monster cells. We prefer the top left, then further down the left side, and then the
    /// right side.
    fn label_corner(&self, tile: Bounds2, size: Point2) -> Point2 {
        if self.scene.borders.width() > 0 {
            return tile.min() + (tile.size() - size) / 2;
        }

        let first = tile.min() + ID_MARGIN;
        let last = tile.max() + 1 - ID_MARGIN - size;
        let cell = self.scale.cell;
        let hidden_cells = |&corner: &Point2| {
            let cells = Bounds2::new(corner / cell, (corner + size - 1) / cell);
            cells.points().filter(|&point| self.scene.marked.get(point) == Some(true)).count()
        };
        let down =
            |x| (first.y()..=last.y()).step_by(cell as usize).map(move |y| Point2::new(x, y));
        down(first.x()).chain(down(last.x())).min_by_key(hidden_cells).unwrap_or(first)
    }
}

/// The lines around every tile.
fn seams(water: Bounds2, tile_side: i32) -> impl Iterator<Item = Bounds2> {
    let lines = move |axis: usize| {
        let mut size = water.size() + 1;
        size[axis] = 1;
        let offsets = (0..=water.size()[axis]).step_by(tile_side as usize);
        offsets.map(move |offset| {
            Bounds2::from_min_size(water.min() + Point2::unit(axis) * offset, size)
        })
    };
    lines(0).chain(lines(1))
}
