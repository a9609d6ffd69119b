//! The engine of voxlife: a Game of Life on a 3D grid, the files that people keep patterns in, and
//! exports for spreadsheets, CAD and 3D printing. It has no graphics; depend on it with
//! `default-features = false`.
//!
//! - [`life`] steps a [`Universe`](life::Universe) and finds its verdict.
//! - [`formats`] reads files, and has the built-in patterns.
//! - [`search`] forecasts what a setting gives, and finds rules worth a look.
//! - [`cad`] writes one generation or a whole run.
//!
//! ```
//! use voxlife::{cad::Export, formats, life::{Rule, Watch}};
//!
//! let mut glider = formats::read_bytes("glider.rle", b"bo$2bo$3o!", &Default::default())?;
//! let world = glider.universe(None, None, |_| Rule::LIFE)?;
//!
//! let mut watch = Watch::default();
//! let verdict = world.clone().generations().find_map(|now| watch.observe(&now)).unwrap();
//! assert_eq!((verdict.period(), verdict.shift()), (Some(4), Some([1, 1, 0])));
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("glider.stl");
//! let mut export = Export::new(path);
//! (export.steps, export.stack, export.base) = (40, true, Some(2.0));
//! let report = export.write(world.generations())?;
//! assert_eq!(report.solid.unwrap().pieces, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod cad;
pub mod formats;
pub mod life;
pub mod search;
mod sets;
