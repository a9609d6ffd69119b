//! Turns a `DrawList` into pixels, with wgpu alone. The window and films share it.

pub mod adapter;
mod canvas;
mod cells;
mod cubes;
pub mod device;
mod flat_mesh;
mod gpu;
mod list;
mod program;
mod renderer;
mod sun;

pub use canvas::Framebuffer;
pub use cubes::cube_corners;
pub use flat_mesh::FlatMesh;
pub use list::{
    CellsStyle, CellsToDraw, Debris, DrawList, Flash, Flight, FlyingCube, Ground, Layer, Lens,
    Passes, Placed, Sampling, Sky, Sunlight, linear,
};
pub use renderer::{Renderer, Surface};
