//! Monospaced fonts, so that text has the same size on every surface.

use std::sync::OnceLock;

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::{MonoFont, ascii};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{OriginDimensions, Point};
use grid_geometry::Point2;

/// A font size. A [`Canvas`](crate::Canvas) has only ASCII, and draws `?` for the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Font {
    /// For labels where there is little room.
    Small,
    /// For labels.
    Label,
    /// For captions.
    Body,
    /// For the title.
    Title,
}

impl Font {
    /// The width and height of one line of `text`.
    pub fn measure(self, text: &str) -> Point2 {
        let glyph = self.bitmap().character_size;
        let length = i32::try_from(text.chars().count()).unwrap_or(i32::MAX);
        Point2::new(length.saturating_mul(glyph.width as i32), glyph.height as i32)
    }

    /// The pixels from the start of one character to that of the next.
    pub(crate) fn advance(self) -> i32 {
        self.bitmap().character_size.width as i32
    }

    /// Returns the x and y of each pixel of a character. They are cached for each font and
    /// character.
    pub(crate) fn glyph(self, c: char) -> &'static [[i32; 2]] {
        static GLYPHS: [[OnceLock<Vec<[i32; 2]>>; 128]; 4] =
            [const { [const { OnceLock::new() }; 128] }; 4];
        let c = if c.is_ascii() { c } else { '?' };
        GLYPHS[self as usize][c as usize].get_or_init(|| self.look_up(c))
    }

    /// Reads the pixels of a character from the font's image, which has the characters in rows.
    fn look_up(self, c: char) -> Vec<[i32; 2]> {
        let font = self.bitmap();
        let [width, height] = self.measure(" ").0;
        let per_row = font.image.size().width as i32 / width;
        let index = font.glyph_mapping.index(c) as i32;
        let corner = Point::new(index % per_row * width, index / per_row * height);
        let pixels = (0..height).flat_map(|y| (0..width).map(move |x| [x, y]));
        let is_set = |&pixel: &[i32; 2]| {
            font.image.pixel(corner + Point::from(pixel)) == Some(BinaryColor::On)
        };
        pixels.filter(is_set).collect()
    }

    pub(crate) fn bitmap(self) -> &'static MonoFont<'static> {
        match self {
            Self::Small => &ascii::FONT_6X10,
            Self::Label => &ascii::FONT_7X13,
            Self::Body => &ascii::FONT_9X15,
            Self::Title => &ascii::FONT_10X20,
        }
    }

    /// Returns the SVG font size that gives letters of the same width. In the usual monospaced
    /// fonts, a letter is 0.6 em wide.
    pub(crate) fn em(self) -> f64 {
        f64::from(self.bitmap().character_size.width) / 0.6
    }
}
