//! The automaton: rules, grids, stepping, random starts and verdicts.

mod ball;
mod block;
mod buildings;
mod cells;
mod clip;
mod conventions;
mod counts;
mod description;
mod edges;
mod endless;

mod envelope;
mod fingerprint;
mod frame;
mod grid;
mod health;
mod masks;
mod massing;
mod neighbourhood;
mod plot;
mod preset;
mod rule;
mod setup;
mod shading;
mod shapes;
mod shoal;
mod site;
mod size;
mod soup;
mod space;
mod spelling;
mod step;
mod symmetry;
mod tiling;
mod tree;
mod universe;
mod vectors;
mod verdict;
mod words;

pub use ball::Ball;
pub use clip::Clip;
pub use conventions::{Unit, Up};
pub use counts::{Counts, Run};
pub use description::{Description, parse_percent};
pub use edges::Edges;
pub use endless::Outgrown;
pub use frame::{Frame, minus, parse_place, plus, union};

pub use envelope::Envelope;
pub use grid::{ALIVE, EMPTY, Grid, State};
pub use health::{Health, HealthCounts, Palette};
pub use massing::Massing;
pub use neighbourhood::{Neighbourhood, Outline};
pub use plot::{Placement, Plot};
pub use preset::Preset;
pub use rule::{Rule, RuleError};
pub use setup::Setup;
pub use shading::{Shade, Shading};
pub use site::{Part, Site};
pub use size::{Bounds, CellIndex, Place, Size, SizeError};
pub use soup::{Region, Soup};
pub use symmetry::{Symmetries, Symmetry};
pub use tree::Count;
pub use universe::Universe;
pub use vectors::vector_bits;
pub use verdict::{Verdict, Watch};

pub(crate) use cells::{Cell, Offset, cells_of, corners, grid_of, moved, normalised, turned};
pub(crate) use clip::ClipBuilder;
pub(crate) use grid::Editor;
pub(crate) use soup::random_word;
pub(crate) use space::Space;
pub(crate) use spelling::without_history;
pub(crate) use tree::{ClipReader, Quad, QuadWriter, Quadtree};
pub(crate) use words::{scramble, set_bits};

// How endless space is stored is known only in here.
use block::Block;
use tree::Tree;
