//! The count after each cycle, and the slices behind it.

use std::fmt;

use grid_geometry::{BitGrid, Bounds2, Orientation2, Point2};
use puzzle_kit::counted;

use crate::automaton::Automaton;
use crate::dense::Dense;
use crate::engine::{Engine, Job};
use crate::{Count, Error, Rule, Solver, parse};

/// Every cycle of every run that an answer comes from. `Display` prints it for a person.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The rule.
    pub rule: Rule,
    /// One run for each part, or the one for the dimensions that were asked for.
    pub runs: Vec<History>,
}

/// One run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct History {
    /// The number of dimensions.
    pub dims: u64,
    /// The seed as cycle 0, and then each cycle that was reached.
    pub cycles: Vec<Cycle>,
    /// Why the run stopped early, if it did.
    pub stopped: Option<Error>,
}

/// The world after one cycle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cycle {
    /// The active cells.
    pub active: Count,
    /// The x and y that the slices cover, with the seed's top left cell at (0, 0). It is empty if
    /// nothing is active, or if the slices are left out.
    pub bounds: Bounds2,
    /// The slices that have an active cell, each set of mirror images once. They are left out past
    /// 4 dimensions, and once the world is too large to look at.
    pub slices: Option<Vec<Slice>>,
}

/// A flat slice of the world, and its mirror images.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slice {
    /// The extra coordinates, `[]`, `[z]` or `[z, w]`, of every place that has these cells.
    pub places: Vec<Vec<i32>>,
    /// The cells within the cycle's bounds.
    pub cells: BitGrid,
}

/// When to stop keeping slices.
#[derive(Clone, Copy)]
pub(crate) struct Detail {
    pub(crate) longest_side: i32,
    pub(crate) cells_in_all: usize,
}

impl Detail {
    /// What fits a terminal, and a reader's patience.
    const TEXT: Self = Self { longest_side: 120, cells_in_all: 200_000 };
}

impl Solver<'_> {
    /// The runs behind [`solve`](Self::solve), as far as the memory budget lets them go.
    pub fn explain(&self, input: &str) -> Result<Explanation, Error> {
        let dims = [(self.parts.first(), 3), (self.parts.second(), 4)];
        self.explain_all(
            input,
            dims.into_iter().filter_map(|(wanted, dims)| wanted.then_some(dims)),
        )
    }

    /// The run behind [`count`](Self::count), as far as the memory budget lets it go.
    pub fn explain_count(&self, input: &str, dims: u64) -> Result<Explanation, Error> {
        self.explain_all(input, [dims].into_iter())
    }

    fn explain_all(
        &self,
        input: &str,
        dims: impl Iterator<Item = u64>,
    ) -> Result<Explanation, Error> {
        let seed = parse(input)?.value;
        let runs = dims
            .map(|dims| Ok(History::record(self.job(&seed, dims)?)))
            .collect::<Result<_, Error>>()?;
        Ok(Explanation { rule: self.rule.clone(), runs })
    }
}

impl History {
    fn record(job: Job<'_>) -> Self {
        let detail = Detail::TEXT;
        let mut cycles = Vec::new();
        let mut cells_left = (job.extra_axes <= 2).then_some(detail.cells_in_all);
        let outcome = if job.prefers_dense() {
            watch(job, |dense: &Dense<'_>| cycles.push(Cycle::of(dense, detail, &mut cells_left)))
        } else {
            watch(job, |automaton: &Automaton<'_>| {
                cycles.push(Cycle::count_only(automaton.active()))
            })
        };
        Self { dims: job.extra_axes as u64 + 2, cycles, stopped: outcome.err() }
    }
}

/// Shows `look` the seed and the world after each cycle.
fn watch<'a, E: Engine<'a>>(job: Job<'a>, mut look: impl FnMut(&E)) -> Result<(), Error> {
    let mut engine = job.start::<E>()?;
    look(&engine);
    for cycle in 0..job.cycles {
        job.advance(&mut engine, cycle)?;
        look(&engine);
    }
    Ok(())
}

