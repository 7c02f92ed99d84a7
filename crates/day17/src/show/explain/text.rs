//! The explanation as text for a person.

use std::fmt;

use puzzle_kit::counted;

use super::{Explanation, History, Slice};

/// The heading of the slice at `place`, in the puzzle's style: `z=-1, w=0`.
pub(crate) fn heading(place: &[i32]) -> String {
    let named: Vec<_> =
        ["z", "w"].iter().zip(place).map(|(axis, value)| format!("{axis}={value}")).collect();
    named.join(", ")
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, run) in self.runs.iter().enumerate() {
            if index > 0 {
                writeln!(f)?;
            }
            writeln!(f, "== {} dimensions, rule {} ==", run.dims, self.rule)?;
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
        if let Some(error) = &self.stopped {
            writeln!(f, "The run {error}.")?;
        }
        Ok(())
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
                let [left, top] = cycle.bounds.min().0;
                let [right, bottom] = cycle.bounds.max().0;
                write!(f, ", x from {left} to {right}, y from {top} to {bottom}")?;
            }
            writeln!(f)?;
            for slice in slices {
                slice.write(f)?;
            }
        }
        Ok(())
    }
}

impl Slice {
    fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let headings: Vec<_> = self.places.iter().map(|place| heading(place)).collect();
        let active = self.cells.count_ones();
        match headings.as_slice() {
            // In 2 dimensions there is one slice, and it has no heading.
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
