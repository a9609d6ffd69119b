//! The stepped pyramid of glass cubes under the grid.

use std::sync::Arc;

use bevy::prelude::*;

use super::{heightmap::Heightmap, light::is_light, view::Scene};
use crate::window::{
    draw::{DrawList, FlatMesh, Layer, Placed, linear},
    state::Phase,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, draw_terrain.in_set(Phase::Draw));
}

/// The colour of one of the terrain's cubes, which gets paler toward the peak.
pub fn glass(map: &Heightmap, cube: IVec3, is_light: bool) -> Vec4 {
    let [foot, peak] = if is_light {
        [[60, 130, 190], [120, 196, 226]]
    } else {
        [[56, 110, 210], [130, 210, 255]]
    }
    .map(linear);
    foot.lerp(peak, (cube.y + 1) as f32 / map.peak() as f32)
}

/// The outer faces, and the floors between layers. With every inner wall, the glass would be milk.
fn build(map: &Heightmap, is_light: bool) -> FlatMesh {
    let mut faces = FlatMesh::default();
    for cube in map.cubes() {
        let glass = glass(map, cube, is_light);
        for (axis, higher) in (0..6).map(|face| (face / 2, face % 2 == 1)) {
            let next = cube + IVec3::AXES[axis] * if higher { 1 } else { -1 };
            if next.y < 0 || next.y >= map.height(next.x, next.z) {
                faces.face(
                    cube.as_vec3(),
                    Vec3::ONE,
                    axis,
                    higher,
                    glass.with_w(if is_light { 0.3 } else { 0.17 }),
                );
            }
        }
    }
    faces
}

fn draw_terrain(
    mut list: ResMut<DrawList>,
    mut meshes: Local<[Option<Arc<FlatMesh>>; 2]>,
    map: Single<&Heightmap>,
    Scene { stage, settings, explosion, .. }: Scene,
) {
    let is_light = is_light(settings.look.background);
    let placed = Placed {
        mesh: meshes[usize::from(is_light)]
            .get_or_insert_with(|| Arc::new(build(&map, is_light)))
            .clone(),
        placement: map.placement(&stage),
        lines: if is_light {
            linear([40, 84, 130]).with_w(0.42)
        } else {
            linear([150, 205, 255]).with_w(0.2)
        },
    };
    list.show(Layer::Terrain, (stage.has_terrain && !explosion.hides_scene()).then_some(placed));
}

#[test]
fn the_pyramid_has_seven_steps_and_stays_below_a_grid_turned_any_way() {
    let map = super::resources::load(None).1;
    assert_eq!(
        (0..13).map(|x| map.height(x, 6)).collect::<Vec<_>>(),
        [1, 2, 3, 4, 5, 6, 7, 6, 5, 4, 3, 2, 1]
    );
    assert_eq!(map.cubes().count(), 169 + 121 + 81 + 49 + 25 + 9 + 1);
    let mut stage = super::Stage::default();
    stage.sides = UVec3::new(9, 2, 30);
    for turn in 0..50 {
        let rotation = Quat::from_euler(EulerRot::XYZ, turn as f32, turn as f32 * 0.7, 0.3);
        stage.world_from_cell = bevy::math::Affine3A::from_quat(rotation)
            * bevy::math::Affine3A::from_translation(stage.sides.as_vec3() / -2.0);
        let corners = crate::window::draw::cube_corners()
            .map(|corner| stage.world_from_cell.transform_point3(corner * stage.sides.as_vec3()));
        let peak = map.placement(&stage).transform_point3(Vec3::Y * 7.0).y;
        assert!(corners.iter().all(|corner| corner.y > peak));
    }
}
