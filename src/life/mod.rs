//! The automaton: rules, grids, stepping, random starts and verdicts.

mod cells;
mod edges;
mod fingerprint;
mod grid;
mod health;
mod preset;
mod rule;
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

pub use edges::Edges;
pub use grid::{ALIVE, EMPTY, Grid, State};
pub use health::{Health, HealthCounts, Palette};
pub use preset::Preset;
pub use rule::{Counts, Neighbourhood, Rule, RuleError};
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
