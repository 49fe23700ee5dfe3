//! What both commands use. Each supplies `crate::sys`, from `hosted/` or a module of its shape.

pub mod descriptor;
mod message;
pub mod options;
pub mod output;
pub mod stream;
