//! Monospaced type, so that text is measured alike on every surface.

use embedded_graphics::mono_font::{MonoFont, ascii};
use grid_geometry::Point2;

/// A size of type. A [`Canvas`](crate::Canvas) has only ASCII, and draws `?` for the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Font {
    /// For labels where room is short.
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

    pub(crate) fn bitmap(self) -> &'static MonoFont<'static> {
        match self {
            Self::Small => &ascii::FONT_6X10,
            Self::Label => &ascii::FONT_7X13,
            Self::Body => &ascii::FONT_9X15,
            Self::Title => &ascii::FONT_10X20,
        }
    }

    /// The size of an outline font whose letters are as wide: 0.6 em, in the usual ones.
    pub(crate) fn em(self) -> f64 {
        f64::from(self.bitmap().character_size.width) / 0.6
    }
}
