//! The pictures that a day draws while it runs.

use std::borrow::Borrow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use anyhow::{Context, Result};
use grid_geometry::Point;
use puzzle_draw::{Coordinate, Drawable, Figure, Layer};

use super::terminal::note;

/// The limits of an animation. Past either, every other frame is dropped.
const MOST_FRAMES: usize = 300;
const MOST_BYTES: usize = 256 << 20;

static IS_RECORDING: AtomicBool = AtomicBool::new(false);
static FILM: Mutex<Film> = Mutex::new(Film::new("", false));
/// Only [`draw`] names the encoders, so that a day which never calls it does not wait to link them.
/// For the same reason, what leads to them is `#[inline]`.
static ENCODE: OnceLock<Encode> = OnceLock::new();
type Encode = fn(&Film, &str) -> Option<Vec<u8>>;

/// Draws `thing` if the day is run with `--render FILE`, and otherwise does nothing.
///
/// It takes a grid of characters, booleans or numbers, a bit grid, a polygon, or a packing's solution.
/// It also takes points, boxes, shapes or regions, alone or in a `Vec` or a set. What is in space is shown
/// from three sides. Colours, scale, axes and legend come from the data.
///
/// A `.png` or `.svg` gets the last picture, and a `.gif` all of them as frames, also after a panic or
/// an error.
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

/// A picture from [`draw`], over which more can be laid. It is finished when it is dropped.
#[derive(Debug)]
pub struct Drawing(Option<Figure>);

impl Drawing {
    /// Lays anything that [`draw`] takes over the picture, in a colour of its own.
    pub fn marks(self, thing: &(impl Drawable + ?Sized)) -> Self {
        self.with(|| thing.layer())
    }

    /// Lays a line through `points` over the picture.
    pub fn path<T: Coordinate, const N: usize>(
        self,
        points: impl IntoIterator<Item: Borrow<Point<T, N>>>,
    ) -> Self {
        self.with(|| Layer::path(points.into_iter().map(|point| *point.borrow())))
    }

    fn with(mut self, layer: impl FnOnce() -> Layer) -> Self {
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

/// The pictures that are kept.
struct Film {
    title: &'static str,
    is_animated: bool,
    /// The first picture and every `stride`th after it, and then the latest.
    frames: Vec<Figure>,
    stride: usize,
    drawn: usize,
}

impl Film {
    const fn new(title: &'static str, is_animated: bool) -> Self {
        Self { title, is_animated, frames: Vec::new(), stride: 1, drawn: 0 }
    }

    #[inline]
    fn add(&mut self, mut figure: Figure) {
        if !self.is_animated || !self.drawn.saturating_sub(1).is_multiple_of(self.stride) {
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
        self.frames.len() >= MOST_FRAMES || bytes > MOST_BYTES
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

/// Stops keeping pictures, and gives the file of those that were drawn.
pub(super) fn finish(extension: &str) -> Result<Vec<u8>> {
    IS_RECORDING.store(false, Ordering::Relaxed);
    let film = film();
    if let Some(too_large) = film.frames.iter().find_map(Figure::too_large) {
        return Err(too_large.into());
    }
    if let Film { stride: stride @ 2.., drawn, .. } = *film {
        note(format_args!(
            "the animation has one in {stride} of the {drawn} pictures, and the last, to stay \
             within {MOST_FRAMES} frames and {} MiB",
            MOST_BYTES >> 20
        ));
    }
    let file = ENCODE.get().and_then(|encode| encode(&film, extension));
    file.context("the day drew nothing; call `puzzle_kit::draw(&grid)` in it")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kept(is_animated: bool, count: usize) -> Vec<usize> {
        let mut film = Film::new("", is_animated);
        (0..count).for_each(|_| film.add(Figure::default()));
        film.frames.iter().map(|it| it.caption["Picture ".len()..].parse().unwrap()).collect()
    }

    #[test]
    fn an_animation_is_thinned_evenly_and_keeps_its_ends() {
        assert_eq!(kept(false, 7), [7]);
        assert_eq!(kept(true, MOST_FRAMES), Vec::from_iter(1..=MOST_FRAMES));
        for count in [301, 302, 600, 601, 602, 5000] {
            let kept = kept(true, count);
            let (&last, earlier) = kept.split_last().unwrap();
            let evenly = Vec::from_iter((1..count).step_by(earlier[1] - 1));
            assert_eq!((last, earlier), (count, &evenly[..]));
            assert!((MOST_FRAMES / 2..=MOST_FRAMES).contains(&kept.len()));
        }
    }
}
