//! Watertight binary STL, built one layer of cells at a time.

mod layer;
mod pieces;
mod surface;

use std::io::{Seek, SeekFrom, Write};

use super::{Solid, generations::Generations};
use crate::formats::WriteError;
use layer::{Layer, layer};
use pieces::Pieces;
use surface::Surface;

/// How far each cube grows on every side, as a share of the smallest step.
const OVERLAP: f64 = 0.05;
/// The cells by which a base plate sticks out.
const RIM: i32 = 2;
const LARGEST_PLATE: i64 = 1 << 24;

fn plate_under(layer: &Layer) -> Result<Layer, WriteError> {
    let [ys, xs] = [0, 1].map(|axis| {
        let along = layer.iter().map(|cell| cell[axis]);
        along.clone().min().unwrap_or(0) - RIM..along.max().unwrap_or(0) + RIM + 1
    });
    if ys.len() as i64 * xs.len() as i64 > LARGEST_PLATE {
        return WriteError::refuse("the limit for a base plate is 4096² cells");
    }
    Ok(ys.flat_map(|y| xs.clone().map(move |x| [y, x])).collect())
}

/// Writes triangles, and keeps what the report needs.
struct TriangleWriter<W> {
    out: W,
    count: u32,
    min: [f32; 3],
    max: [f32; 3],
}

impl<W: Write> TriangleWriter<W> {
    fn write(&mut self, corners: [[f32; 3]; 3], normal: [f32; 3]) -> Result<(), WriteError> {
        let Some(count) = self.count.checked_add(1) else {
            return WriteError::refuse("the limit for one .stl is 4,294,967,295 triangles");
        };
        self.count = count;
        let mut record = [0; 50];
        for (bytes, value) in
            record.as_chunks_mut().0.iter_mut().zip(normal.iter().chain(corners.as_flattened()))
        {
            *bytes = value.to_le_bytes();
        }
        for (axis, value) in corners.into_iter().flat_map(|corner| corner.into_iter().enumerate()) {
            self.min[axis] = self.min[axis].min(value);
            self.max[axis] = self.max[axis].max(value);
        }
        Ok(self.out.write_all(&record)?)
    }
}

pub(super) fn write(
    run: &mut Generations,
    out: &mut (impl Write + Seek),
) -> Result<Solid, WriteError> {
    let pitch = run.export.pitch;
    let height = run.layer_height();
    let mut base = run.export.base;
    let overlap = OVERLAP * pitch.min(height).min(base.unwrap_or(pitch));
    let [across, away, levels] = run.size.upright_sides();
    let reach =
        (f64::from(across.max(away)) * pitch).max(f64::from(levels) * run.count as f64 * height);
    if reach / overlap > f64::from(1 << 22) {
        return WriteError::refuse(
            "the solid is too large beside its smallest step for STL's 32-bit numbers",
        );
    }
    write!(out, "{:80}\0\0\0\0", "voxlife, in millimetres")?;
    let mut triangles = TriangleWriter { out, count: 0, min: [f32::MAX; 3], max: [f32::MIN; 3] };
    let mut surface = Surface::new(pitch, overlap);
    let mut pieces = Pieces::default();
    let mut add = |cells: Layer, floor: f64| {
        pieces.add(&cells);
        surface.add(cells, floor, &mut |corners, normal| triangles.write(corners, normal))
    };
    let mut floor = -height / 2.0;
    while let Some((index, universe)) = run.next_generation()? {
        for level in 0..levels {
            let cells = layer(universe.grid(), level);
            if let Some(thickness) = base.take_if(|_| !cells.is_empty()) {
                add(plate_under(&cells)?, floor - thickness)?;
            }
            add(cells, floor)?;
            floor = ((index + u64::from(level)) as f64 + 0.5) * height;
        }
    }
    // Two empty layers close the top.
    add(Layer::new(), floor)?;
    add(Layer::new(), floor + height)?;

    if triangles.count == 0 {
        return WriteError::refuse("there are no live cells to make a solid of");
    }
    triangles.out.seek(SeekFrom::Start(80))?;
    triangles.out.write_all(&triangles.count.to_le_bytes())?;
    let size = [0, 1, 2].map(|axis| f64::from(triangles.max[axis] - triangles.min[axis]));
    Ok(Solid { size, pieces: pieces.count })
}
