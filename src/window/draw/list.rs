//! A frame as plain data. The `repr(C)` types mirror structs of the shaders.

use std::{collections::BTreeMap, ops::Range, sync::Arc};

use bevy::{prelude::*, render::extract_resource::ExtractResource};
use bytemuck::{Pod, Zeroable};

use super::{cubes::cube_corners, flat_mesh::FlatMesh};
use crate::window::prelude::*;

pub fn linear([red, green, blue]: [u8; 3]) -> Vec4 {
    Color::srgb_u8(red, green, blue).to_linear().to_vec4()
}

#[derive(Resource, ExtractResource, Clone, Default)]
pub struct DrawList {
    pub lens: Lens,
    /// Linear light, times its alpha.
    pub backdrop: Vec4,
    pub ground: Option<Ground>,
    pub sunlight: Sunlight,
    pub sampling: Sampling,
    pub cells: Option<CellsToDraw>,
    pub debris: Vec<Debris>,
    pub flashes: Vec<Flash>,
    pub layers: BTreeMap<Layer, Placed>,
}

/// Where the sun stands, and the ball within which things cast shadows.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Sunlight {
    pub toward: Vec3,
    pub centre: Vec3,
    pub radius: f32,
    /// The light that the surroundings throw back, from 0 at night to 1 in the studio.
    pub bounce: f32,
}

/// A disc that takes the shadow, and fades into the backdrop.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Ground {
    /// Its middle and its radius.
    pub disc: Vec4,
    /// The middle and the radius of a ball that stands for the cells, and hides the sky.
    pub cells: Vec4,
    /// The light that the sun adds, and how much of the backdrop a shadow takes away.
    pub light: Vec4,
}

/// How carefully a frame is drawn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sampling {
    /// The side of the shadow map.
    pub shadow_texels: u32,
    pub passes: Passes,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Passes {
    /// One, with fewer pixels than the target has.
    Coarse,
    #[default]
    One,
    /// Each of these samples shifts the pixels and the sun a little, and is averaged with those
    /// before it, also of earlier frames.
    Averaged(Range<u32>),
}

impl DrawList {
    /// The pixels outside which the scene has only its backdrop.
    pub(super) fn extent(&self) -> Rect {
        let of_cells = self.cells.iter().flat_map(|cells| {
            let sides = cells.volume.sides.as_vec3();
            cube_corners().map(|corner| cells.style.world_from_cell * (corner * sides).extend(1.0))
        });
        let meshes = self.layers.iter().filter(|(layer, _)| !layer.is_on_top());
        let of_meshes = meshes.flat_map(|(_, placed)| {
            placed.mesh.positions().map(|position| placed.placement * position.extend(1.0))
        });
        let of_ground = self.ground.iter().flat_map(|&Ground { disc, .. }| {
            let rim =
                |eighth: u8| Vec2::from_angle(f32::from(eighth) * std::f32::consts::FRAC_PI_4);
            (0..8).map(rim).map(move |way| disc + Vec4::new(way.x, 0.0, way.y, 0.0) * disc.w * 1.09)
        });
        let mut corners = of_cells
            .chain(of_meshes)
            .chain(of_ground)
            .map(|corner| self.lens.pixel_of(corner.xyz()));
        let around =
            corners.try_fold(Rect::EMPTY, |around, pixel| Some(around.union_point(pixel?)));
        let around = around.filter(|_| self.debris.is_empty()).map(|around| around.inflate(4.0));
        around.unwrap_or(Rect::from_corners(Vec2::ZERO, self.lens.size))
    }

