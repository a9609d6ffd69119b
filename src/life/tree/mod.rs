//! The cells of an endless world, as a tree in which equal parts are stored once.
//!
//! A node of level *n* is a square or a cube of side 2ⁿ. It is a block of cells, or else has four
//! or eight children, numbered `x + 2y + 4z`. A [`Tree`] never changes, so copies share it. New
//! ones are made in a [`NodeStore`], which finds the nodes that are equal.

mod builder;
mod frozen;
mod lines;
mod measures;
mod moving;
mod nodes;
mod quadtree;
mod reshaping;
mod store;

pub(super) use builder::Builder;
pub(super) use frozen::Tree;
pub(crate) use lines::ClipReader;
pub use measures::Count;
pub(super) use nodes::{Id, NOTHING, Nodes, is_block};
pub(crate) use quadtree::{Quad, QuadWriter, Quadtree};
pub(super) use reshaping::Stencil;
pub(super) use store::NodeStore;
