//! The two engines that run cycles.
//!
//! The *extra axes* are those beyond the seed's x and y. A *place* has a coordinate on each of them,
//! and the flat world at one place is a *slice*. Negating an extra axis, or swapping two, changes
//! neither the seed nor the rule. So the slices at (2, 0, −1) and (0, 1, 2) are the same, and both
//! engines work on only one of them.
//!
//! | Module | Keeps | Is the quicker for |
//! | --- | --- | --- |
//! | [`dense`] | For each place, its slice | Few dimensions, or many cycles |
//! | [`diagrams`] | For each (x, y), the places at which it is active | Many dimensions |
//!
//! [`world`] chooses between them, and runs the cycles of a [`job`].

pub(crate) mod dense;
mod diagrams;
pub(crate) mod job;
#[cfg(test)]
mod tests;
pub(crate) mod world;
