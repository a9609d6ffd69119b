// Flat-coloured faces, ruled into cubes: terrain, HUD letters, boards, markers and the box.

// Whether the faces are lit solids, glass, or lines of one pixel's width.
override SOLID: bool;
override GLASS: bool;
override LINES: bool;

struct Style {
    placement: mat4x4<f32>,
    // The colour of the lines between cubes. Its alpha is their strength.
    lines: vec4<f32>,
    // Whether `placement` leads straight to the screen, and not to the world.
    on_screen: u32,
}

@group(0) @binding(4) var<uniform> style: Style;

struct Face {
    @builtin(position) clip: vec4<f32>,
    @location(0) cubes: vec2<f32>,
    @location(1) world: vec3<f32>,
    @location(2) @interpolate(flat) colour: vec4<f32>,
    @location(3) @interpolate(flat) normal: vec3<f32>,
}

// `direction` is a face's normal, or the way along a line.
@vertex
fn vertex(
    @location(0) position: vec3<f32>,
    @location(1) cubes: vec2<f32>,
    @location(2) colour: vec4<f32>,
    @location(3) direction: vec3<f32>,
) -> Face {
    let placed = style.placement * vec4(position, 1.0);
    let turned = style.placement * vec4(direction, 0.0);
    var clip = select(lens.clip_from_world * placed, placed, style.on_screen != 0u);
    if LINES {
        let onward = lens.clip_from_world * turned;
        let along = normalize((onward.xy * clip.w - clip.xy * onward.w) * lens.size + 1e-9);
        let width = 1.3 * max(lens.size.y / 900.0, 1.0);
        clip += vec4(vec2(-along.y, along.x) * cubes.x * 2.0 * width / lens.size * clip.w, 0.0, 0.0);
    }
    return Face(clip, cubes, placed.xyz, colour, normalize(turned.xyz));
}

@fragment
fn fragment(face: Face) -> @location(0) vec4<f32> {
    if LINES {
        return vec4(face.colour.rgb, face.colour.a * (1.0 - abs(face.cubes.x)));
    }
    let footprint = max(fwidth(face.cubes), vec2(1e-6));
    let pixels = (0.5 - abs(fract(face.cubes) - 0.5)) / footprint;
    let resolved = saturate((0.36 - max(footprint.x, footprint.y)) * 4.0) * f32(footprint.x > 1e-6);
    let line = saturate(1.2 - min(pixels.x, pixels.y)) * resolved * style.lines.a;
    var colour = face.colour;
    var strength = 1.0;
    if SOLID {
        colour = vec4(colour.rgb * daylight(face.normal, sunshine(face.world, face.normal), 0.9), 1.0);
    }
    if GLASS {
        let to_eye = select(normalize(lens.eye.xyz - face.world), lens.back.xyz, lens.orthographic != 0u);
        let facing = dot(face.normal, to_eye);
        // The far side of the glass is fainter, and a face that is seen aslant mirrors more.
        strength = select(0.42, 1.0, facing > 0.0);
        let aslant = 1.0 - abs(facing);
        let light = daylight(face.normal, sunshine(face.world, face.normal), 1.0);
        colour = vec4(colour.rgb * (0.25 + light), colour.a * strength * (0.8 + 0.8 * aslant * aslant));
    }
    return mix(colour, vec4(style.lines.rgb, 1.0), line * strength);
}
