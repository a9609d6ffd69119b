//! Turns a `DrawList` into pixels, with wgpu alone. The window and films share it.

mod cells;
mod cubes;
mod flat_mesh;
mod gpu;
mod list;
mod renderer;

pub use cubes::cube_corners;
pub use flat_mesh::FlatMesh;
pub use gpu::COLOUR_FORMAT;
pub use list::{Cells, CellsStyle, Debris, DebrisCorner, DrawList, Layer, Lens, Placed, linear};
pub use renderer::Renderer;
