// The ground, which only lightens or darkens the backdrop, and so has no rim.

override SOFT: bool;

struct Ground {
    // Each is a middle and a radius. The ball of `cells` hides a part of the sky.
    disc: vec4<f32>,
    cells: vec4<f32>,
    // The light that the sun adds, and how much of the backdrop a shadow takes away.
    light: vec4<f32>,
}

@group(0) @binding(4) var<uniform> ground: Ground;

struct Place {
    @builtin(position) clip: vec4<f32>,
    @location(0) in_disc: vec2<f32>,
    @location(1) world: vec3<f32>,
}

@vertex
fn vertex(@location(0) in_disc: vec2<f32>) -> Place {
    let world = ground.disc.xyz + vec3(in_disc.x, 0.0, in_disc.y) * ground.disc.w;
    return Place(lens.clip_from_world * vec4(world, 1.0), in_disc, world);
}

@fragment
fn fragment(place: Place) -> @location(0) vec4<f32> {
    let to_cells = ground.cells.xyz - place.world;
    let away = length(to_cells);

    let up = vec3(0.0, 1.0, 0.0);
    var sunny = 0.0;
    if SOFT {
        // A shadow blurs with the distance from what casts it.
        let reach = sun.whirl * max(0.03 * (away - 0.7 * ground.cells.w), sun.toward.w);
        let along = vec3(reach.x, 0.0, reach.y);
        let across = vec3(-reach.y, 0.0, reach.x) * 0.55;
        sunny = (sunshine(place.world + along, up) + sunshine(place.world - along, up)
            + sunshine(place.world + across, up) + sunshine(place.world - across, up)) / 4.0;
    } else {
        sunny = sunshine(place.world, up);
    }
    let shadow = (1.0 - sunny) * smoothstep(0.0, 0.1, sun.toward.y);
    let hidden_sky = saturate(to_cells.y / away * ground.cells.w * ground.cells.w / (away * away));

    let out = length(place.in_disc);
    let pool = (1.0 - smoothstep(0.0, 1.0, out)) * (1.0 - 0.8 * shadow);
    let shade = ground.light.a * (0.62 * shadow + 0.55 * hidden_sky) * (1.0 - smoothstep(0.45, 1.0, out));
    // Shade is lit by the sky alone, so it is a little blue.
    return vec4(ground.light.rgb * pool + vec3(0.04, 0.07, 0.13) * shade * sun.bounce, shade);
}
