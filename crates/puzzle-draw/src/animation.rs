//! Canvases, one after another.

use std::time::Duration;

use gif::{Encoder, Frame, Repeat};
use grid_geometry::Point2;

use crate::canvas::clamped_size;
use crate::{Canvas, Color};

const CANNOT_FAIL: &str = "frames have the size of the file, and writing to a vector cannot fail";

/// A GIF that loops forever. Frames are encoded as they come, so only one is ever in memory.
pub struct Animation {
    size: Point2,
    encoder: Encoder<Vec<u8>>,
}

impl Animation {
    /// An animation with no frames yet. Each frame will be a canvas of this size.
    pub fn new(size: Point2) -> Self {
        let [width, height] = clamped_size(size);
        let mut encoder =
            Encoder::new(Vec::new(), width, height, &Color::table()).expect(CANNOT_FAIL);
        encoder.set_repeat(Repeat::Infinite).expect(CANNOT_FAIL);
        Self { size, encoder }
    }

    /// Adds a frame. `draw` gets a blank canvas to draw it on.
    pub fn frame(&mut self, shown_for: Duration, draw: impl FnOnce(&mut Canvas)) {
        let mut canvas = Canvas::new(self.size);
        draw(&mut canvas);
        let frame = Frame {
            width: canvas.pixels.width() as u16,
            height: canvas.pixels.height() as u16,
            // A GIF counts time in hundredths of a second.
            delay: u16::try_from(shown_for.as_millis() / 10).unwrap_or(u16::MAX),
            buffer: canvas.pixels.as_slice().into(),
            ..Frame::default()
        };
        self.encoder.write_frame(&frame).expect(CANNOT_FAIL);
    }

    /// Returns the GIF file.
    pub fn finish(self) -> Vec<u8> {
        self.encoder.into_inner().expect(CANNOT_FAIL)
    }
}
