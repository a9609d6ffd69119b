//! Where files go when the user has named no folder.

use std::{
    env,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use directories::UserDirs;

static WORKING_FOLDER_IS_USABLE: LazyLock<bool> = LazyLock::new(|| {
    env::current_dir()
        .is_ok_and(|here| here.parent().is_some() && tempfile::tempfile_in(here).is_ok())
});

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
        if *WORKING_FOLDER_IS_USABLE {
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
