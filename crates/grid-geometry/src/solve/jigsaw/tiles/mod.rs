//! The tiles as all the searches see them.
//!
//! | Module | Job |
//! | --- | --- |
//! | `edges` | Each edge as a small number |
//! | `pose` | A tile in one orientation, a *pose*, as a small number |
//! | `puzzle` | The edges of all tiles, and the rules |
//! | `kinds` | Which tiles look the same, and so are of one *kind* |
//! | `stock` | An index of the kinds by their edges |

pub(super) mod edges;
pub(super) mod kinds;
mod lists;
pub(super) mod pose;
pub(super) mod puzzle;
pub(super) mod stock;
