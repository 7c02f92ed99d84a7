//! The tiles, in the form that all the methods work on.
//!
//! | Module | Job |
//! | --- | --- |
//! | `edge` | An edge as a small number |
//! | `numbering` | Converts the caller's edges to those numbers |
//! | `pose` | A tile in one orientation as a small number |
//! | `puzzle` | The edges of all tiles, and the rules: rim, group, size and pins |
//! | `kinds` | Finds the tiles that look the same |
//! | `index` | Looks up poses by their edges, using `lists` |

pub(super) mod edge;
pub(super) mod index;
pub(super) mod kinds;
mod lists;
pub(super) mod numbering;
pub(super) mod pose;
pub(super) mod puzzle;
