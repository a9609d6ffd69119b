// Marches rays through the simulation's bits, from the back faces of boxes that hold cells.
// Everything is in the grid's own space, where a cell is a unit cube.

// Software renderers pay for branches that are not taken, so these are settled beforehand.
override FAINT_CELLS: bool;
override BRICKS: bool;
override FLAT: bool;
override WRAPS: bool;
// Whether a corner is cut away.
override CORNER: bool;
// Whether cubes are growing in and shrinking away.
override GROWING: bool;
// Whether the engine gives planes of shades. At range 1, a shade is the bits of the block around.
override SHADE_PLANES: bool;
// Whether the corners between cubes get their own shade, beside that of the sky.
override CREVICES: bool;
// 0 colours by health, 1 by age, 2 by distance from the centre, and 3 by height.
override COLOURING: u32;

struct Scene {
    world_from_cell: mat4x4<f32>,
    cell_from_world: mat4x4<f32>,
    // Linear colours by shade, or else along a colour map. Alpha is the glow.
    palette: array<vec4<f32>, 27>,
    // From a dying cell's first stage to its last.
    dying: array<vec4<f32>, 8>,
    average: vec4<f32>,
    born: vec4<f32>,
    board: vec4<f32>,
    size: vec4<i32>,
    // The cells that are not cut away, with both ends included.
    first: vec4<i32>,
    last: vec4<i32>,
    corner_first: vec4<i32>,
    corner_last: vec4<i32>,
    row_words: i32,
    neighbourhood: u32,
    age_planes: i32,
    oldest: f32,
    // From a cell's place to the sky's texture: a factor, and then an offset.
    sky_scale: vec4<f32>,
    sky_offset: vec4<f32>,
    // How far the cubes have grown, from 0 to 1, and the cells to a texel of the sky.
    growth: f32,
    sky_cells: f32,
}

@group(0) @binding(4) var<uniform> scene: Scene;
// The live cells. While cubes grow, those of the generation before follow.
@group(0) @binding(5) var<storage, read> live: array<u32>;
// A plane of the cells that are dying or about to be born, then the planes of their ages.
@group(0) @binding(6) var<storage, read> faint: array<u32>;
// A bit for each 8³ cells, set if any is drawn.
@group(0) @binding(7) var<storage, read> bricks: array<u32>;
// Six planes that count the generations for which each cell has lived.
@group(0) @binding(8) var<storage, read> lifetimes: array<u32>;
// Four planes of each live cell's shade. While cubes grow, those of the generation before follow.
@group(0) @binding(9) var<storage, read> shades: array<u32>;
// The share of the sky that each place sees.
@group(0) @binding(10) var sky: texture_3d<f32>;
@group(0) @binding(11) var sky_sampler: sampler;

struct Box {
    @builtin(position) clip: vec4<f32>,
    @location(0) exit: vec3<f32>,
    @location(1) @interpolate(flat) low: vec3<f32>,
    @location(2) @interpolate(flat) high: vec3<f32>,
}

@vertex
fn vertex(@location(0) corner: vec3<f32>, @location(1) low: vec3<f32>, @location(2) high: vec3<f32>) -> Box {
    let start = max(low, vec3<f32>(scene.first.xyz));
    let end = max(start, min(high, vec3<f32>(scene.last.xyz + 1)));
    let at = mix(start, end, corner) * f32(all(end > start));
    return Box(lens.clip_from_world * scene.world_from_cell * vec4(at, 1.0), at, start, end);
}

fn word_of(cell: vec3<i32>) -> i32 {
    return (cell.z * scene.size.y + cell.y) * scene.row_words + (cell.x >> 5u);
}

fn bit(word: u32, x: i32) -> u32 {
    return (word >> u32(x & 31)) & 1u;
}

fn plane_words() -> i32 {
    return scene.size.z * scene.size.y * scene.row_words;
}

fn age_of(cell: vec3<i32>) -> f32 {
    var age = 0u;
    for (var index = 0; index < scene.age_planes; index++) {
        age |= bit(faint[(index + 1) * plane_words() + word_of(cell)], cell.x) << u32(index);
    }
    return f32(age);
}

