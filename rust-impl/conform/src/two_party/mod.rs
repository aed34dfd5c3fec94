//! Requests for the two-party ops. Each is a piece of an honest run, which may then be spoilt.

mod case;
mod defect;
mod op;
mod post_quantum;
mod source;

pub(crate) use case::answer;
pub use case::{Case, SUITES, Setting};
pub use defect::Defect;
pub use op::{OPS, Op, Protocol};
pub(crate) use source::requests;
