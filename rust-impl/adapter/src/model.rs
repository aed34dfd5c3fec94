//! The two implementations behind the adapter.

use ot_spec::base_ot::primitives::Primitives;

use crate::primitives::PRIMITIVES;

/// Who answers the requests.
#[derive(Clone, Copy, Debug)]
pub enum Model<'a> {
    /// The libraries, through their parties. This never calls the spec.
    Fast,
    /// The executable specification. Other primitives than the real ones plant a mistake.
    Spec(&'a Primitives),
}

impl Model<'static> {
    pub const SPEC: Self = Self::Spec(&PRIMITIVES);
}
