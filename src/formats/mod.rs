//! Pattern files and tables: bytes to a [`Pattern`], and a universe back to bytes.

mod canvas;
pub(crate) mod code;
mod detect;
mod error;
mod file_type;
mod golly;
mod jjba;
mod library;
mod lif;
mod macrocell;
mod mcell;
mod meshes;
mod numbering;
mod options;
mod pasted;
mod pattern;
mod plain;
mod read;
mod rle;
mod rle3;
mod runs;
mod save;
pub(crate) mod sheets;
mod spreadsheet;
mod staging;
mod table;
mod text;
mod vox;
mod workbook;
mod write;

pub use code::is_code;
pub use error::{ReadError, WriteError};
pub use file_type::{FileType, Format};
pub use library::Builtin;
pub use numbering::Numbering;
pub use options::{Axes, BlankLines, Choice, Layout, ReadOptions};
pub use pattern::{At, FitError, Pattern, TypedOver};
pub use read::{read_bytes, read_file, read_stream};
pub use save::write_save;
pub use staging::{StagedFile, Staging};
pub use text::harmless;
pub use write::PatternFormat;

pub(crate) use numbering::padded;
pub(crate) use text::decode;
pub(crate) use write::dying_note;
