//! Pattern files and tables: bytes to a [`Pattern`], and a universe back to bytes.

mod canvas;
mod detect;
mod error;
mod jjba;
mod library;
mod lif;
mod options;
mod pattern;
mod plain;
mod read;
mod rle;
mod rle3;
mod runs;
mod save;
mod table;
mod text;
mod vox;
mod workbook;
mod write;

pub use error::{ReadError, WriteError};
pub use library::Builtin;
pub use options::{Axes, BlankLines, Choice, Layout, ReadOptions};
pub use pattern::{At, FitError, Pattern, TypedOver};
pub use read::{read_bytes, read_file, read_stream};
pub use text::harmless;
pub use write::PatternFormat;

pub(crate) use workbook::{ABOUT_SHEET, WORKBOOK_MARK, WORKBOOK_VERSION};
pub(crate) use write::dying_note;
