//! Runs to files: patterns, tables, workbooks, drawings and solids.

mod component;
mod dxf;
mod export;
mod generations;
mod glb;
mod report;
mod stl;
mod table;
mod workbook;
mod write;

pub use component::Component;
pub use export::{Export, Remedy};
pub use report::{Report, Solid};
