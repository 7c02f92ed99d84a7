//! Pictures of the world's slices, in 2, 3 or 4 dimensions.
//!
//! ```
//! let solver = day17::Solver::new().cycles(2);
//! let sheet = day17::render::png(&solver, ".#.\n..#\n###", 4)?;
//! assert!(sheet.starts_with(b"\x89PNG"));
//! # Ok::<(), day17::render::Error>(())
//! ```

mod sheet;

use std::time::Duration;

use grid_geometry::Bounds2;
use puzzle_draw::{Animation, Canvas, Captions, Color, Mark};
use puzzle_kit::counted;

use super::explain::Cycle;
use super::explain::record::SliceLimits;
use crate::engines::job::Job;
use crate::engines::world::World;
use crate::options::Solver;
use crate::parse;
use crate::rule::Rule;
use sheet::{MAX_SHEET_SIDE, SheetLayout, ShownRegion};

const MAX_ANIMATED_CYCLES: u64 = 500;
/// The most pixels in all frames of an animation together.
const MAX_ANIMATED_PIXELS: i64 = 600_000_000;

/// An animation takes about this long, but each frame lasts from 50 to 700 ms.
const ANIMATION_MILLIS: u64 = 8000;
/// The last frame stays longer, so that there is time to look at it.
const LAST_FRAME_TIME: Duration = Duration::from_secs(3);

/// A cell needs at least one pixel, so larger slices than these cannot be drawn.
const LIMITS: SliceLimits = SliceLimits {
    longest_side: MAX_SHEET_SIDE,
    cells_left: Some((MAX_SHEET_SIDE * MAX_SHEET_SIDE) as usize),
};

/// Why a picture cannot be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The seed cannot be run.
    #[error(transparent)]
    Solver(#[from] crate::error::Error),
    /// There are more than 4 dimensions.
    #[error("a picture can only lay out z and w, so it shows 2, 3 or 4 dimensions, not {0}")]
    Dims(u64),
    /// There are too many cycles for an animation.
    #[error("the animation has room for at most {most} cycles; ask for fewer, or for a .png")]
    #[non_exhaustive]
    TooLong {
        /// No more cycles than this fit. A world that grows may allow fewer.
        most: u64,
    },
    /// The slices do not fit in a picture.
    #[error(
        "at cycle {cycle} the slices need more than {MAX_SHEET_SIDE} pixels a side, even at one \
         pixel per cell; ask for fewer cycles or dimensions, or use a smaller seed"
    )]
    #[non_exhaustive]
    TooLarge {
        /// The first cycle that was to be shown and did not fit.
        cycle: u64,
    },
}

/// A PNG file of the slices after the solver's last cycle.
pub fn png(solver: &Solver<'_>, input: &str, dims: u64) -> Result<Vec<u8>, Error> {
    let Recording { cycles, sheet, rule } = record(solver, input, dims, solver.cycles)?;
    let last = &cycles[0];
    let captions = captions(&rule, &sheet, solver.cycles as usize, last);
    let page = captions.page(sheet.size());
    let mut canvas = Canvas::new(page.size);
    captions.draw(&mut canvas, page);
    sheet.draw(&mut canvas, page.origin, last);
    Ok(canvas.to_png())
}

/// A GIF file of the seed and of every cycle. All frames show the same x and y.
pub fn gif(solver: &Solver<'_>, input: &str, dims: u64) -> Result<Vec<u8>, Error> {
    if solver.cycles > MAX_ANIMATED_CYCLES {
        return Err(Error::TooLong { most: MAX_ANIMATED_CYCLES });
    }
    let Recording { cycles, sheet, rule } = record(solver, input, dims, 0)?;
    let captions: Vec<_> =
        (0..).zip(&cycles).map(|(number, cycle)| captions(&rule, &sheet, number, cycle)).collect();
    let pages = captions.iter().map(|captions| captions.page(sheet.size()));
    let page = pages.max_by_key(|page| page.size.x()).expect("the seed is always a frame");

    let frame_time = Duration::from_millis((ANIMATION_MILLIS / cycles.len() as u64).clamp(50, 700));
    let mut animation = Animation::new(page.size);
    for (number, (cycle, captions)) in (0..).zip(cycles.iter().zip(&captions)) {
        let shown_for = if number == solver.cycles { LAST_FRAME_TIME } else { frame_time };
        animation.frame(shown_for, |canvas| {
            captions.draw(canvas, page);
            sheet.draw(canvas, page.origin, cycle);
        });
    }
    Ok(animation.finish())
}

/// The cycles that a picture shows.
struct Recording {
    cycles: Vec<Cycle>,
    /// A layout that has room for each of the cycles.
    sheet: SheetLayout,
    rule: Rule,
}

/// Records the cycles from `first` to the last. It stops with an error as soon as they do not fit.
fn record(solver: &Solver<'_>, input: &str, dims: u64, first: u64) -> Result<Recording, Error> {
    if dims > 4 {
        return Err(Error::Dims(dims));
    }
    let seed = parse(input, solver)?;
    let mut world = World::new(Job::new(&seed, Some(dims), solver)?);

    let mut cycles = Vec::new();
    let mut region = ShownRegion { dims, bounds: Bounds2::EMPTY, reach: 0 };
    loop {
        let number = first + cycles.len() as u64;
        // The limits apply to each cycle separately.
        let mut limits = LIMITS;
        let cycle = Cycle::after(number as usize, &mut world, &mut limits)?;

        let too_large = || Error::TooLarge { cycle: number };
        region = region.including(&cycle).ok_or_else(too_large)?;
        let sheet = SheetLayout::fit(region).ok_or_else(too_large)?;
        world.charge(cycle.heap_bytes())?;
        cycles.push(cycle);

        let pixels_per_frame = sheet.size().map(i64::from).element_product();
        if pixels_per_frame * cycles.len() as i64 > MAX_ANIMATED_PIXELS {
            return Err(Error::TooLong { most: number - 1 });
        }
        if number == solver.cycles {
            return Ok(Recording { cycles, sheet, rule: seed.rule.clone() });
        }
    }
}

fn captions(rule: &Rule, sheet: &SheetLayout, number: usize, cycle: &Cycle) -> Captions {
    let ShownRegion { dims, bounds, .. } = sheet.region;
    let [left, top] = bounds.min().0;
    let [right, bottom] = bounds.max().0;
    let captions = Captions::new("Conway Cubes")
        .line(format!(
            "{} active after {} in {dims} dimensions, rule {rule}.",
            cycle.active,
            counted(number, "cycle"),
        ))
        .line(format!(
            "A slice has x from {left} to {right} across, and y from {top} to {bottom} down."
        ));
    let computed = match dims {
        2 => return captions.key(Mark::Block, Color::Orange, "active"),
        3 => "active, z >= 0",
        _ => "active, z >= w >= 0",
    };
    captions.key(Mark::Block, Color::Orange, computed).key(Mark::Block, Color::Blue, "mirror image")
}
