// Cubes in flight. Each one's place is a function of time alone.

struct Flight {
    gravity: vec3<f32>,
    seconds: f32,
}

@group(0) @binding(1) var<uniform> flight: Flight;

struct Cube {
    @builtin(position) clip: vec4<f32>,
    @location(0) seen: vec3<f32>,
    @location(1) within: vec3<f32>,
    @location(2) @interpolate(flat) colour: vec3<f32>,
}

// `launch` is a velocity and a rate of spin. `paint` is a colour and the corner's number.
@vertex
fn vertex(
    @location(0) centre: vec3<f32>,
    @location(1) arm: vec3<f32>,
    @location(2) launch: vec4<f32>,
    @location(3) paint: vec4<f32>,
) -> Cube {
    let t = flight.seconds;
    let axis = normalize(fract(launch.zxy * 97.0) - 0.49);
    let angle = launch.w * t;
    let tumbled = mix(axis * dot(axis, arm), arm, cos(angle)) + cross(axis, arm) * sin(angle);
    let world = vec4(centre + launch.xyz * t + 0.5 * flight.gravity * t * t + tumbled, 1.0);
    let within = vec3<f32>((vec3(u32(paint.a)) >> vec3(0u, 1u, 2u)) & vec3(1u));
    return Cube(lens.clip_from_world * world, (lens.view_from_world * world).xyz, within, paint.rgb);
}

@fragment
fn fragment(cube: Cube) -> @location(0) vec4<f32> {
    let facing = normalize(cross(dpdy(cube.seen), dpdx(cube.seen)));
    let light = 0.3 + 0.82 * max(dot(facing, vec3(-0.36, 0.62, 0.7)), 0.0);
    // On a face one distance is 0, so the middle one is that to the nearest edge.
    let rims = 0.5 - abs(cube.within - 0.5);
    let rim = max(min(rims.x, rims.y), min(max(rims.x, rims.y), rims.z));
    return vec4(cube.colour * light * mix(0.55, 1.0, smoothstep(0.02, 0.12, rim)), 1.0);
}
