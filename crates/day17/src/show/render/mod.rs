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
use sheet::{Extent, LONGEST_SIDE, Sheet};

const MOST_ANIMATED_CYCLES: u64 = 500;
/// In all the frames of an animation together.
const MOST_ANIMATED_PIXELS: i64 = 600_000_000;

/// No sheet has room for more than a cell a pixel.
const LIMITS: SliceLimits = SliceLimits {
    longest_side: LONGEST_SIDE,
    cells_left: Some((LONGEST_SIDE * LONGEST_SIDE) as usize),
};

/// Why there is no picture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The seed cannot be run.
    #[error(transparent)]
    Solver(#[from] crate::error::Error),
    /// There are more than 4 dimensions.
    #[error("a sheet has room for z and w only, so it shows 2, 3 or 4 dimensions, and not {0}")]
    Dims(u64),
    /// There are too many cycles for an animation.
    #[error("the animation has room for at most {most} cycles; ask for fewer, or for a .png")]
    #[non_exhaustive]
    TooLong {
        /// No more cycles than this fit. A world that grows may allow fewer.
        most: u64,
    },
    /// The slices do not fit on a sheet.
    #[error(
        "at cycle {cycle} the slices need more than {LONGEST_SIDE} pixels a side, even at one pixel \
         a cell; ask for fewer cycles or dimensions, or use a smaller seed"
    )]
    #[non_exhaustive]
    TooLarge {
        /// The first cycle that was to be shown and did not fit.
        cycle: u64,
    },
}

/// A PNG file of the slices after the solver's last cycle.
pub fn png(solver: &Solver<'_>, input: &str, dims: u64) -> Result<Vec<u8>, Error> {
    let (cycles, sheet, rule) = record(solver, input, dims, solver.cycles)?;
    let last = &cycles[0];
    let captions = captions(&rule, &sheet, solver.cycles as usize, last);
    let page = captions.page(sheet.size());
    let mut canvas = Canvas::new(page.size);
    captions.draw(&mut canvas, page);
    sheet.draw(&mut canvas, page.origin, last);
    Ok(canvas.to_png())
}

/// A GIF file of the seed and of every cycle, all in the same frame.
pub fn gif(solver: &Solver<'_>, input: &str, dims: u64) -> Result<Vec<u8>, Error> {
    if solver.cycles > MOST_ANIMATED_CYCLES {
        return Err(Error::TooLong { most: MOST_ANIMATED_CYCLES });
    }
    let (cycles, sheet, rule) = record(solver, input, dims, 0)?;
    let captions: Vec<_> =
        (0..).zip(&cycles).map(|(number, cycle)| captions(&rule, &sheet, number, cycle)).collect();
    let pages = captions.iter().map(|captions| captions.page(sheet.size()));
    let page = pages.max_by_key(|page| page.size.x()).expect("the seed is always a frame");

    // A long run plays faster, and the last cycle stays to be looked at.
    let step = Duration::from_millis((8000 / cycles.len() as u64).clamp(50, 700));
    let mut animation = Animation::new(page.size);
    for (number, (cycle, captions)) in (0..).zip(cycles.iter().zip(&captions)) {
        let shown_for = if number == solver.cycles { Duration::from_secs(3) } else { step };
        animation.frame(shown_for, |canvas| {
            captions.draw(canvas, page);
            sheet.draw(canvas, page.origin, cycle);
        });
    }
    Ok(animation.finish())
}

/// The cycles from `first` to the last, a sheet that has room for each of them, and the rule. The
/// run stops as soon as there is no such sheet.
fn record(
    solver: &Solver<'_>,
    input: &str,
    dims: u64,
    first: u64,
) -> Result<(Vec<Cycle>, Sheet, Rule), Error> {
    if dims > 4 {
        return Err(Error::Dims(dims));
    }
    let seed = parse(input, solver)?;
    let mut world = World::new(Job::new(&seed, Some(dims), solver)?);

    let (mut cycles, mut extent) = (Vec::new(), Extent { dims, bounds: Bounds2::EMPTY, reach: 0 });
    loop {
        let number = first + cycles.len() as u64;
        let cycle = Cycle::after(number as usize, &mut world, &mut { LIMITS })?;
        let too_large = || Error::TooLarge { cycle: number };
        extent = extent.including(&cycle).ok_or_else(too_large)?;
        let sheet = Sheet::fit(extent).ok_or_else(too_large)?;
        world.keep(cycle.heap_bytes())?;
        cycles.push(cycle);
        if sheet.size().map(i64::from).element_product() * cycles.len() as i64
            > MOST_ANIMATED_PIXELS
        {
            return Err(Error::TooLong { most: number - 1 });
        }
        if number == solver.cycles {
            return Ok((cycles, sheet, seed.rule.clone()));
        }
    }
}

fn captions(rule: &Rule, sheet: &Sheet, number: usize, cycle: &Cycle) -> Captions {
    let Extent { dims, bounds, .. } = sheet.extent;
    let ([left, top], [right, bottom]) = (bounds.min().0, bounds.max().0);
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
