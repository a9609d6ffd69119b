//! The stepped pyramid of cubes under the grid.

use std::sync::Arc;

use bevy::prelude::*;

use super::{heightmap::Heightmap, view::Scene};
use crate::window::{
    draw::{DrawList, FlatMesh, Layer, Placed, linear},
    state::Phase,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, draw_terrain.in_set(Phase::Draw));
}

/// Only the outer faces.
fn build(map: &Heightmap) -> FlatMesh {
    let mut faces = FlatMesh::default();
    for cube in map.cubes() {
        for (axis, higher) in (0..6).map(|face| (face / 2, face % 2 == 1)) {
            let next = cube + IVec3::AXES[axis] * if higher { 1 } else { -1 };
            if next.y < 0 || next.y >= map.height(next.x, next.z) {
                faces.face(cube.as_vec3(), Vec3::ONE, axis, higher, map.colour(cube));
            }
        }
    }
    faces
}

fn draw_terrain(
    mut list: ResMut<DrawList>,
    mut mesh: Local<Option<Arc<FlatMesh>>>,
    map: Single<&Heightmap>,
    Scene { stage, settings, explosion, .. }: Scene,
) {
    let placed = Placed {
        mesh: mesh.get_or_insert_with(|| Arc::new(build(&map))).clone(),
        placement: map.placement(&stage),
        lines: linear([24, 32, 56]).with_w(0.3),
    };
    list.show(
        Layer::Terrain,
        (settings.look.terrain && !explosion.hides_scene()).then_some(placed),
    );
}

#[test]
fn the_pyramid_has_five_steps_and_stays_below_a_grid_turned_any_way() {
    let map = super::resources::load(None).1;
    assert_eq!(
        (0..15).map(|x| map.height(x, 7)).collect::<Vec<_>>(),
        [1, 2, 3, 4, 5, 5, 5, 5, 5, 5, 5, 4, 3, 2, 1]
    );
    assert_eq!(map.cubes().count(), 15 * 15 + 13 * 13 + 11 * 11 + 9 * 9 + 7 * 7);
    let mut stage = super::Stage::default();
    stage.sides = UVec3::new(9, 2, 30);
    for turn in 0..50 {
        let rotation = Quat::from_euler(EulerRot::XYZ, turn as f32, turn as f32 * 0.7, 0.3);
        stage.world_from_cell = bevy::math::Affine3A::from_quat(rotation)
            * bevy::math::Affine3A::from_translation(stage.sides.as_vec3() / -2.0);
        let corners = crate::window::draw::cube_corners()
            .map(|corner| stage.world_from_cell.transform_point3(corner * stage.sides.as_vec3()));
        let peak = map.placement(&stage).transform_point3(Vec3::Y * 5.0).y;
        assert!(corners.iter().all(|corner| corner.y > peak));
    }
}