// The side of a cell that is dying or, at age 0, about to be born.
fn faint_side(age: f32) -> f32 {
    return select(1.0 - 0.55 * age / scene.oldest, 0.4, age == 0.0);
}

// Where a cell lies along the colour map, from 0 to 1.
fn along_map(cell: vec3<i32>) -> f32 {
    let size = vec3<f32>(scene.size.xyz);
    let middle = vec3<f32>(cell) + 0.5;
    if COLOURING == 1u {
        var lifetime = 0u;
        for (var index = 0; index < 6; index++) {
            lifetime |= bit(lifetimes[index * plane_words() + word_of(cell)], cell.x) << u32(index);
        }
        return log2(f32(max(lifetime, 1u))) / log2(63.0);
    }
    if COLOURING == 2u {
        return length(middle - size / 2.0) / (0.62 * highest(size));
    }
    // The one that is up: in a time stack that is the newest layer.
    return 1.0 - select(middle.y / size.y, middle.z / size.z, scene.size.w != 0);
}

fn brick_is_empty(cell: vec3<i32>) -> bool {
    let count = (scene.size.xyz + 7) >> vec3(3u);
    let brick = cell >> vec3(3u);
    let index = (brick.z * count.y + brick.y) * scene.row_words * 4 + brick.x;
    return bit(bricks[index >> 5u], index) == 0u;
}

fn row_bits(y: i32, z: i32, xs: vec3<i32>, plane: i32) -> u32 {
    let start = plane + (max(z, 0) * scene.size.y + max(y, 0)) * scene.row_words;
    // The three cells lie in at most two words, but for the last cell of some wrapped rows.
    let words = select(xs, xs.yyy, xs < vec3(0)) >> vec3(5u);
    let west = live[start + words.x];
    var east = west;
    if words.z != words.x {
        east = live[start + words.z];
    }
    var middle = select(east, west, words.y == words.x);
    if WRAPS && words.y != words.x && words.y != words.z {
        middle = live[start + words.y];
    }
    let bits = bit(west, xs.x) * u32(xs.x >= 0) | bit(middle, xs.y) << 1u | (bit(east, xs.z) * u32(xs.z >= 0)) << 2u;
    return bits * u32(y >= 0 && z >= 0);
}

fn layer_bits(ys: vec3<i32>, z: i32, xs: vec3<i32>, plane: i32) -> u32 {
    return row_bits(ys.x, z, xs, plane) | row_bits(ys.y, z, xs, plane) << 3u | row_bits(ys.z, z, xs, plane) << 6u;
}

// The live cells of the block around a cell, as bit x + 3y + 9z.
fn block_around(cell: vec3<i32>, plane: i32) -> u32 {
    let joins = scene.size.xyz * i32(WRAPS) > vec3(1);
    let before = select(cell - 1, select(vec3(-1), scene.size.xyz - 1, joins), cell == vec3(0));
    let after = select(cell + 1, select(vec3(-1), vec3(0), joins), cell + 1 == scene.size.xyz);
    let xs = vec3(before.x, cell.x, after.x);
    let ys = vec3(before.y, cell.y, after.y);
    var block = layer_bits(ys, cell.z, xs, plane) << 9u;
    if !FLAT {
        block |= layer_bits(ys, before.z, xs, plane) | layer_bits(ys, after.z, xs, plane) << 18u;
    }
    return block;
}

// For each axis, whether a cell lies within the span of the corner that is cut away.
fn along_corner(cell: vec3<i32>) -> vec3<bool> {
    return cell == clamp(cell, scene.corner_first.xyz, scene.corner_last.xyz);
}

