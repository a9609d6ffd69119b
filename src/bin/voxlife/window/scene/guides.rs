//! What helps the eye: the grid's outline, the board behind flat cells, and the pointer's marker.

use bevy::prelude::*;

use super::{
    Explosion, Stage,
    flat_mesh::{FlatMesh, Layer, MeshLayers},
    shading::linear,
    stage::Mode,
};
use crate::window::{
    Phase,
    packing::PackedSnapshot,
    settings::{Settings, Tool},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, |mut layers: MeshLayers| {
        layers.add(Layer::Board, linear([70, 88, 120]).with_w(0.22));
        layers.add(Layer::Outline, Vec4::ZERO);
        layers.add(Layer::Marker, Vec4::new(1.0, 1.0, 1.0, 0.9));
    });
    app.add_systems(Update, (draw_box, draw_marker).in_set(Phase::Draw));
}

pub const BOARD: [u8; 3] = [17, 22, 34];
/// A larger stamp is previewed as its box.
const MOST_PREVIEWED_CELLS: u64 = 3000;

/// The cell under the pointer.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Aim(pub Option<IVec3>);

/// A layer of cells that is drawn on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    pub axis: usize,
    pub layer: i32,
    /// Where along the axis the pointer's ray meets it.
    pub surface: f32,
}

impl Plane {
    /// The cut's slice, or else the middle layer, which in 2D is the world.
    pub fn for_drawing(packed: &PackedSnapshot, settings: &Settings) -> Self {
        let size = packed.game.universe.size();
        let cut = settings.cut.filter(|_| !size.is_flat());
        let (axis, layer) =
            cut.map_or((2, size.depth() as i32 / 2), |cut| (cut.axis, cut.layer_in(size)));
        Self { axis, layer, surface: layer as f32 + 0.5 }
    }
}

fn draw_box(
    mut layers: MeshLayers,
    mut drawn: Local<Option<(UVec3, Option<Plane>)>>,
    (stage, packed): (Res<Stage>, Res<PackedSnapshot>),
    (settings, explosion): (Res<Settings>, Res<Explosion>),
) {
    let is_used = settings.cut.is_some() || settings.tool != Tool::Look;
    let plane = (stage.mode == Mode::Flat || stage.mode == Mode::Deep && is_used)
        .then(|| Plane::for_drawing(&packed, &settings));
    if drawn.replace((stage.sides, plane)) != Some((stage.sides, plane)) {
        let (sides, mut board) = (stage.sides.as_vec3(), FlatMesh::default());
        match plane {
            Some(_) if stage.mode == Mode::Flat => {
                board.face(Vec3::Z * 0.02, sides, 2, true, linear(BOARD))
            }
            Some(Plane { axis, surface, .. }) => board.face(
                Vec3::AXES[axis] * surface,
                sides,
                axis,
                false,
                linear([40, 56, 90]).with_w(0.25),
            ),
            None => {}
        }
        layers.shape(Layer::Board, board);
        layers.shape(Layer::Outline, FlatMesh::outline(sides, linear([120, 150, 205]).with_w(0.2)));
    }
    let placement = (!explosion.hides_scene()).then(|| stage.world_from_cell.into());
    layers.place(Layer::Outline, placement);
    layers.place(Layer::Board, placement.filter(|_| plane.is_some()));
}

fn draw_marker(
    mut layers: MeshLayers,
    aim: Res<Aim>,
    (stage, packed): (Res<Stage>, Res<PackedSnapshot>),
    settings: Res<Settings>,
) {
    let stamp = settings.stamp.as_ref().filter(|_| settings.tool == Tool::Stamp);
    if settings.is_changed() {
        let mut marker = FlatMesh::default();
        let colour = match settings.tool {
            Tool::Look => Vec4::new(1.0, 1.0, 1.0, 0.04),
            Tool::Erase => Vec4::new(1.0, 0.1, 0.1, 0.35),
            Tool::Draw | Tool::Stamp => Vec4::new(0.7, 0.85, 1.0, 0.25),
        };
        match stamp.map(|stamp| &stamp.cells) {
            None => marker.cuboid(Vec3::ZERO, Vec3::ONE, colour),
            Some(cells) if cells.population() > MOST_PREVIEWED_CELLS => {
                marker.cuboid(Vec3::ZERO, UVec3::from(cells.size().sides()).as_vec3(), colour);
            }
            Some(cells) => cells
                .live_cells()
                .for_each(|cell| marker.cuboid(UVec3::from(cell).as_vec3(), Vec3::ONE, colour)),
        }
        layers.shape(Layer::Marker, marker);
    }
    let placement = aim.0.map(|cell| {
        let offset = stamp
            .map(|stamp| stamp.offset(cell, packed.game.universe.size()).map(|value| value as f32));
        // Slightly nearer the eye than a cube in the same place, or the two would flicker.
        let swell = if stamp.is_some() { 1.0 } else { 1.06 };
        let corner =
            offset.map_or(cell.as_vec3(), Vec3::from) - (swell - 1.0) / 2.0 - Vec3::splat(0.004);
        Mat4::from(stage.world_from_cell)
            * Mat4::from_scale_rotation_translation(Vec3::splat(swell), Quat::IDENTITY, corner)
    });
    layers.place(Layer::Marker, placement);
}
