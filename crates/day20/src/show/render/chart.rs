//! Draws a scene, in pixels or in vectors.

use grid_geometry::{Bounds2, Point2};
use puzzle_draw::{Color, Font, Page, Surface, cell_squares};

use super::scale::{ID_MARGIN, Scale};
use super::scene::{HOLE, Scene};

pub(super) struct Chart {
    pub(super) scene: Scene,
    pub(super) page: Page,
    scale: Scale,
    /// In pixels.
    tile_side: i32,
}

impl Chart {
    /// A tile of the scene is `side` cells square.
    pub(super) fn new(mut scene: Scene, side: usize, scale: Scale) -> Self {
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
        let (scene, Scale { cell, font }, origin) = (&self.scene, self.scale, self.page.origin);
        let water = Bounds2::from_min_size(origin, scene.puzzle * self.tile_side);
        let square = |place: Point2| self.square(place).shifted(origin);
        let below = scene.tiles.iter().filter(|tile| tile.position.y() > scene.puzzle.y());
        let marked = || cell_squares(&scene.marked, origin, cell);

        scene.captions.draw(surface, self.page);
        let mut fill = |areas: &mut dyn Iterator<Item = Bounds2>, color| surface.fill(areas, color);
        fill(&mut [water].into_iter().chain(below.map(|tile| square(tile.position))), Color::Panel);
        fill(&mut scene.empty.iter().map(|&place| square(place)), Color::Background);
        fill(&mut seams(water, self.tile_side), Color::Line);
        fill(&mut cell_squares(&scene.insides, origin, cell), Color::DeepBlue);
        fill(&mut cell_squares(&scene.borders, origin, cell), Color::Blue);
        // The glow joins a monster's scattered cells into one shape.
        fill(&mut marked().map(|square| square.grow(cell / 4)), Color::Ember);
        fill(&mut marked(), Color::Orange);
        for &(place, color) in &scene.outlined {
            let (area, thickness) = (square(place), 1 + i32::from(cell >= 4));
            let outer = Bounds2::new(area.min(), area.max() + 1).grow(thickness - 1);
            fill(&mut outer.subtract(outer.grow(-thickness)), color);
        }

        let Some(font) = font else { return };
        for &(place, _) in scene.outlined.iter().filter(|&&(_, color)| color == HOLE) {
            surface.centered_text(square(place).min() + self.tile_side / 2, "?", Font::Title, HOLE);
        }
        for tile in &scene.tiles {
            let id = tile.id.to_string();
            let corner = self.label_corner(self.square(tile.position), font.measure(&id));
            surface.outlined_text(origin + corner, &id, font, Color::Grey);
        }
    }

    /// The pixels of the tile at `place`, from the scene's top left corner.
    fn square(&self, place: Point2) -> Bounds2 {
        Bounds2::from_min_size(place * self.tile_side, Point2::splat(self.tile_side))
    }

    /// Where in a tile a label of this size goes. If the tile has its border, that is the middle.
    /// Otherwise it is where the label hides the fewest monster cells: at the top left if it can be,
    /// else further down that side, else on the right.
    fn label_corner(&self, tile: Bounds2, size: Point2) -> Point2 {
        if self.scene.borders.width() > 0 {
            return tile.min() + (tile.size() - size) / 2;
        }
        let (first, last) = (tile.min() + ID_MARGIN, tile.max() + 1 - ID_MARGIN - size);
        let cell = self.scale.cell;
        let hidden = |&corner: &Point2| {
            let cells = Bounds2::new(corner / cell, (corner + size - 1) / cell);
            cells.points().filter(|&point| self.scene.marked.get(point) == Some(true)).count()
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
