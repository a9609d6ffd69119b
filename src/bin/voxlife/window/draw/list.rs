//! A frame as plain data. The `repr(C)` types mirror structs of the shaders.

use std::{collections::BTreeMap, sync::Arc};

use bevy::{prelude::*, render::extract_resource::ExtractResource};
use bytemuck::{Pod, Zeroable};

use super::flat_mesh::FlatMesh;
use crate::window::packing::Volume;

pub fn linear([red, green, blue]: [u8; 3]) -> Vec4 {
    Color::srgb_u8(red, green, blue).to_linear().to_vec4()
}

#[derive(Resource, ExtractResource, Clone, Default)]
pub struct DrawList {
    pub lens: Lens,
    pub cells: Option<Cells>,
    pub debris: Option<Debris>,
    pub layers: BTreeMap<Layer, Placed>,
}

impl DrawList {
    /// Shows a layer, or with `None` hides it.
    pub fn show(&mut self, layer: Layer, placed: Option<Placed>) {
        self.layers.remove(&layer);
        self.layers.extend(placed.map(|placed| (layer, placed)));
    }
}

/// The camera. Depth runs from 1 at the eye to 0 far away.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Lens {
    pub clip_from_world: Mat4,
    pub view_from_world: Mat4,
    pub eye: Vec4,
    /// The direction from the scene to the camera.
    pub back: Vec4,
    /// The width of a pixel in the world, where clip space's w is 1.
    pub pixel: f32,
    pub orthographic: u32,
    pub size: Vec2,
}

impl Lens {
    /// A point near the eye, and the direction, of the ray through a pixel.
    pub fn ray(&self, pixel: Vec2) -> [Vec3; 2] {
        let clip = (pixel / self.size * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
        let world_from_clip = self.clip_from_world.as_dmat4().inverse();
        let [near, far] =
            [1.0, 0.001].map(|depth| world_from_clip.project_point3(clip.as_dvec2().extend(depth)));
        [near, (far - near).normalize()].map(|vector| vector.as_vec3())
    }
}

#[derive(Clone)]
pub struct Cells {
    pub volume: Arc<Volume>,
    pub style: CellsStyle,
    pub wraps: bool,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct CellsStyle {
    pub world_from_cell: Mat4,
    pub cell_from_world: Mat4,
    pub palette: [Vec4; 27],
    pub average: Vec4,
    pub dying: Vec4,
    pub born: Vec4,
    pub board: Vec4,
    pub size: IVec4,
    pub first: IVec4,
    pub last: IVec4,
    pub row_words: i32,
    pub neighbourhood: u32,
    pub age_planes: i32,
    pub oldest: f32,
}

#[derive(Clone)]
pub struct Debris {
    /// Eight to a cube.
    pub corners: Arc<Vec<DebrisCorner>>,
    /// Gravity, and the seconds of flight.
    pub flight: Vec4,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct DebrisCorner {
    pub centre: [f32; 3],
    pub arm: [f32; 3],
    /// A velocity, and a rate of spin.
    pub launch: [f32; 4],
    /// A colour, and the corner's number.
    pub paint: [f32; 4],
}

/// The flat meshes, in the order that they are drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Terrain,
    Board,
    Outline,
    Marker,
    /// Its placement leads straight to the screen, and not to the world.
    Hud,
}

#[derive(Clone)]
pub struct Placed {
    pub mesh: Arc<FlatMesh>,
    pub placement: Mat4,
    /// The colour in which faces are ruled. Its alpha is the lines' strength.
    pub lines: Vec4,
}
