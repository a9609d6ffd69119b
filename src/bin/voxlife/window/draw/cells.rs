//! The cells, ray-marched straight from their bits by `cells.wgsl`.

use std::sync::{Arc, Weak};

use wgpu::{Buffer, RenderPass};

use super::{
    cubes::{cube_corners, cube_indices},
    gpu::{Gpu, Mesh, Program},
    list::Cells,
};
use crate::window::packing::Volume;

/// What the graphics device holds of a volume.
pub struct CellsOnDevice {
    volume: Weak<Volume>,
    planes: [Buffer; 3],
    boxes: Mesh,
}

impl CellsOnDevice {
    /// Uploads a volume, unless it is the one that is there.
    pub fn of(gpu: &Gpu, volume: &Arc<Volume>, earlier: Option<Self>) -> Self {
        let mut spare = match earlier {
            Some(same) if same.volume.as_ptr() == Arc::as_ptr(volume) => return same,
            earlier => earlier.into_iter().flat_map(|earlier| earlier.planes),
        };
        let planes = [&volume.live, &volume.faint, &volume.bricks]
            .map(|words| gpu.store(spare.next(), words));
        // Each corner carries both ends of its box.
        let corners = volume.boxes.iter().flat_map(|&[low, high]| {
            cube_corners().map(|corner| [corner, low.as_vec3(), high.as_vec3()])
        });
        let boxes = gpu.mesh(&corners.collect::<Vec<_>>(), &cube_indices(volume.boxes.len()));
        Self { volume: Arc::downgrade(volume), planes, boxes }
    }

    pub fn draw(&self, gpu: &mut Gpu, pass: &mut RenderPass, lens: &Buffer, cells: &Cells) {
        let switches = vec![
            ("FAINT_CELLS", !cells.volume.faint.is_empty()),
            ("BRICKS", !cells.volume.bricks.is_empty()),
            ("FLAT", cells.volume.sides.z == 1),
            ("WRAPS", cells.wraps),
        ];
        let [live, faint, bricks] = &self.planes;
        let bound = [lens, &gpu.uniform(&cells.style), live, faint, bricks];
        gpu.draw(pass, Program::Cells(switches), &self.boxes, &bound);
    }
}
