//! Drawing in pixels.
//!
//! The `while` loops and the `if`s in place of `min` and `max` are deliberate: see the crate's
//! docs.

use grid_geometry::{Bounds2, Grid, Point2};

use crate::{Color, Font, Surface};

/// A picture in pixels, with one byte for each.
#[derive(Clone, Debug)]
pub struct Canvas {
    /// Indices into the colour table.
    pub(crate) pixels: Grid<u8>,
    width: i32,
    height: i32,
}

impl Canvas {
    /// A blank page. Each side is clamped to between 1 and 65,535, which both PNG and GIF can hold.
    pub fn new(size: Point2) -> Self {
        let [width, height] = clamped_size(size).map(usize::from);
        let pixels = Grid::filled(width, height, Color::Background.index());
        Self { pixels, width: width as i32, height: height as i32 }
    }

    /// Returns the picture as a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let (width, height) = (self.pixels.width() as u32, self.pixels.height() as u32);
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(Color::table());
        // Filters help to compress gradients, and palette indices do not form any.
        encoder.set_filter(png::Filter::NoFilter);
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(self.pixels.as_slice())?;
            writer.finish()
        });
        written.expect("a canvas has a valid size, and writing to a vector cannot fail");
        file
    }

    /// Fills a rectangle, including its `right` and `bottom` edges, and clips it to the page.
    fn rectangle(&mut self, [left, top]: [i32; 2], [right, bottom]: [i32; 2], index: u8) {
        let left = if left < 0 { 0 } else { left };
        let right = if right < self.width { right } else { self.width - 1 };
        let bottom = if bottom < self.height { bottom } else { self.height - 1 };
        let pixels = self.pixels.as_mut_slice();
        let mut y = if top < 0 { 0 } else { top };
        while y <= bottom && left <= right {
            let row = y as usize * self.width as usize;
            pixels[row + left as usize..row + right as usize + 1].fill(index);
            y += 1;
        }
    }

    /// Draws a straight line, without round ends.
    fn stroke(&mut self, from: [i32; 2], to: [i32; 2], width: i32, index: u8) {
        let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
        // The line runs mostly along one axis, and gets its width across the other.
        let (along, across) = if dx.abs() >= dy.abs() { (0, 1) } else { (1, 0) };
        let (from, to) = if from[along] <= to[along] { (from, to) } else { (to, from) };
        let mut draw_segment = |start: i32, end: i32, middle: i32, thickness: i32| {
            let (mut first, mut last) = ([start; 2], [end; 2]);
            first[across] = middle - thickness / 2;
            last[across] = first[across] + thickness - 1;
            self.rectangle(first, last, index);
        };
        if dx == 0 || dy == 0 {
            draw_segment(from[along], to[along], from[across], width);
            return;
        }

        // A sloping line is drawn in segments of one pixel. Measured along an axis, it is thicker
        // than its width.
        let slope = f64::from(to[across] - from[across]) / f64::from(to[along] - from[along]);
        let thickness = (f64::from(width) * slope.hypot(1.0)).round() as i32;
        for position in from[along]..=to[along] {
            let middle = from[across] + (f64::from(position - from[along]) * slope).round() as i32;
            draw_segment(position, position, middle, thickness);
        }
    }
}

/// Returns the width and height, clamped to what a PNG and a GIF can hold.
pub(crate) fn clamped_size(size: Point2) -> [u16; 2] {
    size.0.map(|side| side.clamp(1, u16::MAX.into()) as u16)
}

impl Surface for Canvas {
    fn fill(&mut self, areas: impl IntoIterator<Item = Bounds2>, color: Color) {
        let index = color.index();
        for area in areas {
            self.rectangle(area.min().0, area.max().0, index);
        }
    }

    fn fill_table(
        &mut self,
        columns: &[i32],
        rows: &[i32],
        mut color_row: impl FnMut(usize, &mut [Color]),
    ) {
        let on_page = |&edge: &i32| edge.clamp(0, self.width) as usize;
        let columns: &[usize] = &Vec::from_iter(columns.iter().map(on_page));
        let colors = &mut vec![Color::Panel; columns.len().saturating_sub(1)][..];
        let unchanged = Color::Panel.index();
        for (index, row) in rows.windows(2).enumerate() {
            color_row(index, colors);
            let indices: &[u8] = &Vec::from_iter(colors.iter().map(|color| color.index()));
            for y in row[0].max(0)..row[1].min(self.height) {
                let pixels = &mut self.pixels.as_mut_slice()[y as usize * self.width as usize..];
                let mut column = 0;
                while column < indices.len() {
                    let mut x = columns[column];
                    while x < columns[column + 1] && indices[column] != unchanged {
                        pixels[x] = indices[column];
                        x += 1;
                    }
                    column += 1;
                }
            }
        }
    }

