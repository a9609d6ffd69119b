//! The folder in which the window and the terminal remember things. See `docs/formats.md`.

mod archive;
mod document;
mod finds;
pub mod keeper;
mod objects;
mod shelf;

pub use archive::{Keepsake, Restored};
pub use document::Document;
pub use document::{Settings, ViewSettings};
pub use finds::Finds;
pub use objects::Objects;
pub use shelf::KeptWorld;
pub use shelf::Shelf;

use std::{env, path::PathBuf};

use directories::ProjectDirs;

/// `VOXLIFE_HOME`, or else the platform's own folder.
pub fn home() -> Option<PathBuf> {
    let chosen = env::var_os("VOXLIFE_HOME").filter(|folder| !folder.is_empty());
    let usual = || Some(ProjectDirs::from("", "", "voxlife")?.data_local_dir().into());
    chosen.map(PathBuf::from).or_else(usual)
}
