// Cubes in flight. Each one's place is a function of time alone.

struct Flight {
    gravity: f32,
    seconds: f32,
    // The height at which cubes land.
    ground: f32,
}

@group(0) @binding(4) var<uniform> flight: Flight;

struct Cube {
    @builtin(position) clip: vec4<f32>,
    @location(0) world: vec3<f32>,
    @location(1) within: vec3<f32>,
    @location(2) @interpolate(flat) colour: vec3<f32>,
}

// What a bounce leaves of the speed upward, and along the ground.
const BOUNCE = 0.28;
const SLIDE = 0.3;

// `launch` is a velocity and a delay. `paint` is a colour and the corner's number.
@vertex
fn vertex(
    @location(0) centre: vec3<f32>,
    @location(1) arm: vec3<f32>,
    @location(2) launch: vec4<f32>,
    @location(3) paint: vec4<f32>,
) -> Cube {
    let t = max(flight.seconds - launch.w, 0.0);
    let drop = max(centre.y - flight.ground - length(arm) * 0.6, 0.0);
    let impact = sqrt(launch.y * launch.y + 2.0 * flight.gravity * drop);
    let flying = min(t, (launch.y + impact) / flight.gravity);
    let bouncing = min(t - flying, 2.0 * BOUNCE * impact / flight.gravity);
    let rise = (launch.y - 0.5 * flight.gravity * flying) * flying
        + (BOUNCE * impact - 0.5 * flight.gravity * bouncing) * bouncing;
    let moved = flying + SLIDE * bouncing;

    let chance = fract(launch.zxy * 97.0) - 0.49;
    let axis = normalize(chance);
    let angle = 9.0 * chance.x * moved;
    let tumbled = mix(axis * dot(axis, arm), arm, cos(angle)) + cross(axis, arm) * sin(angle);
    let world = centre + vec3(launch.x * moved, rise, launch.z * moved) + tumbled;
    let within = vec3<f32>((vec3(u32(paint.a)) >> vec3(0u, 1u, 2u)) & vec3(1u));
    return Cube(lens.clip_from_world * vec4(world, 1.0), world, within, paint.rgb);
}

@fragment
fn fragment(cube: Cube) -> @location(0) vec4<f32> {
    let normal = normalize(cross(dpdy(cube.world), dpdx(cube.world)));
    // On a face one distance is 0, so the middle one is that to the nearest edge.
    let rims = 0.5 - abs(cube.within - 0.5);
    let rim = max(min(rims.x, rims.y), min(max(rims.x, rims.y), rims.z));
    return vec4(cube.colour * daylight(normal, 0.9, 0.85) * mix(0.65, 1.0, smoothstep(0.02, 0.12, rim)), 1.0);
}