impl Cycle {
    fn count_only(active: Count) -> Self {
        Self { active, bounds: Bounds2::EMPTY, slices: None }
    }

    /// `cells_left` becomes `None` at the first cycle that is too large, and stays so.
    pub(crate) fn of(dense: &Dense<'_>, detail: Detail, cells_left: &mut Option<usize>) -> Self {
        let shown = cells_left.take().and_then(|mut left| {
            let bounds = dense.occupied();
            bounds.size().0.iter().all(|&side| side <= detail.longest_side).then_some(())?;
            let mut slices = Vec::new();
            for (name, cells) in dense.slices(bounds) {
                left = left.checked_sub(cells.width() * cells.height())?;
                slices.push(Slice { places: mirror_images(name.coordinates()), cells });
            }
            *cells_left = left.checked_sub(1);
            Some((bounds, slices))
        });
        match shown {
            Some((bounds, slices)) => Self { active: dense.active(), bounds, slices: Some(slices) },
            None => Self::count_only(dense.active()),
        }
    }
}

/// Every place with these coordinates but for their signs and order, sorted.
fn mirror_images(name: &[u32]) -> Vec<Vec<i32>> {
    let mut places = match *name {
        [z] => vec![vec![-(z as i32)], vec![z as i32]],
        [z, w] => Orientation2::all()
            .map(|turn| turn.apply(Point2::new(z as i32, w as i32)).0.to_vec())
            .collect(),
        _ => vec![Vec::new()],
    };
    places.sort();
    places.dedup();
    places
}

/// A place as the puzzle heads a slice: `z=-1, w=0`.
pub(crate) fn heading(place: &[i32]) -> String {
    let named: Vec<_> =
        ["z", "w"].iter().zip(place).map(|(axis, value)| format!("{axis}={value}")).collect();
    named.join(", ")
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, run) in self.runs.iter().enumerate() {
            writeln!(
                f,
                "{}== {} dimensions, rule {} ==",
                if index > 0 { "\n" } else { "" },
                run.dims,
                self.rule
            )?;
            run.write_counts(f)?;
            run.write_slices(f)?;
        }
        Ok(())
    }
}

impl History {
    fn write_counts(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "\nCycle  Active")?;
        for (number, cycle) in self.cycles.iter().enumerate() {
            writeln!(f, "{number:>5}  {}", cycle.active)?;
        }
        self.stopped.iter().try_for_each(|error| writeln!(f, "The run {error}."))
    }

    fn write_slices(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.dims > 4 {
            return writeln!(f, "\nSlices are not shown past 4 dimensions.");
        }
        writeln!(f, "\nThe seed's top left cell is x=0, y=0; x runs right and y down.")?;
        if self.dims > 2 {
            writeln!(
                f,
                "Mirror-image slices are the same, and are shown once. Blank slices are left out."
            )?;
        }
        for (number, cycle) in self.cycles.iter().enumerate() {
            let Some(slices) = &cycle.slices else {
                return writeln!(f, "\nFrom cycle {number} on, the slices are too large to show.");
            };
            write!(f, "\nAfter {}: {} active", counted(number, "cycle"), cycle.active)?;
            if !slices.is_empty() {
                let (min, max) = (cycle.bounds.min(), cycle.bounds.max());
                write!(
                    f,
                    ", x from {} to {}, y from {} to {}",
                    min.x(),
                    max.x(),
                    min.y(),
                    max.y()
                )?;
            }
            writeln!(f)?;
            slices.iter().try_for_each(|slice| slice.write(f))?;
        }
        Ok(())
    }
}

impl Slice {
    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let headings: Vec<_> = self.places.iter().map(|place| heading(place)).collect();
        let active = self.cells.count_ones();
        match headings.as_slice() {
            [only] if only.is_empty() => {}
            [only] => write!(f, "\n{only}  ({active} active)")?,
            [first, others @ ..] => {
                write!(f, "\n{first}  ({active} active; the same at {})", others.join("; "))?
            }
            [] => {}
        }
        writeln!(f, "\n{}", self.cells)
    }
}
