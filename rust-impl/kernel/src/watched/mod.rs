//! A receiver and a Priority helper for a sender that watches them: `verified_ot::oblivious`.

pub mod bound;
pub mod fitted;
pub mod watched_helper;
pub mod watched_receiver;
