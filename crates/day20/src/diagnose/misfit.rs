//! Which tiles seem to be at fault.

use std::fmt;

use grid_geometry::PartialFit;
use puzzle_kit::{counted, listed};

use crate::Tiles;

const MAX_CLASHES_NAMED: usize = 5;

/// What seems to be wrong with tiles that fit no rectangle, judging by the largest piece of the
/// picture that could be put together.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Misfit {
    /// The number of tiles.
    pub tiles: usize,
    /// How many are in the largest piece.
    pub placed: usize,
    /// The tiles that are not in it, or that clash with two or more of their neighbours.
    pub misfits: Vec<u32>,
    /// Other neighbours whose touching edges differ.
    pub clashes: Vec<[u32; 2]>,
    /// The empty places in the rectangle around the piece.
    pub gaps: usize,
    /// The tiles next to those places.
    pub beside_gaps: Vec<u32>,
    /// The number of gaps that no left-over tile could fill.
    missing: usize,
    /// Whether the piece is so large, and its faults so few, that it can be believed.
    pub(crate) is_convincing: bool,
}

impl Misfit {
    pub(super) fn new(tiles: &Tiles, partial: &PartialFit) -> Self {
        let ids = |indices: &[usize]| indices.iter().map(|&index| tiles.ids[index]).collect();
        Self {
            tiles: tiles.ids.len(),
            placed: partial.placed.len(),
            misfits: ids(&partial.misfits),
            clashes: partial.clashes.iter().map(|pair| pair.map(|tile| tiles.ids[tile])).collect(),
            gaps: partial.gaps,
            beside_gaps: ids(&partial.beside_gaps),
            missing: partial.missing(),
            is_convincing: partial.is_convincing(),
        }
    }

    /// Returns a clause for each thing that is wrong.
    pub(crate) fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        if !self.is_convincing {
            let placed = self.placed;
            faults
                .push(format!("the largest piece that could be put together has {placed} of them"));
            if self.missing > 0 {
                let cut = "it has more holes than there are tiles left, so the file may be cut off";
                faults.push(cut.to_owned());
            }
            return faults;
        }

        if !self.misfits.is_empty() {
            let verb = if self.misfits.len() == 1 { "fits" } else { "fit" };
            faults.push(format!("{} {verb} nowhere", listed("Tile", &self.misfits)));
        }
        for [a, b] in self.clashes.iter().take(MAX_CLASHES_NAMED) {
            let clash =
                format!("Tile {a} and Tile {b} belong side by side, but their edges differ");
            faults.push(clash);
        }
        let beside = listed("Tile", &self.beside_gaps);
        match self.missing {
            0 => {}
            1 => faults.push(format!("one seems to be missing, next to {beside}")),
            missing => faults.push(format!("{missing} seem to be missing, next to {beside}")),
        }
        faults
    }
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tiles = counted(self.tiles, "tile");
        let faults = self.faults().join("; ");
        write!(f, "the {tiles} fit no rectangle; {faults}")
    }
}