// How much light reaches a point on a face, given the cubes that stand in front of it.
fn openness(block: u32, cell: vec3<i32>, normal: vec3<f32>, within: vec3<f32>) -> f32 {
    let lowest = vec3(0x1249249u, 0x01c0e07u, 0x00001ffu);
    let hidden = select(vec3(0u), lowest, cell == scene.first.xyz)
        | select(vec3(0u), lowest << vec3(2u, 6u, 18u), cell == scene.last.xyz);
    var shown = block & ~(hidden.x | hidden.y | hidden.z);
    if CORNER {
        let cut = select(vec3(0u), lowest, along_corner(cell - 1))
            | select(vec3(0u), lowest << vec3(1u, 3u, 9u), along_corner(cell))
            | select(vec3(0u), lowest << vec3(2u, 6u, 18u), along_corner(cell + 1));
        shown &= ~(cut.x & cut.y & cut.z);
    }
    let strides = vec3(1.0, 3.0, 9.0);
    let u = abs(normal).zxy;
    let v = abs(normal).yzx;
    let from_middle = vec2(dot(within, u), dot(within, v)) * 2.0 - 1.0;
    let front = 13 + i32(dot(normal, strides));
    let steps = vec2<i32>(sign(from_middle) * vec2(dot(u, strides), dot(v, strides)));
    let sides = vec2(f32(bit(shown, front + steps.x)), f32(bit(shown, front + steps.y)));
    let corner = f32(bit(shown, front + steps.x + steps.y)) * (1.0 - max(sides.x, sides.y));
    let near = from_middle * from_middle;
    let shade = 1.0 - 0.6 * sides * near;
    return shade.x * shade.y * (1.0 - 0.6 * corner * near.x * near.y);
}

// The share of live cells under a pixel that covers several cells of a 2D world.
fn coverage(at: vec2<f32>, footprint: f32) -> f32 {
    let low = clamp(vec2<i32>(round(at - footprint / 2.0)), vec2(0), scene.size.xy - 1);
    let span = clamp(vec2<i32>(round(at + footprint / 2.0)) - low, vec2(1), min(vec2(31), scene.size.xy - low));
    var count = 0u;
    for (var row = 0; row < span.y; row++) {
        let first = live[word_of(vec3(low.x, low.y + row, 0))];
        let second = live[word_of(vec3(low.x + span.x - 1, low.y + row, 0))];
        let shift = u32(low.x & 31);
        count += countOneBits((first >> shift | (second << 1u) << (31u - shift)) & ((1u << u32(span.x)) - 1u));
    }
    return f32(count) / f32(span.x * span.y);
}

struct Hit {
    cell: vec3<i32>,
    // 1 on the axis of the face that was hit.
    axis: vec3<f32>,
    // A scalar straight after a vec3 would pack it, which the translation for Metal mishandles.
    @align(16) distance: f32,
    found: bool,
    // The cube's side: 1 for a live cell, less for a faint one.
    side: f32,
    // Below 0 unless the cell is faint.
    age: f32,
}

fn axis_of(values: vec3<f32>, wanted: f32) -> vec3<f32> {
    let x = f32(values.x == wanted);
    let y = f32(values.y == wanted) * (1.0 - x);
    return vec3(x, y, 1.0 - x - y);
}

fn highest(values: vec3<f32>) -> f32 {
    return max(values.x, max(values.y, values.z));
}

// Enough to cross the largest cube from corner to corner. A longer march could trip a GPU's watchdog.
const MOST_STEPS = 3 * 2048;

