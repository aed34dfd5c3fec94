//! Simplest OT, and the endemic OT on each POPF and key agreement.

mod cheating;
mod messages;
mod misuse;
mod uniformity;
