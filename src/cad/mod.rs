//! Runs to files: patterns, tables, workbooks, drawings and solids.

mod component;
mod dxf;
mod export;
mod formula;
mod framing;
mod generations;
mod glb;
mod obj;
mod print;
mod remedy;
mod report;
mod stl;
mod table;
mod three_mf;
mod workbook;
mod write;
mod xlsx;

pub use component::Component;
pub use export::{Export, Style};
pub use remedy::Remedy;
pub use report::{Report, Solid, Warning};
