//! The cells, ray-marched straight from their bits by `cells.wgsl`.

use std::sync::{Arc, Weak};

use wgpu::{util::DeviceExt, *};

use super::{
    cubes::{cube_corners, cube_indices},
    gpu::{Gpu, GpuMesh, Pass, texture},
    list::{CellsToDraw, Sky},
    program::{Overrides, Program},
};
use crate::window::state::Volume;

/// What the graphics device holds of the cells.
pub struct CellsOnDevice {
    made_from: (Weak<Volume>, Weak<Sky>),
    planes: [Buffer; 5],
    boxes: GpuMesh,
    sky: TextureView,
}

impl CellsOnDevice {
    /// Uploads the cells, unless they are the ones that are there.
    pub fn of(
        gpu: &Gpu,
        CellsToDraw { volume, sky, .. }: &CellsToDraw,
        earlier: Option<Self>,
    ) -> Self {
        let made_from = (Arc::downgrade(volume), Arc::downgrade(sky));
        let mut spare = match earlier {
            Some(same)
                if same.made_from.0.ptr_eq(&made_from.0)
                    && same.made_from.1.ptr_eq(&made_from.1) =>
            {
                return same;
            }
            earlier => earlier.into_iter().flat_map(|earlier| earlier.planes),
        };
        let Volume { live, before, faint, bricks, lifetimes, shades, shades_before, .. } =
            &**volume;
        let parts: [&[&[u64]]; 5] =
            [&[live, before], &[faint], &[bricks], &[lifetimes], &[shades, shades_before]];
        let planes = parts.map(|parts| gpu.store(spare.next(), parts));
        // Each corner carries both ends of its box.
        let corners = volume.boxes.iter().flat_map(|&[low, high]| {
            cube_corners().map(|corner| [corner, low.as_vec3(), high.as_vec3()])
        });
        let boxes = gpu.mesh(&corners.collect::<Vec<_>>(), &cube_indices(volume.boxes.len()));
        let size = Extent3d {
            width: sky.sides.x,
            height: sky.sides.y,
            depth_or_array_layers: sky.sides.z,
        };
        let form = texture(size, TextureFormat::R8Unorm, TextureUsages::TEXTURE_BINDING);
        let sky =
            gpu.device.create_texture_with_data(&gpu.queue, &form, Default::default(), &sky.shares);
        Self { made_from, planes, boxes, sky: sky.create_view(&Default::default()) }
    }

    /// `common` are the bindings of `lens.wgsl`.
    pub fn draw(
        &self,
        gpu: &mut Gpu,
        pass: &mut Pass,
        program: fn(Overrides) -> Program,
        common: &[BindingResource],
        cells: &CellsToDraw,
        is_coarse: bool,
    ) {
        let overrides = Overrides {
            faint_cells: !cells.volume.faint.is_empty(),
            crevices: !is_coarse,
            bricks: !cells.volume.bricks.is_empty(),
            flat: cells.volume.sides.z == 1,
            wraps: cells.wraps,
            growing: cells.style.growth < 1.0,
            shade_planes: !cells.volume.shades.is_empty(),
            corner: cells.style.corner[0].w == 1,
            colouring: cells.colouring as u32,
        };
        let style = gpu.uniform(&cells.style);
        let smoothly = gpu.smoothly.clone();
        let mut bound = common.to_vec();
        bound.extend([&style].into_iter().chain(&self.planes).map(Buffer::as_entire_binding));
        bound
            .extend([BindingResource::TextureView(&self.sky), BindingResource::Sampler(&smoothly)]);
        gpu.draw(pass, program(overrides), &self.boxes, &bound);
    }
}
