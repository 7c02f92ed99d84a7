//! What a real input never needs: keeping a search in bounds, making sure that all fits agree, and
//! saying why there is no answer.

mod agreement;
mod budget;
mod error;
mod misfit;

pub(crate) use agreement::Question;
pub(crate) use budget::Budget;
pub use error::Error;
pub(crate) use error::{Attempt, Failure};
pub use misfit::Misfit;