// Goes cell by cell until something is hit or the ray leaves the box.
fn march(start: vec3<f32>, ray: vec3<f32>, entry: vec3<f32>, low: vec3<i32>, high: vec3<i32>) -> Hit {
    let slowness = 1.0 / ray;
    let forward = ray > vec3(0.0);
    let onward = select(vec3(-1), vec3(1), forward);
    let outside = select(low - 1, high + 1, forward);
    var cell = clamp(vec3<i32>(floor(start)), low, high);
    var crossed = entry > vec3(0.0);
    var found = false;
    var side = 1.0;
    var age = 0.0;
    for (var steps = 0; steps < MOST_STEPS; steps++) {
        var corner = cell;
        var stride = 1;
        if BRICKS && brick_is_empty(cell) {
            corner = cell & vec3(-8);
            stride = 8;
        }
        let index = word_of(cell);
        let is_alive = stride == 1 && bit(live[index], cell.x) != 0u;
        var small = f32(is_alive);
        age = -1.0;
        if FAINT_CELLS && stride == 1 && bit(faint[index], cell.x) != 0u {
            age = age_of(cell);
            small = faint_side(age);
        }
        if GROWING && stride == 1 {
            let before = select(f32(bit(live[plane_words() + index], cell.x)), faint_side(age - 1.0), age > 1.0);
            small = mix(before, small, scene.growth);
        }
        if CORNER && all(along_corner(cell)) {
            small = 0.0;
        }
        if small >= 1.0 {
            found = true;
            break;
        }
        if (FAINT_CELLS || GROWING) && small > 0.0 {
            let middle = (vec3<f32>(cell) + 0.5 - start) * slowness;
            let enters = middle - abs(slowness) * small / 2.0;
            if highest(enters) < -highest(-middle - abs(slowness) * small / 2.0) {
                found = true;
                side = small;
                crossed = axis_of(enters, highest(enters)) > vec3(0.0);
                break;
            }
        }
        let exits = (vec3<f32>(select(corner, corner + stride, forward)) - start) * slowness;
        let x = exits.x <= min(exits.y, exits.z);
        let y = !x && exits.y <= exits.z;
        crossed = vec3(x, y, !(x || y));
        if BRICKS {
            let beside = clamp(vec3<i32>(floor(start - ray * highest(-exits))), corner, corner + stride - 1);
            let ahead = select(min(beside, cell), max(beside, cell), forward);
            cell = select(ahead, select(corner - 1, corner + stride, forward), crossed);
        } else {
            cell += select(vec3(0), onward, crossed);
        }
        if any((cell - outside) * onward >= vec3(0)) {
            break;
        }
    }
    let axis = vec3<f32>(crossed);
    let face = vec3<f32>(cell) + 0.5 - vec3<f32>(onward) * side / 2.0;
    return Hit(cell, axis, max(dot((face - start) * slowness, axis), 0.0), found, side, age);
}

struct Traced {
    hit: Hit,
    start: vec3<f32>,
    ray: vec3<f32>,
    at: vec3<f32>,
    world: vec3<f32>,
    clip: vec4<f32>,
}

fn trace(box: Box) -> Traced {
    let orthographic = lens.orthographic != 0u;
    let eye = (scene.cell_from_world * lens.eye).xyz;
    let ahead = (scene.cell_from_world * -lens.back).xyz;
    let toward = normalize(select(box.exit - eye, ahead, orthographic));
    let ray = select(toward, vec3(1e-7), abs(toward) < vec3(1e-7));
    // Measuring back from the exit keeps the numbers small. The camera may be inside the box.
    let enters = (select(box.high, box.low, ray > vec3(0.0)) - box.exit) / ray;
    let back = max(highest(enters), select(-length(box.exit - eye), -1e9, orthographic));
    let start = box.exit + ray * back;
    let hit = march(start, ray, axis_of(enters, highest(enters)), vec3<i32>(box.low), vec3<i32>(box.high) - 1);
    let at = start + ray * hit.distance;
    let world = scene.world_from_cell * vec4(at, 1.0);
    return Traced(hit, start, ray, at, world.xyz, lens.clip_from_world * world);
}

// The cells as the sun sees them.
@fragment
fn shadow(box: Box) -> @builtin(frag_depth) f32 {
    let traced = trace(box);
    return select(0.0, traced.clip.z, traced.hit.found);
}

struct Pixel {
    @location(0) colour: vec4<f32>,
    @builtin(frag_depth) depth: f32,
}

// A cube that shrinks away keeps the colour that it died with.
fn has_gone(cell: vec3<i32>) -> bool {
    return GROWING && bit(live[word_of(cell)], cell.x) == 0u;
}

fn shade_of(hit: Hit, block: u32) -> u32 {
    if !SHADE_PLANES {
        return countOneBits(block & scene.neighbourhood);
    }
    var shade = 0u;
    if hit.found {
        let first = word_of(hit.cell) + select(0, 4 * plane_words(), has_gone(hit.cell));
        for (var index = 0; index < 4; index++) {
            shade |= bit(shades[first + index * plane_words()], hit.cell.x) << u32(index);
        }
    }
    return shade;
}

