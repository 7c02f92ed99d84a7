//! The trait implementations that the `mint` and `serde` features add.

#[cfg(feature = "mint")]
mod with_mint;
#[cfg(feature = "serde")]
mod with_serde;
