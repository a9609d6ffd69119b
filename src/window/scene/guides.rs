//! What helps the eye: the grid's outline, the board behind flat cells, the pointer's marker, and
//! the selection.

use std::sync::Arc;

use bevy::{math::I64Vec3, prelude::*};

use voxlife::life::{Clip, Place};

use super::{light::is_light, ray::Plane, stage::Stage, view::Scene};
use crate::window::{
    draw::{DrawList, FlatMesh, Layer, Placed, linear},
    prelude::*,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Aim>();
    app.add_systems(Update, (draw_box, draw_marker, draw_selection).in_set(Phase::Draw));
}

const BOARD: [u8; 3] = [17, 22, 34];
const AMBER: [u8; 3] = [255, 196, 64];
const PATH_DOTS: u32 = 12;
/// A larger stamp is previewed as its box.
const MOST_PREVIEWED_CELLS: u64 = 3000;

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Aim {
    /// The cell under the pointer.
    pub cell: Option<IVec3>,
    /// The box of pixels that is being dragged.
    pub marquee: Option<Rect>,
    /// While the cell is explained: the pixels from the pointer to beyond its neighbours.
    pub explained: Option<f32>,
    /// Whether it will be, if the pointer stays a little longer.
    pub is_waiting: bool,
}

/// The cut's slice, or else the middle layer, which in 2D is the world.
pub fn drawing_plane(packed: &PackedSnapshot, settings: &Settings) -> Plane {
    let size = packed.game.world.view.size();
    let cut = settings.cut.slice().filter(|_| !size.is_flat());
    let (axis, layer) =
        cut.map_or((2, size.depth() as i32 / 2), |cut| (cut.axis, cut.layer_in(size)));
    Plane { axis, layer, surface: layer as f32 + 0.5 }
}

/// What lies behind flat cells. A canvas fills the view, so there a chosen background is the board.
pub fn board_colour(stage: &Stage, settings: &Settings) -> Vec4 {
    match settings.look.background {
        Background::Transparent if stage.is_canvas => Vec4::ZERO,
        chosen if stage.is_canvas && chosen != Background::Night => linear(chosen.colour()),
        _ => linear(BOARD),
    }
}

fn draw_box(mut list: ResMut<DrawList>, Scene { stage, packed, settings, explosion, .. }: Scene) {
    let sides = stage.sides.as_vec3();
    let mut board = FlatMesh::default();
    if stage.mode == Mode::Flat {
        board.face(Vec3::Z * 0.02, sides, 2, true, board_colour(&stage, &settings));
    } else if stage.mode == Mode::Deep
        && !matches!(settings.tool, Tool::View | Tool::Select | Tool::Blast)
    {
        let Plane { axis, surface, .. } = drawing_plane(&packed, &settings);
        let colour = linear([40, 56, 90]).with_w(0.25);
        board.face(Vec3::AXES[axis] * surface, sides, axis, false, colour);
    }
    let edges = match settings.look.background {
        Background::Night => linear([120, 150, 205]).with_w(0.16),
        Background::Transparent => linear([140, 150, 170]).with_w(0.7),
        light if is_light(light) => linear([40, 50, 70]).with_w(0.42),
        _ => Vec4::ONE.with_w(0.4),
    };
    let outline = if settings.look.outline && !stage.is_canvas {
        FlatMesh::outline(sides, edges)
    } else {
        FlatMesh::default()
    };
    // From afar, a square of the board is no cell.
    let ruling = if packed.game.world.view.area.scale == 0 { 0.22 } else { 0.0 };
    let layers = [
        (Layer::Board, board, linear([70, 88, 120]).with_w(ruling)),
        (Layer::Outline, outline, Vec4::ZERO),
    ];
    for (layer, mesh, lines) in layers {
        let placed =
            Placed { mesh: Arc::new(mesh), placement: stage.world_from_cell.into(), lines };
        list.show(layer, Some(placed).filter(|_| !explosion.hides_scene()));
    }
}