    fn disc(&mut self, center: Point2, radius: u16, color: Color) {
        let [x, y] = center.0;
        let index = color.index();
        let radius = i32::from(radius);
        // With exactly the radius squared, a lone pixel would stick out on each side.
        let limit = f64::from(radius) * f64::from(radius + 1);
        for down in -radius..radius + 1 {
            let reach = (limit - f64::from(down) * f64::from(down)).sqrt() as i32;
            self.rectangle([x - reach, y + down], [x + reach, y + down], index);
        }
    }

    fn line(&mut self, points: &[Point2], width: u16, color: Color) {
        for pair in points.windows(2) {
            self.stroke(pair[0].0, pair[1].0, width.into(), color.index());
        }
        // Round joints, which also show a line of one point.
        for &point in points {
            self.disc(point, (width.max(1) - 1) / 2, color);
        }
    }

    fn text(&mut self, corner: Point2, text: &str, font: Font, color: Color) {
        let [mut left, top] = corner.0;
        let index = color.index();
        let (width, height) = (self.width, self.height);
        let pixels = self.pixels.as_mut_slice();
        for c in text.chars() {
            let glyph = font.glyph(c);
            let mut dot = 0;
            while dot < glyph.len() {
                let (x, y) = (left + glyph[dot][0], top + glyph[dot][1]);
                if x >= 0 && x < width && y >= 0 && y < height {
                    pixels[y as usize * width as usize + x as usize] = index;
                }
                dot += 1;
            }
            left += font.advance();
        }
    }

    fn outlined_text(&mut self, corner: Point2, text: &str, font: Font, color: Color) {
        for beside in corner.neighbors() {
            self.text(beside, text, font, Color::Background);
        }
        self.text(corner, text, font, color);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the box around all pixels that were drawn on.
    fn inked(canvas: &Canvas) -> Bounds2 {
        let pixels = canvas.pixels.cells();
        Bounds2::from_points(pixels.filter(|&(_, &index)| index != 0).map(|(point, _)| point))
    }

    #[test]
    fn what_falls_outside_is_clipped() {
        let mut canvas = Canvas::new(Point2::new(4, 3));
        let square = |corner| Bounds2::from_min_size(Point2::splat(corner), Point2::splat(5));
        canvas.fill([square(-3), square(9), Bounds2::EMPTY], Color::Blue);
        canvas.text(Point2::new(-50, 0), "far", Font::Body, Color::White);
        canvas.disc(Point2::splat(20), 3, Color::White);
        assert_eq!(inked(&canvas), Bounds2::new(Point2::ZERO, Point2::ONE));
    }

    #[test]
    fn a_line_covers_what_is_within_half_its_width_and_little_else() {
        let from = Point2::splat(30);
        for to in [[55, 30], [30, 4], [5, 10], [50, 50], [22, 57]].map(Point2::from) {
            let mut canvas = Canvas::new(Point2::splat(61));
            canvas.line(&[from, to], 5, Color::White);
            let along = to - from;
            for (point, &index) in &canvas.pixels {
                let offset = point - from;
                let share = f64::from(offset.dot(along)) / f64::from(along.dot(along));
                let [x, y] = [0, 1].map(|axis| {
                    f64::from(offset[axis]) - share.clamp(0.0, 1.0) * f64::from(along[axis])
                });
                let distance_to_line = x.hypot(y);
                if index == Color::Background.index() {
                    assert!(distance_to_line > 1.9, "the line to {to} misses {point}");
                } else {
                    assert!(distance_to_line < 3.6, "the line to {to} covers {point}");
                }
            }
        }
    }

    #[test]
    fn text_stays_within_its_measure() {
        for font in [Font::Small, Font::Label, Font::Body, Font::Title] {
            let mut canvas = Canvas::new(Point2::splat(80));
            let corner = Point2::splat(9);
            canvas.text(corner, "Wy=-8", font, Color::White);
            let measured = Bounds2::from_min_size(corner, font.measure("Wy=-8"));
            assert!(measured.contains_bounds(inked(&canvas)));
            assert!(inked(&canvas).size().x() > font.measure("Wy=-").x());
        }
    }
}
