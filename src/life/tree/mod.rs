//! The cells of an endless world, as a tree in which equal parts are stored once.
//!
//! A node of level *n* is a square or a cube of side 2ⁿ. It is a block of cells, or else has four
//! or eight children, numbered `x + 2y + 4z`. A [`Tree`] never changes, so copies share it. New
//! ones are made in a [`Store`], which finds the nodes that are equal.

mod builder;
mod frozen;
mod measures;
mod moving;
mod nodes;
mod reshaping;
mod store;

pub(crate) use builder::Builder;
pub use frozen::Tree;
pub use measures::Count;
pub(crate) use nodes::{Id, NOTHING, Nodes, is_block};
pub(crate) use store::Store;

pub(crate) use reshaping::Stencil;
