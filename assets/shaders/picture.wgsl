// Copies a picture: pixel for pixel, or stretched over the target from the plain bytes of its sRGB.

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

// From sRGB, to within a level. Two square roots stand for the power of 0.4, which software is slow at.
fn decoded(colour: vec3<f32>) -> vec3<f32> {
    let base = (colour + 0.055) / 1.055;
    let root = sqrt(base);
    let curve = base * base * (0.48 * root + 0.64 * sqrt(root) - 0.12);
    return select(curve, colour / 12.92, colour <= vec3(0.04045));
}

@fragment
fn fragment(place: Place) -> @location(0) vec4<f32> {
    if STRETCHED {
        let encoded = textureSampleLevel(picture, smoothly, place.share, 0.0);
        return vec4(decoded(encoded.rgb), encoded.a);
    }
    return textureLoad(picture, vec2<i32>(place.pixel.xy), 0);
}
