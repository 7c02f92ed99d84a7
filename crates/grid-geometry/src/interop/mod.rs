//! What the optional features add.

#[cfg(feature = "mint")]
mod with_mint;
#[cfg(feature = "serde")]
mod with_serde;
