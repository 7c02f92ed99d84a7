//! Drawing in pixels.

use std::convert::Infallible;

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{DrawTarget, Drawable, OriginDimensions, Pixel, Point, Size};
use embedded_graphics::primitives::{Line, PrimitiveStyle, StyledDrawable};
use embedded_graphics::text::{Baseline, Text};
use grid_geometry::{Bounds2, Grid, Point2};

use crate::{Color, Font, Surface};

/// A picture in pixels, of a byte each.
#[derive(Clone, Debug)]
pub struct Canvas {
    /// Indices into the colour table.
    pub(crate) pixels: Grid<u8>,
}

impl Canvas {
    /// A blank page. Each side is kept from 1 to 65,535, which both PNG and GIF can hold.
    pub fn new(size: Point2) -> Self {
        let [width, height] = sides(size).map(usize::from);
        Self { pixels: Grid::filled(width, height, Color::Background.index()) }
    }

    /// The picture as a PNG file.
    pub fn to_png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let (width, height) = (self.pixels.width() as u32, self.pixels.height() as u32);
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(Color::table());
        // Filters predict gradients, and indices have none.
        encoder.set_filter(png::Filter::NoFilter);
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(self.pixels.as_slice())?;
            writer.finish()
        });
        written.expect("a canvas has a valid size, and a vector takes every write");
        file
    }

    fn plot(&mut self, point: Point2, color: Color) {
        if let Some(pixel) = self.pixels.get_mut(point) {
            *pixel = color.index();
        }
    }
}

pub(crate) fn sides(size: Point2) -> [u16; 2] {
    size.0.map(|side| side.clamp(1, u16::MAX.into()) as u16)
}

impl Surface for Canvas {
    fn fill(&mut self, areas: impl IntoIterator<Item = Bounds2>, color: Color) {
        let (whole, width) = (self.pixels.bounds(), self.pixels.width());
        for area in areas.into_iter().map(|area| area.intersection(whole)) {
            let ([left, top], [right, bottom]) = (area.min().0, area.max().0);
            for y in top..=bottom {
                let row = &mut self.pixels.as_mut_slice()[y as usize * width..];
                row[left as usize..=right as usize].fill(color.index());
            }
        }
    }

    fn disc(&mut self, center: Point2, radius: u16, color: Color) {
        let square = Bounds2::new(center, center).grow(radius.into());
        for point in square.intersection(self.pixels.bounds()).points() {
            let offset = (point - center).map(i64::from);
            if offset.dot(offset) <= i64::from(radius) * (i64::from(radius) + 1) {
                self.plot(point, color);
            }
        }
    }

    fn line(&mut self, points: &[Point2], width: u16, color: Color) {
        let style = PrimitiveStyle::with_stroke(BinaryColor::On, width.into());
        for pair in points.windows(2) {
            let stroke = Line::new(Point::from(pair[0].0), Point::from(pair[1].0));
            let Ok(()) = stroke.draw_styled(&style, &mut Pen { canvas: self, color });
        }
        // Round joints, which also show a line of one point.
        points.iter().for_each(|&point| self.disc(point, (width.max(1) - 1) / 2, color));
    }

    fn text(&mut self, corner: Point2, text: &str, font: Font, color: Color) {
        let style = MonoTextStyle::new(font.bitmap(), BinaryColor::On);
        let line = Text::with_baseline(text, Point::from(corner.0), style, Baseline::Top);
        let Ok(_) = line.draw(&mut Pen { canvas: self, color });
    }

    fn outlined_text(&mut self, corner: Point2, text: &str, font: Font, color: Color) {
        corner.neighbors().for_each(|beside| self.text(beside, text, font, Color::Background));
        self.text(corner, text, font, color);
    }
}

/// Puts the pixels of a font or a line on a canvas.
struct Pen<'a> {
    canvas: &'a mut Canvas,
    color: Color,
}

impl OriginDimensions for Pen<'_> {
    fn size(&self) -> Size {
        Size::new(self.canvas.pixels.width() as u32, self.canvas.pixels.height() as u32)
    }
}

impl DrawTarget for Pen<'_> {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<BinaryColor>>,
    {
        for Pixel(point, _) in pixels {
            self.canvas.plot(Point2::new(point.x, point.y), self.color);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
    fn text_stays_within_its_measure() {
        for font in [Font::Small, Font::Label, Font::Body, Font::Title] {
            let (mut canvas, corner) = (Canvas::new(Point2::splat(80)), Point2::splat(9));
            canvas.text(corner, "Wy=-8", font, Color::White);
            let measured = Bounds2::from_min_size(corner, font.measure("Wy=-8"));
            assert!(measured.contains_bounds(inked(&canvas)));
            assert!(inked(&canvas).size().x() > font.measure("Wy=-").x());
        }
    }
}
