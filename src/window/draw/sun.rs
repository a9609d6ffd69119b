//! The camera and the sun of one sample.

use std::f32::consts::TAU;

use bevy::math::{Mat4, Vec2, Vec3, Vec4};
use bytemuck::{Pod, Zeroable};

use super::list::{Lens, Sunlight};

/// The sun's radius as seen from the scene, which softens shadows with distance.
const SUN_RADIUS: f32 = 0.05;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Sun {
    map_from_world: Mat4,
    /// The direction to the sun, and the width of a texel.
    toward: Vec4,
    /// A direction that differs for each sample, and the light that is thrown back.
    whirl: Vec2,
    bounce: f32,
    padding: f32,
}

/// Points of the unit square that fill it evenly, however many are taken. The first is its middle.
fn spread(sample: u32) -> Vec2 {
    (Vec2::splat(0.5) + Vec2::new(0.754_877_7, 0.569_840_3) * sample as f32).fract()
}

/// The camera, shifted by a part of a pixel.
pub fn jittered(lens: Lens, sample: u32) -> Lens {
    let shift = (spread(sample) - 0.5) * 2.0 / lens.size;
    Lens {
        clip_from_world: Mat4::from_translation(shift.extend(0.0)) * lens.clip_from_world,
        // Samples resolve more than one pixel does.
        pixel: lens.pixel * 0.6,
        ..lens
    }
}

/// A point of the sun's disc, as a camera and as a light.
pub fn sun_for(sunlight: Sunlight, texels: u32, sample: u32) -> (Lens, Sun) {
    let Sunlight { toward, centre, radius, bounce } = sunlight;
    let (across, up) = toward.any_orthonormal_pair();
    let [turn, _] = spread(sample * 2).to_array();
    let reach = SUN_RADIUS * (sample as f32 * 0.618_034).fract().sqrt();
    let disc = Vec2::from_angle(turn * TAU) * reach;
    let toward = (toward + across * disc.x + up * disc.y).normalize();
    let eye = centre + toward * radius;
    let view_from_world =
        Mat4::look_at_rh(eye, centre, if toward.y.abs() > 0.99 { Vec3::Z } else { Vec3::Y });
    let projection = Mat4::orthographic_rh(-radius, radius, -radius, radius, 2.1 * radius, 0.0);
    let texel = 2.0 * radius / texels as f32;
    let lens = Lens {
        clip_from_world: projection * view_from_world,
        view_from_world,
        eye: eye.extend(1.0),
        back: toward.extend(0.0),
        pixel: texel,
        orthographic: 1,
        size: Vec2::splat(texels as f32),
    };
    let map_from_clip = Mat4::from_translation(Vec3::new(0.5, 0.5, 0.0))
        * Mat4::from_scale(Vec3::new(0.5, -0.5, 1.0));
    (
        lens,
        Sun {
            map_from_world: map_from_clip * lens.clip_from_world,
            toward: toward.extend(texel),
            whirl: Vec2::from_angle(sample as f32 * 2.4),
            bounce,
            padding: 0.0,
        },
    )
}
