// Flat-coloured faces, ruled into cubes: terrain, HUD letters, boards and markers.

struct Style {
    placement: mat4x4<f32>,
    // The colour of the lines between cubes. Its alpha is their strength.
    lines: vec4<f32>,
    // Whether `placement` leads straight to the screen, and not to the world.
    on_screen: u32,
}

@group(0) @binding(1) var<uniform> style: Style;

struct Face {
    @builtin(position) clip: vec4<f32>,
    @location(0) cubes: vec2<f32>,
    @location(1) @interpolate(flat) colour: vec4<f32>,
}

@vertex
fn vertex(@location(0) position: vec3<f32>, @location(1) cubes: vec2<f32>, @location(2) colour: vec4<f32>) -> Face {
    let placed = style.placement * vec4(position, 1.0);
    return Face(select(lens.clip_from_world * placed, placed, style.on_screen != 0u), cubes, colour);
}

@fragment
fn fragment(face: Face) -> @location(0) vec4<f32> {
    let footprint = max(fwidth(face.cubes), vec2(1e-6));
    let pixels = (0.5 - abs(fract(face.cubes) - 0.5)) / footprint;
    let resolved = saturate((0.36 - max(footprint.x, footprint.y)) * 4.0) * f32(footprint.x > 1e-6);
    let line = saturate(1.2 - min(pixels.x, pixels.y)) * resolved * style.lines.a;
    return mix(face.colour, vec4(style.lines.rgb, 1.0), line);
}
