//! The tiles as all the searches see them.
//!
//! | Module | Job |
//! | --- | --- |
//! | `numbering` | Each edge as a small number |
//! | `pose` | A tile in one orientation, a *pose*, as a small number |
//! | `puzzle` | The edges of all tiles, and the rules |
//! | `kinds` | Which tiles look the same, and so are of one *kind* |
//! | `index` | An index of the kinds by their edges |

pub(super) mod index;
pub(super) mod kinds;
mod lists;
pub(super) mod numbering;
pub(super) mod pose;
pub(super) mod puzzle;
