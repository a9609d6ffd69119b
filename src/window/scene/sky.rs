//! How much of the sky each place in the grid sees.
//!
//! The cells are gathered into blocks, and light is swept through them a layer at a time, from
//! eighteen directions. It spreads a little at each layer, so shade is soft at every scale.
//!
//! ```text
//!   light ─►  ████████      layer z − 1: what came in, less what its blocks stop
//!              ╲╲╲╲╲╲╲╲     shifted along the direction, and blurred
//!               ████▓▒░     layer z
//! ```

use bevy::math::{IVec2, IVec3, UVec3, Vec3};

use crate::window::{
    draw::Sky,
    state::{Uncut, Volume},
};

/// Open blocks around the grid, as wide as the longest shift.
pub const RIM: u32 = 2;
/// The shifts in x and y for each layer. Each is swept from the front and from the back.
const SHIFTS: [[i32; 2]; 9] =
    [[0, 0], [1, 1], [1, -1], [-1, 1], [-1, -1], [2, 0], [-2, 0], [0, 2], [0, -2]];
/// An open wall sees about half the sky, and should look fully lit.
const EXPOSURE: f32 = 1.6;

/// The side of a block in cells, a power of two, for a sky of at most this many blocks.
pub fn block_side(sides: UVec3, most_blocks: u64) -> u32 {
    let blocks = |side: u32| ((sides + side - 1) / side).as_u64vec3().element_product();
    let fits = |side: &u32| blocks(*side) <= most_blocks && sides.max_element() / side <= 1024;
    (0..=6).map(|power| 1 << power).find(fits).unwrap_or(64)
}

/// For each block, the share of the light that passes it, out of 255. Cut-away cells stop none.
fn clearness(volume: &Volume, shown: Uncut, side: u32, sides: UVec3) -> Vec<u8> {
    let [width, height, _] = sides.to_array().map(|side| side as usize);
    let mut counts = vec![0_u8; sides.element_product() as usize];
    // In a large block, a few rows tell enough.
    let every = (side as usize / 2).max(1);
    let row_words = volume.row_words();
    let block = u64::MAX >> (64 - side);
    let masks_of = |[first, last]: [IVec3; 2]| -> Vec<u64> {
        let mask = |word: i32| {
            let below = |x: i32| 1_u128 << (x - word * 64).clamp(0, 64);
            (below(last.x + 1) - below(first.x)) as u64
        };
        (0..row_words as i32).map(mask).collect()
    };
    let [first, last] = shown.ends;
    let whole_row = masks_of(shown.ends);
    let corner = shown.corner.unwrap_or([IVec3::ZERO, IVec3::NEG_ONE]);
    let cut_row: Vec<u64> =
        whole_row.iter().zip(masks_of(corner)).map(|(all, cut)| all & !cut).collect();
    let place = |cell: usize| cell / side as usize + RIM as usize;
    for z in (first.z as usize..=last.z as usize).filter(|z| z % every == 0) {
        for y in (first.y as usize..=last.y as usize).filter(|y| y % every == 0) {
            let is_cut =
                !shown.holds(IVec3::new(corner[0].x, y as i32, z as i32)) && shown.corner.is_some();
            let masks = if is_cut { &cut_row } else { &whole_row };
            let from = (z * volume.sides.y as usize + y) * row_words;
            let row = &mut counts[(place(z) * height + place(y)) * width..][RIM as usize..width];
            for (index, blocks) in row.chunks_mut(64 / side as usize).enumerate().take(row_words) {
                let faint = volume.faint.get(from + index).copied().unwrap_or(0);
                let word = (volume.live[from + index] | faint) & masks[index];
                for (count, shift) in
                    blocks.iter_mut().zip((0..64).step_by(side as usize)).filter(|_| word != 0)
                {
                    *count = count.saturating_add((word >> shift & block).count_ones() as u8);
                }
            }
        }
    }
    let counted = (side * side.min(2).pow(2)) as f32;
    let passes: [u8; 256] = std::array::from_fn(|count| {
        (255.0 * (1.0 - count as f32 / counted).max(0.0).powi(side.min(3) as i32)) as u8
    });
    for count in &mut counts {
        *count = passes[usize::from(*count)];
    }
    counts
}

