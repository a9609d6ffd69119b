//! The stepped pyramid of translucent cubes under the grid.

use std::io::Cursor;

use anyhow::{Result, ensure};
use bevy::prelude::*;
use image::ImageReader;

use super::{
    Explosion, Stage,
    flat_mesh::{FlatMesh, Layer, MeshLayers},
    shading::linear,
    stage::Mode,
};
use crate::window::{Phase, settings::Settings};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Startup,
        (
            |mut layers: MeshLayers| layers.add(Layer::Terrain, linear([84, 150, 230]).with_w(0.3)),
            build,
        )
            .chain(),
    );
    app.add_systems(Update, place.in_set(Phase::Draw));
}

const LARGEST_SIDE: u32 = 64;
const BRIGHTNESS_A_CUBE: f32 = 32.0;
/// In the world's units, in which the grid fits a ball of radius 1.
const WIDTH: f32 = 2.1;
const GAP: f32 = 0.07;

#[derive(Resource, PartialEq)]
pub struct Heightmap {
    size: IVec2,
    heights: Vec<i32>,
}

impl Heightmap {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let reader = || ImageReader::new(Cursor::new(bytes)).with_guessed_format();
        let (width, depth) = reader()?.into_dimensions()?;
        ensure!(
            width.max(depth) <= LARGEST_SIDE,
            "it is {width}×{depth}, and the limit is {LARGEST_SIDE} pixels a side"
        );
        let heights = reader()?
            .decode()?
            .into_luma8()
            .iter()
            .map(|&bright| (f32::from(bright) / BRIGHTNESS_A_CUBE).round() as i32)
            .collect();
        Ok(Self { size: UVec2::new(width, depth).as_ivec2(), heights })
    }

    fn height(&self, x: i32, z: i32) -> i32 {
        let inside = (0..self.size.x).contains(&x) && (0..self.size.y).contains(&z);
        if inside { self.heights[(z * self.size.x + x) as usize] } else { 0 }
    }

    fn peak(&self) -> i32 {
        self.heights.iter().copied().max().unwrap_or(0)
    }

    /// Every cube, from the ground up.
    pub fn cubes(&self) -> impl Iterator<Item = IVec3> {
        let columns = move |y| {
            (0..self.size.y).flat_map(move |z| (0..self.size.x).map(move |x| IVec3::new(x, y, z)))
        };
        (0..self.peak()).flat_map(columns).filter(|cube| cube.y < self.height(cube.x, cube.z))
    }

    pub fn colour(&self, cube: IVec3) -> Vec4 {
        linear([20, 30, 62]).lerp(linear([40, 84, 140]), (cube.y + 1) as f32 / self.peak() as f32)
    }

    /// The peak stays a gap below the grid's lowest corner, however that is turned.
    pub fn placement(&self, stage: &Stage) -> Mat4 {
        let top = Vec3::new(self.size.x as f32 / 2.0, self.peak() as f32, self.size.y as f32 / 2.0);
        // Seen edge on, a full-size pyramid would crowd a flat world out of the window.
        let scale = if stage.mode == Mode::Flat { 0.3 } else { 1.0 };
        Mat4::from_translation(Vec3::NEG_Y * (stage.half_extent().y + GAP * scale))
            * Mat4::from_scale(Vec3::splat(scale * WIDTH / self.size.max_element().max(15) as f32))
            * Mat4::from_translation(-top)
    }
}

/// Only the outer faces: the far ones show through the near.
fn build(mut layers: MeshLayers, map: Res<Heightmap>) {
    let mut faces = FlatMesh::default();
    for cube in map.cubes() {
        for (axis, higher, light) in
            [(0, false, 0.5), (0, true, 0.3), (2, false, 0.3), (2, true, 0.55), (1, true, 1.0)]
        {
            let next = cube + IVec3::AXES[axis] * if higher { 1 } else { -1 };
            if next.y >= map.height(next.x, next.z) {
                faces.face(
                    cube.as_vec3(),
                    Vec3::ONE,
                    axis,
                    higher,
                    (map.colour(cube) * light).with_w(0.62),
                );
            }
        }
    }
    layers.shape(Layer::Terrain, faces);
}

fn place(
    mut layers: MeshLayers,
    map: Res<Heightmap>,
    stage: Res<Stage>,
    settings: Res<Settings>,
    explosion: Res<Explosion>,
) {
    layers.place(
        Layer::Terrain,
        (settings.terrain && !explosion.hides_scene()).then(|| map.placement(&stage)),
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
    let mut stage = Stage::default();
    stage.sides = UVec3::new(9, 2, 30);
    for turn in 0..50 {
        let rotation = Quat::from_euler(EulerRot::XYZ, turn as f32, turn as f32 * 0.7, 0.3);
        stage.world_from_cell = bevy::math::Affine3A::from_quat(rotation)
            * bevy::math::Affine3A::from_translation(stage.sides.as_vec3() / -2.0);
        let corners = super::shading::cube_corners()
            .map(|corner| stage.world_from_cell.transform_point3(corner * stage.sides.as_vec3()));
        let peak = map.placement(&stage).transform_point3(Vec3::Y * 5.0).y;
        assert!(corners.iter().all(|corner| corner.y > peak));
    }
}
