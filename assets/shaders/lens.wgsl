// The camera and the sun. This stands before each of the other shaders.

struct Lens {
    clip_from_world: mat4x4<f32>,
    view_from_world: mat4x4<f32>,
    eye: vec4<f32>,
    // The direction from the scene to the camera.
    back: vec4<f32>,
    // The width of a pixel in the world, where clip space's w is 1.
    pixel: f32,
    orthographic: u32,
    size: vec2<f32>,
}

struct Sun {
    // To the shadow map's place and depth.
    map_from_world: mat4x4<f32>,
    // The direction to the sun, and the width in the world of one texel of the map.
    toward: vec4<f32>,
    // A direction that differs for each sample.
    whirl: vec2<f32>,
    // The light that the surroundings throw back, from 0 at night to 1 in the studio.
    bounce: f32,
}

@group(0) @binding(0) var<uniform> lens: Lens;
@group(0) @binding(1) var<uniform> sun: Sun;
@group(0) @binding(2) var shadow_map: texture_depth_2d;
@group(0) @binding(3) var shadow_sampler: sampler_comparison;

const SUNLIGHT = vec3(1.0, 0.93, 0.8);
const SKYLIGHT = vec3(0.86, 0.94, 1.08);

// The share of the sun that reaches a point. It looks from just off the face, or that would shade itself.
fn sunshine(world: vec3<f32>, normal: vec3<f32>) -> f32 {
    let place = sun.map_from_world * vec4(world + (normal * 1.2 + sun.toward.xyz * 0.6) * sun.toward.w, 1.0);
    let lit = textureSampleCompareLevel(shadow_map, shadow_sampler, place.xy, max(place.z, 1e-4));
    return select(lit, 1.0, any(abs(place.xy - 0.5) > vec2(0.5)));
}

// The light on a face that sees these shares of the sun and of the sky. Shade keeps a colour's hue.
fn daylight(normal: vec3<f32>, sun_share: f32, sky_share: f32) -> vec3<f32> {
    let from_sky = 0.25 + 0.13 * normal.y + 0.2 * max(dot(normal, lens.back.xyz), 0.0);
    let from_sun = max(dot(normal, sun.toward.xyz), 0.0) * sun_share;
    let openness = sky_share * sky_share;
    let thrown_back = sun.bounce * (0.17 - 0.07 * normal.y) * (0.25 + 0.75 * sky_share);
    return SKYLIGHT * from_sky * (0.14 + 0.86 * openness) + thrown_back
        + SUNLIGHT * from_sun * (0.55 + 0.45 * openness) * (1.0 - 0.25 * sun.bounce);
}