/// Each value becomes a blend of itself and those `reach` before and after it.
fn blur(from: &[u8], to: &mut [u8], reach: usize) {
    let average = |a: u8, b: u8| ((u16::from(a) + u16::from(b) + 1) >> 1) as u8;
    let threes = from.iter().zip(&from[reach..]).zip(&from[2 * reach..]);
    for (blurred, ((&before, &here), &after)) in to[reach..].iter_mut().zip(threes) {
        *blurred = average(here, average(before, after));
    }
}

/// `up` is the direction, in the grid's own space, from which most light comes.
pub fn sky_of(volume: &Volume, shown: Uncut, side: u32, up: Vec3) -> Sky {
    let sides = (volume.sides + side - 1) / side + 2 * RIM;
    let clearness = clearness(volume, shown, side, sides);
    let width = sides.x as usize;
    let layer = width * sides.y as usize;
    let mut sums = vec![0_u16; clearness.len()];
    let mut weights = 0;
    for (shift, forward) in SHIFTS.into_iter().flat_map(|shift| [(shift, true), (shift, false)]) {
        let travel = IVec2::from(shift).extend(if forward { 1 } else { -1 }).as_vec3().normalize();
        let weight = (8.0 - 5.0 * travel.dot(up)) as u16;
        weights += weight;
        // A margin lets each shift and blur run over whole layers.
        let margin = 3 * width;
        let source = margin.wrapping_add_signed(-(shift[1] * width as i32 + shift[0]) as isize);
        let mut passed = vec![255_u8; layer + 2 * margin];
        let mut across = passed.clone();
        let mut spread = passed.clone();
        for step in 0..sides.z as usize {
            let z = if forward { step } else { sides.z as usize - 1 - step };
            let light = &mut spread[source..source + layer];
            // What a shift carries past the end of a row must not come in at the next.
            for row in light.chunks_mut(width) {
                row[..RIM as usize].fill(255);
                row[width - RIM as usize..].fill(255);
            }
            for (sum, &light) in sums[z * layer..].iter_mut().zip(light.iter()) {
                *sum += u16::from(light) * weight;
            }
            let blocks = light.iter().zip(&clearness[z * layer..]);
            for (passed, (&light, &clear)) in passed[margin..].iter_mut().zip(blocks) {
                *passed = ((u16::from(light) * (u16::from(clear) + 1)) >> 8) as u8;
            }
            blur(&passed, &mut across, 1);
            blur(&across, &mut spread, width);
        }
    }
    let gain = EXPOSURE / f32::from(weights);
    Sky { sides, shares: sums.into_iter().map(|sum| (f32::from(sum) * gain) as u8).collect() }
}

#[test]
fn a_cave_is_dark_until_it_is_cut_open_at_any_scale() {
    use crate::window::state::packing::PackedSnapshot;
    for side in [16_u32, 200] {
        let mut game = crate::game::tests::game(&format!("size={side} spawn=100"));
        let hollow = side * 3 / 8..side * 5 / 8;
        let rows = hollow.clone().flat_map(|z| hollow.clone().map(move |y| [y, z]));
        let cells = rows
            .flat_map(|[y, z]| hollow.clone().map(move |x| [x, y, z].map(i128::from)))
            .collect();
        let volume = PackedSnapshot::packer()(
            game.after([crate::game::EditAction::Paint { cells, alive: false }]),
        )
        .volume;
        let block = block_side(volume.sides, 1 << 18);
        let in_the_middle = |first_z: u32| {
            let ends = [IVec3::new(0, 0, first_z as i32), IVec3::splat(side as i32 - 1)];
            let shown = Uncut { ends, corner: None };
            let sky = sky_of(&volume, shown, block, Vec3::NEG_Y);
            let at = side / 2 / block + RIM;
            sky.shares[((at * sky.sides.y + at) * sky.sides.x + at) as usize]
        };
        assert!(in_the_middle(0) < 10 && in_the_middle(side / 2) > 160, "{side}");
    }
}
