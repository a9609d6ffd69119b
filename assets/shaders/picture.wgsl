// Copies a picture: pixel for pixel, or stretched over the target.

override STRETCHED: bool;

@group(0) @binding(4) var picture: texture_2d<f32>;
@group(0) @binding(5) var smoothly: sampler;

struct Place {
    @builtin(position) pixel: vec4<f32>,
    @location(0) share: vec2<f32>,
}

@vertex
fn vertex(@location(0) corner: vec2<f32>) -> Place {
    return Place(vec4(corner, 0.0, 1.0), corner * vec2(0.5, -0.5) + 0.5);
}

@fragment
fn fragment(place: Place) -> @location(0) vec4<f32> {
    if STRETCHED {
        return textureSampleLevel(picture, smoothly, place.share, 0.0);
    }
    return textureLoad(picture, vec2<i32>(place.pixel.xy), 0);
}