fn draw_marker(
    mut list: ResMut<DrawList>,
    mut mesh: Local<Arc<FlatMesh>>,
    aim: Res<Aim>,
    Scene { stage, packed, settings, .. }: Scene,
) {
    let stamp = settings.stamp.as_ref().filter(|_| settings.tool == Tool::Stamp);
    if settings.is_changed() {
        let mut marker = FlatMesh::default();
        let colour = match settings.tool {
            Tool::View | Tool::Select => Vec4::new(1.0, 1.0, 1.0, 0.04),
            Tool::Erase | Tool::Blast => Vec4::new(1.0, 0.1, 0.1, 0.35),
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
        if let Some((stamp, shift)) = stamp.and_then(|stamp| Some((stamp, stamp.heading?))) {
            let sides = UVec3::from(stamp.cells.size().sides()).as_vec3();
            let way = I64Vec3::from(shift).as_vec3().normalize();
            for dot in 1..=PATH_DOTS {
                let along = sides.dot(way.abs()) / 2.0 + dot as f32 * 1.5;
                let side = 0.6 - 0.35 * dot as f32 / PATH_DOTS as f32;
                let corner = sides / 2.0 + way * along - side / 2.0;
                marker.cuboid(corner, Vec3::splat(side), linear(AMBER).with_w(0.8));
            }
        }
        *mesh = Arc::new(marker);
    }
    let placement = aim.cell.map(|cell| {
        let offset =
            stamp.map(|stamp| stamp.offset(cell, &packed.game.world.now).map(|value| value as f32));
        // Slightly nearer the eye than a cube in the same place, or the two would flicker.
        let swell = if stamp.is_some() { 1.0 } else { 1.06 };
        let corner =
            offset.map_or(cell.as_vec3(), Vec3::from) - (swell - 1.0) / 2.0 - Vec3::splat(0.004);
        Mat4::from(stage.world_from_cell)
            * Mat4::from_scale_rotation_translation(Vec3::splat(swell), Quat::IDENTITY, corner)
    });
    let lines = Vec4::ONE.with_w(0.9);
    let placed = placement.map(|placement| Placed { mesh: mesh.clone(), placement, lines });
    list.show(Layer::Marker, placed);
}

fn draw_selection(
    mut list: ResMut<DrawList>,
    Scene { stage, packed, settings, explosion, .. }: Scene,
) {
    const GAP: f32 = 0.15;
    let is_shown = stage.mode != Mode::Stack && !explosion.is_under_way();
    let selection = packed.game.edit.selection.as_ref().filter(|_| is_shown);
    let area = packed.game.world.view.area;
    // Far outside the view, an exact corner would only cost precision.
    let in_view = |place| {
        I64Vec3::from(area.cell(place))
            .as_vec3()
            .clamp(Vec3::splat(-4096.0), stage.sides.as_vec3() + 4096.0)
    };
    let box_of = |[low, high]: [Place; 2]| (in_view(low), in_view(high) - in_view(low) + 1.0);
    let frame = selection.map(|selection| {
        let (corner, sides) = box_of(selection.corners);
        let (corner, sides) = (corner - GAP, sides + 2.0 * GAP);
        let placement = Mat4::from(stage.world_from_cell) * Mat4::from_translation(corner);
        let mesh = FlatMesh::outline(sides, linear(AMBER).with_w(0.9)).into();
        Placed { mesh, placement, lines: Vec4::ZERO }
    });
    // An object that is only being watched keeps its colours.
    let tinted = selection.filter(|_| settings.tool == Tool::Select).map(|selection| {
        let mut mesh = FlatMesh::default();
        let mut tint = |corners: [Place; 2], strength| {
            let (corner, sides) = box_of(corners);
            mesh.cuboid(corner - 0.03, sides + 0.06, linear(AMBER).with_w(strength));
        };
        let is_few =
            |cells: &&Clip| area.scale == 0 && cells.count() <= MOST_PREVIEWED_CELLS.into();
        match selection.cells.as_ref().filter(is_few) {
            Some(cells) => cells.cells().for_each(|(place, _)| tint([place; 2], 0.2)),
            None => tint(selection.corners, 0.05),
        }
        Placed { mesh: mesh.into(), placement: stage.world_from_cell.into(), lines: Vec4::ZERO }
    });
    list.show(Layer::SelectionFrame, frame);
    list.show(Layer::Selected, tinted);
}
