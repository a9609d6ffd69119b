// The camera. This stands before each of the other shaders.

struct Lens {
    clip_from_world: mat4x4<f32>,
    view_from_world: mat4x4<f32>,
    eye: vec4<f32>,
    // The direction from the scene to the camera.
    back: vec4<f32>,
    // The width of a pixel in the world, where clip space's w is 1.
    pixel: f32,
    orthographic: u32,
}

@group(0) @binding(0) var<uniform> lens: Lens;
