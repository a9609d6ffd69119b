//! Drawing, selecting and pasting.

pub mod selection;
