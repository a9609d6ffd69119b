//! The folder in which the window and the terminal remember things. See `docs/formats.md`.

mod archive;
mod document;
mod finds;
mod objects;
mod shelf;

pub(super) use archive::{Keepsake, Restored};
pub(super) use document::Document;
pub use document::{Settings, ViewSettings};
pub(super) use finds::Finds;
pub(super) use objects::Objects;
pub use shelf::KeptWorld;
pub(super) use shelf::Shelf;

use std::{env, path::PathBuf};

use directories::ProjectDirs;

/// `VOXLIFE_HOME`, or else the platform's own folder.
pub fn home() -> Option<PathBuf> {
    let chosen = env::var_os("VOXLIFE_HOME").filter(|folder| !folder.is_empty());
    let usual = || Some(ProjectDirs::from("", "", "voxlife")?.data_local_dir().into());
    chosen.map(PathBuf::from).or_else(usual)
}
