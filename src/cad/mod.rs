//! Runs to files: patterns, tables, workbooks, drawings and solids.

mod component;
mod dxf;
mod export;
mod format;
mod generations;
mod glb;
mod staging;
mod stl;
mod table;
mod workbook;

pub use component::Component;
pub use export::{Export, Report, Solid};