// A colour, and its glow.
fn colour_of(hit: Hit, block: u32) -> vec4<f32> {
    let is_faint = FAINT_CELLS && hit.age >= 0.0;
    let cooled = (hit.age - 1.0) / max(scene.oldest - 2.0, 1.0);
    if is_faint && (COLOURING < 2u || hit.age == 0.0) {
        let stage = cooled * 7.0;
        let dying = mix(scene.dying[i32(stage) & 7], scene.dying[min(i32(stage) + 1, 7) & 7], fract(stage));
        return select(dying, scene.born, hit.age == 0.0);
    }
    if COLOURING == 0u {
        return scene.palette[shade_of(hit, block)];
    }
    let along = saturate(along_map(hit.cell)) * 25.999;
    let colour = mix(scene.palette[i32(along)], scene.palette[i32(along) + 1], fract(along));
    return colour * select(1.0, 0.8 - 0.45 * cooled, is_faint);
}

@fragment
fn fragment(box: Box) -> Pixel {
    let traced = trace(box);
    let hit = traced.hit;
    let depth = clamp(traced.clip.z / traced.clip.w, 0.0, 0.999);
    // The cells that one pixel spans.
    let footprint = traced.clip.w * length(scene.cell_from_world[0].xyz) * lens.pixel;
    if FLAT && footprint > 1.0 {
        let share = coverage(traced.start.xy, footprint);
        if share == 0.0 {
            discard;
        }
        let colour = select(colour_of(hit, 0u).rgb, scene.average.rgb, COLOURING == 0u);
        return Pixel(mix(scene.board, vec4(colour, 1.0), pow(share, 0.7)), depth);
    }
    if !hit.found {
        discard;
    }

    let normal = -sign(traced.ray) * hit.axis;
    let facing = normalize((scene.world_from_cell * vec4(normal, 0.0)).xyz);
    // Software renderers run on after a discard, so a miss must not pay for its neighbours.
    var block = 0u;
    var sun_share = 1.0;
    var sky_share = 1.0;
    if hit.found {
        if CREVICES || !SHADE_PLANES {
            block = block_around(hit.cell, select(0, plane_words(), has_gone(hit.cell)));
        }
        if !FLAT {
            let outside = traced.at + normal * 0.6 * scene.sky_cells;
            sky_share = textureSampleLevel(sky, sky_sampler, outside * scene.sky_scale.xyz + scene.sky_offset.xyz, 0.0).r;
            sun_share = sunshine(traced.world, facing);
        }
    }

    // Detail that a pixel cannot resolve fades to its average, or it would shimmer.
    let within = (traced.at - vec3<f32>(hit.cell) - 0.5) / hit.side + 0.5;
    let rim = 0.5 - highest(abs(within - 0.5) * (1.0 - hit.axis));
    let edge = 1.0 - smoothstep(0.03 - footprint * 0.4, 0.03 + footprint * 0.8, rim * hit.side);
    let ruling = 1.0 - select(0.3, 0.6, FLAT) * edge * (1.0 - smoothstep(0.12, 0.45, footprint));
    let corners = mix(1.0, openness(block, hit.cell, normal, within), 1.0 - smoothstep(0.25, 0.7, footprint));
    let blur = smoothstep(0.5, 1.8, footprint) * f32(!FLAT && any(box.high - box.low > vec3(1.0)));
    let colour = mix(colour_of(hit, block), scene.average, 0.7 * blur * f32(COLOURING == 0u && hit.age < 0.0));
    var light = daylight(normalize(mix(facing, normalize(sun.toward.xyz + lens.back.xyz), 0.6 * blur)), sun_share, sky_share * corners);
    if FLAT {
        light = vec3(0.45 + 0.55 * max(dot(facing, lens.back.xyz), 0.0));
    }
    light = mix(light, vec3(1.1), colour.a);
    return Pixel(vec4(colour.rgb * light * ruling, 1.0), depth);
}
