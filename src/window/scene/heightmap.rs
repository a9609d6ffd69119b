//! The heights of the terrain's cubes, and where they stand.

use std::io::Cursor;

use anyhow::{Result, ensure};
use bevy::prelude::*;
use image::ImageReader;

use super::stage::Stage;
use crate::window::state::Mode;

const LARGEST_SIDE: u32 = 64;
const BRIGHTNESS_A_CUBE: f32 = 32.0;
/// In the world's units, in which the grid fits a ball of radius 1.
const WIDTH: f32 = 0.86;
const GAP: f32 = 0.02;
/// A step is this much lower than it is wide.
const RISE: f32 = 0.85;

#[derive(Component, PartialEq)]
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

    pub fn height(&self, x: i32, z: i32) -> i32 {
        let inside = (0..self.size.x).contains(&x) && (0..self.size.y).contains(&z);
        if inside { self.heights[(z * self.size.x + x) as usize] } else { 0 }
    }

    pub fn peak(&self) -> i32 {
        self.heights.iter().copied().max().unwrap_or(0)
    }

    /// Every cube, from the ground up.
    pub fn cubes(&self) -> impl Iterator<Item = IVec3> {
        let columns = move |y| {
            (0..self.size.y).flat_map(move |z| (0..self.size.x).map(move |x| IVec3::new(x, y, z)))
        };
        (0..self.peak()).flat_map(columns).filter(|cube| cube.y < self.height(cube.x, cube.z))
    }

    /// The height of the terrain's foot, or without it of the grid's lowest corner.
    pub fn ground_level(&self, stage: &Stage) -> f32 {
        if stage.has_terrain {
            self.placement(stage).transform_point3(Vec3::ZERO).y
        } else {
            -stage.half_extent().y - 0.001
        }
    }

    /// The peak stays a gap below the grid's lowest corner, however that is turned.
    pub fn placement(&self, stage: &Stage) -> Mat4 {
        let top = Vec3::new(self.size.x as f32 / 2.0, self.peak() as f32, self.size.y as f32 / 2.0);
        let cube = WIDTH / self.size.max_element().max(13) as f32;
        // Under a flat world it is a low stand, on which the board rests.
        let (scale, gap) = match stage.mode {
            Mode::Flat => (Vec3::new(stage.half_sides().x.max(0.3) * 1.02, 0.26, 0.34), 0.0005),
            _ => (Vec3::new(1.0, RISE, 1.0), GAP),
        };
        Mat4::from_translation(Vec3::NEG_Y * (stage.half_extent().y + gap))
            * Mat4::from_scale(scale * cube)
            * Mat4::from_translation(-top)
    }
}
