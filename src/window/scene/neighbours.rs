//! The outline of the neighbours of the cell that is being explained.

use std::sync::Arc;

use bevy::{platform::collections::HashSet, prelude::*};
use voxlife::life::{Neighbourhood, Size};

use super::{guides::Aim, view::Scene};
use crate::window::{
    draw::{DrawList, FlatMesh, Layer, Placed, linear},
    prelude::*,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, draw_neighbours.in_set(Phase::Draw));
}

const COLOUR: [u8; 3] = [255, 255, 255];
/// In cells, at a range of 1.
const RIM_WIDTH: f32 = 0.09;

/// The neighbours of the cell at the origin: in 3D their skin, and in 2D a tint with a rim.
fn outline(neighbourhood: Neighbourhood, size: Size) -> FlatMesh {
    let cells: Vec<IVec3> = neighbourhood.offsets_in(size).map(IVec3::from).collect();
    let all: HashSet<IVec3> = cells.iter().copied().collect();
    let (mut mesh, colour) = (FlatMesh::default(), linear(COLOUR));
    let width = RIM_WIDTH * (neighbourhood.range() as f32).sqrt();
    if size.is_flat() {
        for run in cells.chunk_by(|cell, next| *next == cell + IVec3::X) {
            let corner = run[0].as_vec3().with_z(-0.02);
            mesh.plate(corner, Vec3::Y, Vec3::X * run.len() as f32, colour.with_w(0.025));
        }
    }
    for &cell in &cells {
        for (axis, higher) in (0..6).map(|face| (face / 2, face % 2 == 1)) {
            let out = IVec3::AXES[axis] * if higher { 1 } else { -1 };
            if all.contains(&(cell + out)) || cell + out == IVec3::ZERO {
                continue;
            }
            if !size.is_flat() {
                mesh.face(
                    cell.as_vec3() + out.as_vec3() * 0.03,
                    Vec3::ONE,
                    axis,
                    higher,
                    colour.with_w(0.03),
                );
            } else if axis < 2 {
                let edge = (cell + out.max(IVec3::ZERO)).as_vec3().with_z(-0.02);
                let sides = Vec3::AXES[1 - axis] + width;
                mesh.plate(
                    edge - Vec3::new(width, width, 0.0) / 2.0,
                    Vec3::Y * sides.y,
                    Vec3::X * sides.x,
                    colour.with_w(0.9),
                );
            }
        }
    }
    mesh
}

/// A mesh, with what it was made from.
struct NeighbourMesh {
    key: (Neighbourhood, [bool; 3]),
    mesh: Arc<FlatMesh>,
}

fn draw_neighbours(
    mut list: ResMut<DrawList>,
    mut built: Local<Option<NeighbourMesh>>,
    aim: Res<Aim>,
    Scene { stage, packed, .. }: Scene,
) {
    let Some(cell) = aim.cell.filter(|_| aim.explained.is_some()) else {
        return list.show(Layer::Neighbours, None);
    };
    let view = &packed.game.world.view;
    let key = (view.cells.rule().neighbourhood(), view.size().sides().map(|side| side > 1));
    built.take_if(|built| built.key != key);
    let built = built
        .get_or_insert_with(|| NeighbourMesh { key, mesh: outline(key.0, view.size()).into() });
    let placement = Mat4::from(stage.world_from_cell) * Mat4::from_translation(cell.as_vec3());
    let lines = linear(COLOUR).with_w(if stage.mode == Mode::Flat { 0.0 } else { 0.4 });
    list.show(Layer::Neighbours, Some(Placed { mesh: built.mesh.clone(), placement, lines }));
}
