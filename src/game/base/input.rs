//! Where a pattern comes from.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use voxlife::formats::{self, Builtin, Pattern, ReadError, ReadOptions};

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    File(PathBuf),
    Builtin(&'static Builtin),
    Code(Arc<str>),
    Pasted(Arc<str>),
    Piped,
}

impl Input {
    /// What a name on the command line means. A path wins over a built-in pattern or a code.
    pub fn named(name: &Path) -> Self {
        let word = name.to_str().filter(|_| !name.exists() || name.is_dir());
        match (word, word.and_then(Builtin::named)) {
            _ if name == "-" => Self::Piped,
            (_, Some(builtin)) => Self::Builtin(builtin),
            (Some(code), _) if formats::is_code(code) => Self::Code(code.into()),
            _ => Self::File(name.into()),
        }
    }

    pub fn gosper_gun() -> Self {
        Self::Builtin(&Builtin::all()[0])
    }

    pub fn name(&self) -> String {
        match self {
            Self::File(path) => {
                formats::harmless(&path.file_name().unwrap_or_default().to_string_lossy())
            }
            Self::Builtin(builtin) => builtin.title().into(),
            Self::Code(code) => format!("{code:.40}"),
            Self::Pasted(_) => "pasted text".into(),
            Self::Piped => "standard input".into(),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    pub fn read(&self, options: &ReadOptions) -> Result<Pattern, ReadError> {
        match self {
            Self::File(path) => formats::read_file(path, options),
            Self::Builtin(builtin) => Ok(builtin.pattern()),
            Self::Code(text) | Self::Pasted(text) => formats::read_bytes(
                &self.name(),
                text.as_bytes(),
                &ReadOptions { is_pasted: true, ..options.clone() },
            ),
            Self::Piped => formats::read_stream(&self.name(), io::stdin().lock(), options),
        }
    }
}
