// Cubes in flight. Each one's place is a function of time alone.

override GLASS: bool;

struct Flight {
    // A whole cube's three edges, as it stood.
    edges: array<vec4<f32>, 3>,
    gravity: f32,
    seconds: f32,
    // The height at which cubes land.
    ground: f32,
    heat: f32,
}

struct Cube {
    // Their fourth parts are the cube's side, its delay, and how much it swells.
    centre: vec4<f32>,
    velocity: vec4<f32>,
    colour: vec4<f32>,
}

@group(0) @binding(4) var<uniform> flight: Flight;
@group(0) @binding(5) var<storage, read> cubes: array<Cube>;

struct Corner {
    @builtin(position) clip: vec4<f32>,
    @location(0) world: vec3<f32>,
    @location(1) within: vec3<f32>,
    @location(2) @interpolate(flat) colour: vec3<f32>,
}

// What a bounce leaves of the speed upward, and along the ground.
const BOUNCE = 0.28;
const SLIDE = 0.3;
const EMBER = vec3(1.6, 1.05, 0.45);

// An edge, turned about an axis, and then reversed if it leads away from the eye.
fn tumbled(edge: vec3<f32>, axis: vec3<f32>, turn: vec2<f32>, to_eye: vec3<f32>) -> vec3<f32> {
    let turned = mix(axis * dot(axis, edge), edge, turn.x) + cross(axis, edge) * turn.y;
    return select(-turned, turned, dot(turned, to_eye) > 0.0);
}

// Eight indices are one cube. Only the three faces that can be seen are drawn.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let cube = cubes[index >> 3u];
    let launch = cube.velocity.xyz;
    let t = max(flight.seconds - cube.velocity.w, 0.0);
    let side = cube.centre.w * mix(1.0, cube.colour.w, saturate(t * 3.0));
    let drop = max(cube.centre.y - flight.ground - length(flight.edges[0].xyz) * side * 0.55, 0.0);
    let impact = sqrt(launch.y * launch.y + 2.0 * flight.gravity * drop);
    let flying = min(t, (launch.y + impact) / flight.gravity);
    let bouncing = min(t - flying, 2.0 * BOUNCE * impact / flight.gravity);
    let rise = (launch.y - 0.5 * flight.gravity * flying) * flying
        + (BOUNCE * impact - 0.5 * flight.gravity * bouncing) * bouncing;
    let moved = flying + SLIDE * bouncing;
    let centre = cube.centre.xyz + vec3(launch.x * moved, rise, launch.z * moved);

    let chance = fract(launch.zxy * 97.0) - 0.49;
    let axis = normalize(chance);
    let angle = 9.0 * chance.x * moved;
    let turn = vec2(cos(angle), sin(angle));
    let to_eye = select(lens.eye.xyz - centre, lens.back.xyz, lens.orthographic != 0u);
    let within = vec3<f32>((vec3(index) >> vec3(0u, 1u, 2u)) & vec3(1u));
    let arm = tumbled(flight.edges[0].xyz, axis, turn, to_eye) * (within.x - 0.5)
        + tumbled(flight.edges[1].xyz, axis, turn, to_eye) * (within.y - 0.5)
        + tumbled(flight.edges[2].xyz, axis, turn, to_eye) * (within.z - 0.5);
    let world = centre + arm * side;
    return Corner(lens.clip_from_world * vec4(world, 1.0), world, within, cube.colour.rgb);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4<f32> {
    let normal = normalize(cross(dpdy(corner.world), dpdx(corner.world)));
    // On a face one distance is 0, so the middle one is that to the nearest edge.
    let rims = 0.5 - abs(corner.within - 0.5);
    let inner = smoothstep(0.02, 0.12, max(min(rims.x, rims.y), min(max(rims.x, rims.y), rims.z)));
    let light = daylight(normal, 0.3 + 0.7 * sunshine(corner.world, normal), 0.9);
    let glow = EMBER * (0.25 + corner.colour) * flight.heat;
    if GLASS {
        return vec4(corner.colour * (0.3 + light) + glow, mix(0.6, 0.2, inner));
    }
    return vec4((corner.colour * light + glow) * mix(0.7, 1.0, inner), 1.0);
}