    /// Whether both show the same, apart from what is drawn over the finished picture.
    pub fn shows_the_same_as(&self, other: &Self) -> bool {
        fn scene(list: &DrawList) -> impl Iterator<Item = (&Layer, &Placed)> {
            list.layers.iter().filter(|(layer, _)| !layer.is_on_top())
        }
        let same_cells = match (&self.cells, &other.cells) {
            (Some(a), Some(b)) => {
                Arc::ptr_eq(&a.volume, &b.volume)
                    && a.style == b.style
                    && a.colouring == b.colouring
            }
            (a, b) => a.is_none() && b.is_none(),
        };
        let setting = |list: &Self| (list.lens, list.sunlight, list.backdrop, list.ground);
        same_cells
            && setting(self) == setting(other)
            && self.debris.is_empty()
            && scene(self).eq(scene(other))
    }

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
    /// Where a point shows, unless it is behind the eye.
    pub fn pixel_of(&self, point: Vec3) -> Option<Vec2> {
        let clip = self.clip_from_world * point.extend(1.0);
        (clip.w > 0.0).then(|| (clip.xy() / clip.w * Vec2::new(0.5, -0.5) + 0.5) * self.size)
    }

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
pub struct CellsToDraw {
    pub volume: Arc<Volume>,
    pub style: CellsStyle,
    pub sky: Arc<Sky>,
    pub colouring: Colouring,
    pub wraps: bool,
}

/// The share of the sky that each block of cells sees, from 0 to 255.
pub struct Sky {
    pub sides: UVec3,
    pub shares: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct CellsStyle {
    pub world_from_cell: Mat4,
    pub cell_from_world: Mat4,
    /// Each colour's w is its glow.
    pub palette: [Vec4; 27],
    pub dying: [Vec4; 8],
    pub average: Vec4,
    pub born: Vec4,
    pub board: Vec4,
    /// Its w is 1 for a time stack.
    pub size: IVec4,
    pub first: IVec4,
    pub last: IVec4,
    /// The box that a corner cut hides. The first's w is 1 if there is one.
    pub corner: [IVec4; 2],
    pub row_words: i32,
    pub neighbourhood: u32,
    pub age_planes: i32,
    pub oldest: f32,
    pub sky_scale: Vec4,
    pub sky_offset: Vec4,
    pub growth: f32,
    pub sky_cells: f32,
    pub padding: Vec2,
}

/// Cubes that were thrown together.
#[derive(Clone)]
pub struct Debris {
    pub cubes: Arc<Vec<FlyingCube>>,
    pub flight: Flight,
    pub is_glass: bool,
    pub casts_shadow: bool,
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Flight {
    /// A whole cube's three edges, as it stood.
    pub edges: [Vec4; 3],
    pub gravity: f32,
    pub seconds: f32,
    /// The height at which cubes land.
    pub ground: f32,
    /// How hot they glow, from 0 to 1.
    pub heat: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct FlyingCube {
    pub centre: Vec3,
    /// As a share of a whole cube's.
    pub side: f32,
    pub velocity: Vec3,
    /// The seconds until the blast reaches it.
    pub delay: f32,
    pub colour: Vec3,
    /// How many times larger it gets in flight, where it stands for others.
    pub swell: f32,
}

/// A glow that lies over the scene.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Flash {
    /// Its middle and its radius.
    pub ball: Vec4,
    /// How far it has faded, from 0 to 1.
    pub age: f32,
    pub padding: Vec3,
}

/// The flat meshes, in the order that they are drawn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    /// A site's walls and fixed cells.
    Solids,
    Board,
    Terrain,
    /// A site's room.
    Shell,
    Outline,
    Marker,
    Neighbours,
    Selected,
    SelectionFrame,
    /// Its placement leads straight to the screen, and not to the world.
    Hud,
}

impl Layer {
    /// Whether it is drawn over the finished picture.
    pub fn is_on_top(self) -> bool {
        self >= Self::Marker
    }
}

#[derive(Clone, PartialEq)]
pub struct Placed {
    pub mesh: Arc<FlatMesh>,
    pub placement: Mat4,
    /// The colour in which faces are ruled. Its alpha is the lines' strength.
    pub lines: Vec4,
}
