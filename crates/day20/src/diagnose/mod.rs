//! What a real input never needs: keeping a search in bounds, making sure that all fits agree, and
//! saying why there is no answer.

mod agreement;
mod error;
mod first_fit;
mod misfit;

pub(crate) use agreement::Question;
pub use error::Error;
pub(crate) use error::{Attempt, Failure};
pub(crate) use first_fit::first_fit;
pub use misfit::Misfit;
