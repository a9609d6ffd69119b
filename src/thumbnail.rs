//! Small pictures of a world, drawn with no graphics device.

use image::RgbImage;
use voxlife::life::{ALIVE, CellIndex, EMPTY, Palette, Shading, Universe};

pub const BACKDROP: [u8; 3] = crate::look::Background::Night.colour();
/// A larger world is drawn from every second cell, every third, and so on.
const MOST_CELLS_A_SIDE: u32 = 256;
/// Where one step along x, y and z leads in the picture, at a scale of 1.
const STEPS: [[i32; 2]; 3] = [[3, 1], [0, 3], [2, -1]];
/// The faces that show: the axis, the side of it, and how much light it gets.
const FACES: [(usize, i32, f32); 3] = [(0, 1, 0.5), (1, 0, 1.15), (2, 0, 0.8)];

#[derive(Clone)]
pub struct Thumbnail {
    pub size: [usize; 2],
    pub pixels: Vec<[u8; 3]>,
}

fn projected(point: [i32; 3], scale: i32) -> [i32; 2] {
    [0, 1].map(|side| (0..3).map(|axis| point[axis] * STEPS[axis][side]).sum::<i32>() * scale)
}

/// The pixels of one face of the cube at the origin.
fn face_pixels(axis: usize, side: i32, scale: i32) -> Vec<[i32; 2]> {
    let [u, v] = [1, 2].map(|next| STEPS[(axis + next) % 3].map(|step| (step * scale) as f32));
    let corner = STEPS[axis].map(|step| step * side * scale);
    let area = u[0] * v[1] - u[1] * v[0];
    let covers = |pixel: &[i32; 2]| {
        // The nudge keeps a pixel's middle off the edges that two faces share.
        let x = (pixel[0] - corner[0]) as f32 + 0.501;
        let y = (pixel[1] - corner[1]) as f32 + 0.51;
        [x * v[1] - y * v[0], y * u[0] - x * u[1]]
            .iter()
            .all(|part| (0.0..1.0).contains(&(part / area)))
    };
    (0..5 * scale).flat_map(|x| (-scale..4 * scale).map(move |y| [x, y])).filter(covers).collect()
}

impl Thumbnail {
    /// A cube is about 5 pixels wide at a scale of 1, and a 2D cell is 2.
    pub fn of(world: &Universe, palette: Palette, scale: u32) -> Self {
        let rule = world.rule();
        let (live, shading) = (palette.of_shades(world), Shading::of(world));
        let dying: Vec<_> =
            (0..rule.states()).map(|state| palette.of_dying(rule, state as u8)).collect();
        let colour = |cell: CellIndex, state: u8| match state {
            ALIVE => live[usize::from(shading.shade(cell))],
            _ => dying[usize::from(state)],
        };
        let longest = world.size().sides().into_iter().fold(1, u32::max);
        if world.is_flat() {
            Self::flat(world, colour, longest.div_ceil(4 * MOST_CELLS_A_SIDE), 2 * scale)
        } else {
            Self::deep(world, colour, longest.div_ceil(MOST_CELLS_A_SIDE), scale as i32)
        }
    }

    fn flat(
        world: &Universe,
        colour: impl Fn(CellIndex, u8) -> [u8; 3],
        every: u32,
        scale: u32,
    ) -> Self {
        let [width, height, _] = world.size().sides().map(|side| side.div_ceil(every) * scale);
        let pixel = |index: u32| {
            let cell = [index % width, index / width, 0].map(|at| at / scale * every);
            Some(world.grid().get(cell))
                .filter(|&state| state != EMPTY)
                .map_or(BACKDROP, |state| colour(cell, state))
        };
        Self {
            size: [width as usize, height as usize],
            pixels: (0..width * height).map(pixel).collect(),
        }
    }

    fn deep(
        world: &Universe,
        colour: impl Fn(CellIndex, u8) -> [u8; 3],
        every: u32,
        scale: i32,
    ) -> Self {
        let [w, h, d] = world.size().sides().map(|side| side.div_ceil(every) as i32);
        let size = [3 * w + 2 * d, w + 3 * h + d].map(|side| (side * scale) as usize);
        let sprites = FACES.map(|(axis, side, _)| face_pixels(axis, side, scale));
        let mut pixels = vec![BACKDROP; size[0] * size[1]];
        let mut depths = vec![f32::INFINITY; pixels.len()];
        let cells = world.grid().cells().filter(|(cell, _)| cell.iter().all(|at| at % every == 0));
        for (cell, state) in cells {
            let is_bare = |&(axis, side, _): &(usize, i32, f32)| {
                let mut next = cell;
                next[axis] = next[axis].wrapping_add_signed((2 * side - 1) * every as i32);
                world.grid().get(next) == EMPTY
            };
            let at = cell.map(|at| (at / every) as i32);
            let [left, top] = projected(at, scale);
            let depth = (6 * (w - at[0]) + 5 * at[1] + 9 * at[2]) as f32 / 12.0;
            let mut paint = None;
            for (face, sprite) in FACES.iter().zip(&sprites).filter(|(face, _)| is_bare(face)) {
                let light = if state == ALIVE { face.2 } else { 0.35 + 0.65 * face.2 };
                let lit = paint
                    .get_or_insert_with(|| colour(cell, state))
                    .map(|part| (f32::from(part) * light) as u8);
                for [x, y] in sprite {
                    let index = (top + y + d * scale) as usize * size[0] + (left + x) as usize;
                    if depths.get(index).is_some_and(|nearest| depth < *nearest) {
                        depths[index] = depth;
                        pixels[index] = lit;
                    }
                }
            }
        }
        let farthest = (6 * w + 5 * h + 9 * d) as f32 / 12.0;
        let mut thumbnail = Self { size, pixels };
        thumbnail.darken_hollows(&depths, farthest, scale as isize);
        thumbnail
    }

    /// Dims what lies far away, and what lies behind its surroundings in the picture.
    fn darken_hollows(&mut self, depths: &[f32], farthest: f32, scale: isize) {
        let width = self.size[0] as isize;
        let around = [[5, 2], [-2, 5], [11, -9], [9, 11]].map(|[x, y]| (y * width + x) * scale);
        for (index, pixel) in
            self.pixels.iter_mut().enumerate().filter(|(index, _)| depths[*index].is_finite())
        {
            let rise = |step: isize| {
                depths
                    .get(index.wrapping_add_signed(step))
                    .map_or(0.0, |other| (depths[index] - other).clamp(-8.0, 8.0))
            };
            let hollow: f32 = around.iter().map(|&step| (rise(step) + rise(-step)).max(0.0)).sum();
            let light = (1.2 - 0.7 * depths[index] / farthest) / (1.0 + 0.035 * hollow);
            *pixel = pixel.map(|part| (f32::from(part) * light) as u8);
        }
    }

    pub fn into_image(self) -> Option<RgbImage> {
        RgbImage::from_raw(self.size[0] as u32, self.size[1] as u32, self.pixels.into_flattened())
    }

    /// The picture at half its size.
    pub fn halved(&self) -> Self {
        let size = self.size.map(|side| side / 2);
        let pixel = |index: usize| {
            let first = index / size[0] * 2 * self.size[0] + index % size[0] * 2;
            let four = [0, 1, self.size[0], self.size[0] + 1].map(|step| self.pixels[first + step]);
            [0, 1, 2].map(|part| {
                (four.iter().map(|pixel| u16::from(pixel[part])).sum::<u16>() / 4) as u8
            })
        };
        Self { size, pixels: (0..size[0] * size[1]).map(pixel).collect() }
    }
}
