//! Why a file could not be read or written.

use std::{fmt, io};

use super::{Choice, harmless};

/// A file that could not be read. It displays as the file, the line and the cause.
#[derive(Clone, Debug, PartialEq)]
pub struct ReadError {
    pub file: String,
    /// The line or the sheet's row, counted from 1.
    pub line: Option<usize>,
    /// What is wrong, safe to show in a terminal.
    pub cause: String,
    /// Other ways to read the file that would settle it.
    pub choices: Vec<Choice>,
}

pub(super) type ReadResult<T> = Result<T, ReadError>;

impl ReadError {
    pub(super) fn new(cause: impl fmt::Display) -> Self {
        let cause = harmless(&cause.to_string());
        Self { file: String::new(), line: None, cause, choices: Vec::new() }
    }

    pub(super) fn at(line: usize, cause: impl fmt::Display) -> Self {
        Self::new(cause).on_line(line)
    }

    pub(super) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(super) fn offering(self, choices: &[Choice]) -> Self {
        Self { choices: choices.to_vec(), ..self }
    }

    pub(super) fn in_file(self, name: &str) -> Self {
        Self { file: harmless(name), ..self }
    }
}

pub(crate) const INPUT_LIMIT: u64 = 512 << 20;

pub(super) fn too_large() -> ReadError {
    ReadError::new("it is too large: the limit for an input is 512 MiB, also once unzipped")
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}, line {line}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for ReadError {}

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    /// The format cannot hold the world, or the options do not suit it.
    #[error("{0}")]
    Refused(String),
    /// The file exists, and overwriting was not allowed.
    #[error("{} exists already", .0.display())]
    Exists(std::path::PathBuf),
    #[error("cancelled; nothing was written")]
    Cancelled,
    #[error("{0}")]
    Io(io::Error),
    #[error("the disk is full; make room, or write to another one")]
    DiskFull,
}

impl From<io::Error> for WriteError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::DiskFull,
            _ => Self::Io(error),
        }
    }
}

impl WriteError {
    pub(crate) fn refuse<T>(reason: impl fmt::Display) -> Result<T, Self> {
        Err(Self::Refused(reason.to_string()))
    }
}
