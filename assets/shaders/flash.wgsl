// The flash of a blast: a glow that fades, and a ring that runs outward. It only adds light.

struct Flash {
    // Its middle and its radius.
    ball: vec4<f32>,
    // From 0 to 1.
    age: f32,
}

@group(0) @binding(4) var<uniform> flash: Flash;

struct Place {
    @builtin(position) clip: vec4<f32>,
    @location(0) in_disc: vec2<f32>,
}

@vertex
fn vertex(@location(0) in_disc: vec2<f32>) -> Place {
    let facing = vec4(in_disc, 0.0, 0.0) * lens.view_from_world;
    let clip = lens.clip_from_world * vec4(flash.ball.xyz + facing.xyz * flash.ball.w, 1.0);
    return Place(vec4(clip.xy, 0.9995 * clip.w, clip.w), in_disc);
}

@fragment
fn fragment(place: Place) -> @location(0) vec4<f32> {
    let out = length(place.in_disc);
    let left = 1.0 - flash.age;
    let near = saturate(1.0 - out);
    let glow = near * near * near * left * left * left;
    let from_ring = (out - 0.93 + 0.7 * left * left) / 0.07;
    let ring = saturate(1.0 - from_ring * from_ring) * left * left;
    return vec4(vec3(4.0, 2.6, 1.1) * glow + vec3(0.3, 0.2, 0.1) * ring * ring, 0.0);
}
