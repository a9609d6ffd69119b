//! File names with numbers: a series, in which `{}` stands for the number, and the next free name.

use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Numbering {
    folder: PathBuf,
    template: String,
}

impl Numbering {
    /// The series that a path names, if it has a `{}`. In a folder that exists, that is just text.
    pub fn of(path: &Path) -> Option<Self> {
        let folder = path.ancestors().skip(1).find(|folder| folder.is_dir()).unwrap_or("".as_ref());
        let template = path.strip_prefix(folder).ok()?.to_str()?;
        template.contains("{}").then(|| Self { folder: folder.into(), template: template.into() })
    }

    /// One file of a series that ends at `last`.
    pub fn path(&self, number: u64, last: u64) -> PathBuf {
        self.folder.join(self.template.replace("{}", &padded(number, last)))
    }
}

/// A number with at least four digits, and as many as `last` has.
pub(crate) fn padded(number: u64, last: u64) -> String {
    let digits = last.to_string().len().max(4);
    format!("{number:0digits$}")
}

/// The first of the names for 1, 2, 3 and so on that nothing has, not even a broken link.
pub fn free_name(name: impl Fn(u64) -> PathBuf) -> PathBuf {
    (1..).map(name).find(|name| name.symlink_metadata().is_err()).unwrap_or_default()
}
