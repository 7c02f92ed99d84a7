//! Code for the cases that no real input has. It limits a long search, checks that several fits
//! agree, and explains why there is no answer.

mod agreement;
mod error;
mod first_fit;
mod misfit;

pub(crate) use agreement::Question;
pub use error::Error;
pub(crate) use error::{Attempt, Failure};
pub(crate) use first_fit::first_fit;
pub use misfit::Misfit;
