//! Many small transfers at once. A chunk holds whole transfers, and a query those of all of them.

pub mod batch_filter;
pub mod batch_query;
pub mod batch_sender;
pub mod plan;
