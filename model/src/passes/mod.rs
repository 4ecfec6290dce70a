//! Passes from graph to graph, each for one setting.

mod direction;
mod implied;

pub(crate) use direction::direct;
pub(crate) use implied::imply_types;
