//! Where files go when the user has named no folder.

use std::path::{Path, PathBuf};

use directories::UserDirs;

#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the window draws"))]
pub enum Output {
    Documents,
    Pictures,
    Films,
}

impl Output {
    /// The working folder, as an empty path. A desktop may start a program in the root or in a
    /// folder that takes no file, and then it is the user's own folder for such files.
    pub fn folder(self) -> PathBuf {
        let is_usable =
            |here: PathBuf| here.parent().is_some() && tempfile::tempfile_in(here).is_ok();
        if std::env::current_dir().is_ok_and(is_usable) {
            return PathBuf::new();
        }
        let Some(user) = UserDirs::new() else { return PathBuf::new() };
        let own = match self {
            Self::Documents => user.document_dir(),
            Self::Pictures => user.picture_dir(),
            Self::Films => user.video_dir(),
        };
        Path::to_path_buf(own.filter(|folder| folder.is_dir()).unwrap_or(user.home_dir()))
    }
}
