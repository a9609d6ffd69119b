//! The automaton: rules, grids, stepping, random starts and verdicts.

mod cells;
mod counts;
mod edges;
mod engine;
mod fingerprint;
mod grid;
mod health;
mod neighbourhood;
mod preset;
mod rule;
mod shading;
mod shoal;
mod size;
mod soup;
mod space;
mod spelling;
mod step;
mod symmetry;
mod tiling;
mod universe;
mod verdict;
mod words;

pub use counts::{Counts, Run};
pub use edges::Edges;
pub use engine::Engine;
pub use grid::{ALIVE, EMPTY, Grid, State};
pub use health::{Health, HealthCounts, Palette};
pub use neighbourhood::{Neighbourhood, Outline};
pub use preset::Preset;
pub use rule::{Rule, RuleError};
pub use shading::{Shade, Shading};
pub use size::{Bounds, Position, Size, SizeError};
pub use soup::{Region, Soup};
pub use step::vector_bits;
pub use symmetry::{Symmetries, Symmetry};
pub use universe::Universe;
pub use verdict::{Verdict, Watch};

pub(crate) use cells::{Cell, Point, cells_of, corners, grid_of, moved, normalised, turned};
pub(crate) use grid::Editor;
pub(crate) use soup::random_word;
pub(crate) use space::Space;
pub(crate) use spelling::without_history;
pub(crate) use words::{scramble, set_bits};
