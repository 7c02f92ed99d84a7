//! The two engines that run cycles.
//!
//! | Word | Meaning | For the cell (5, 7, 2, 0, −1) |
//! | --- | --- | --- |
//! | *Extra axes* | The axes beyond the seed's x and y | There are 3 |
//! | *Place* | A coordinate on each extra axis | (2, 0, −1) |
//! | *Slice* | The flat world at one place | All cells (x, y, 2, 0, −1) |
//!
//! Negating an extra axis, or swapping two, changes neither the seed nor the rule. So the slices at
//! (2, 0, −1) and (0, 1, 2) are equal, and both engines compute only one of them.
//!
//! | Module | Stores | Is faster for |
//! | --- | --- | --- |
//! | [`dense`] | For each place, its slice | Few dimensions, or many cycles |
//! | [`diagrams`] | For each (x, y), the places at which it is active | Many dimensions |
//!
//! [`job`] describes what to run. [`world`] chooses an engine for it, and runs the cycles.

pub(crate) mod dense;
mod diagrams;
pub(crate) mod job;
#[cfg(test)]
mod tests;
pub(crate) mod world;
