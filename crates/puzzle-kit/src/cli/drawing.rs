//! The pictures that a day draws while it runs.

use std::borrow::Borrow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use anyhow::{Context, Result};
use grid_geometry::Point;
use puzzle_draw::{Coordinate, Drawable, Figure, Layer};

use super::terminal::note;

/// The limits of an animation. When it exceeds either, every second frame is dropped.
const MAX_FRAMES: usize = 300;
const MAX_BYTES: usize = 256 << 20;

static IS_RECORDING: AtomicBool = AtomicBool::new(false);
static FILM: Mutex<Film> = Mutex::new(Film::new("", false));
/// [`draw`] sets this to [`Film::encode`], and nothing else refers to that function. So a day that
/// never draws does not link the image encoders, and builds faster. For the same reason, the
/// functions here that use a [`Figure`] are `#[inline]`.
static ENCODE: OnceLock<Encode> = OnceLock::new();
type Encode = fn(&Film, &str) -> Option<Vec<u8>>;

/// Draws `thing` if the day is run with `--render FILE`, and otherwise does nothing.
///
/// It takes a grid of characters, booleans or numbers, a bit grid, a polygon, or a packing's solution.
/// It also takes points, boxes, shapes or regions, alone or in a `Vec` or a set. Anything in 3-D is shown
/// from three sides. Colours, scale, axes and legend come from the data.
///
/// A `.png` or `.svg` gets the last picture, and a `.gif` gets all of them as frames. The file is
/// written even if the day panics or fails.
///
/// ```
/// use grid_geometry::{Grid, Point2};
///
/// let maze: Grid<char> = "S.#\n#.E".parse()?;
/// let route = [(0, 0), (1, 0), (1, 1), (2, 1)].map(Point2::from);
/// puzzle_kit::draw(&maze).path(&route).marks(&route[2]);
/// # Ok::<(), grid_geometry::GridError>(())
/// ```
pub fn draw(thing: &(impl Drawable + ?Sized)) -> Drawing {
    if !IS_RECORDING.load(Ordering::Relaxed) {
        return Drawing(None);
    }
    ENCODE.get_or_init(|| Film::encode);
    Drawing(Some(Figure::default())).marks(thing)
}

/// A picture from [`draw`], to which you can add marks and paths. It is finished when it is dropped.
#[derive(Debug)]
pub struct Drawing(Option<Figure>);

impl Drawing {
    /// Draws `thing` on top of the picture, in its own colour. It takes whatever [`draw`] takes.
    pub fn marks(self, thing: &(impl Drawable + ?Sized)) -> Self {
        self.with_layer(|| thing.layer())
    }

    /// Draws a line through `points` on top of the picture.
    pub fn path<T: Coordinate, const N: usize>(
        self,
        points: impl IntoIterator<Item: Borrow<Point<T, N>>>,
    ) -> Self {
        self.with_layer(|| Layer::path(points.into_iter().map(|point| *point.borrow())))
    }

    /// Calls `layer` only under `--render`, so that an ordinary run copies nothing.
    fn with_layer(mut self, layer: impl FnOnce() -> Layer) -> Self {
        if let Some(figure) = &mut self.0 {
            figure.layers.push(layer());
        }
        self
    }
}

impl Drop for Drawing {
    #[inline]
    fn drop(&mut self) {
        if let Some(figure) = self.0.take() {
            film().add(figure);
        }
    }
}

/// The pictures that are kept for the file.
struct Film {
    title: &'static str,
    is_animated: bool,
    /// An animation keeps the first picture, every `stride`th after it, and the latest: with a stride
    /// of 4, pictures 1, 5, 9 and 11 out of 11. A still image keeps only the latest.
    frames: Vec<Figure>,
    stride: usize,
    /// How many pictures the day has drawn, including those that were dropped.
    drawn: usize,
}

impl Film {
    const fn new(title: &'static str, is_animated: bool) -> Self {
        Self { title, is_animated, frames: Vec::new(), stride: 1, drawn: 0 }
    }

    #[inline]
    fn add(&mut self, mut figure: Figure) {
        // The previous picture may have been kept only because it was the latest.
        let previous_index = self.drawn.saturating_sub(1);
        let keeps_previous = self.is_animated && previous_index.is_multiple_of(self.stride);
        if !keeps_previous {
            self.frames.pop();
        }
        while self.frames.len() > 1 && self.is_full(&figure) {
            self.frames = self.frames.drain(..).step_by(2).collect();
            self.stride *= 2;
        }

        self.drawn += 1;
        if self.is_animated || self.drawn > 1 {
            figure.caption = format!("Picture {}", self.drawn);
        }
        self.frames.push(figure);
    }

    #[inline]
    fn encode(&self, extension: &str) -> Option<Vec<u8>> {
        let last = self.frames.last()?;
        Some(match extension {
            "gif" => Figure::to_gif(&self.frames, self.title),
            "svg" => last.to_svg(self.title).into_bytes(),
            _ => last.to_png(self.title),
        })
    }

    #[inline]
    fn is_full(&self, next: &Figure) -> bool {
        let bytes: usize = self.frames.iter().chain([next]).map(Figure::bytes).sum();
        self.frames.len() >= MAX_FRAMES || bytes > MAX_BYTES
    }
}

fn film() -> MutexGuard<'static, Film> {
    FILM.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps what is drawn from now on, for a file with this extension.
pub(super) fn start(title: &'static str, extension: &str) {
    *film() = Film::new(title, extension == "gif");
    IS_RECORDING.store(true, Ordering::Relaxed);
}

/// Stops keeping pictures, and returns the file that shows those that were drawn.
pub(super) fn finish(extension: &str) -> Result<Vec<u8>> {
    IS_RECORDING.store(false, Ordering::Relaxed);
    let film = film();
    if let Some(too_large) = film.frames.iter().find_map(Figure::too_large) {
        return Err(too_large.into());
    }
    if film.stride > 1 {
        note(format_args!(
            "to stay within {MAX_FRAMES} frames and {} MiB, the animation shows only one in {} of \
             the {} pictures, and the last one",
            MAX_BYTES >> 20,
            film.stride,
            film.drawn
        ));
    }
    let file = ENCODE.get().and_then(|encode| encode(&film, extension));
    file.context("the day drew nothing; call `puzzle_kit::draw(&grid)` in it")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the numbers of the pictures that are kept out of `count`.
    fn kept(is_animated: bool, count: usize) -> Vec<usize> {
        let mut film = Film::new("", is_animated);
        for _ in 0..count {
            film.add(Figure::default());
        }
        film.frames.iter().map(|frame| frame.caption["Picture ".len()..].parse().unwrap()).collect()
    }

    #[test]
    fn an_animation_is_thinned_evenly_and_keeps_its_ends() {
        assert_eq!(kept(false, 7), [7]);
        assert_eq!(kept(true, MAX_FRAMES), Vec::from_iter(1..=MAX_FRAMES));
        for count in [301, 302, 600, 601, 602, 5000] {
            let kept = kept(true, count);
            let (&last, earlier) = kept.split_last().unwrap();
            let stride = earlier[1] - earlier[0];
            let evenly = Vec::from_iter((1..count).step_by(stride));
            assert_eq!((last, earlier), (count, &evenly[..]));
            assert!((MAX_FRAMES / 2..=MAX_FRAMES).contains(&kept.len()));
        }
    }
}
