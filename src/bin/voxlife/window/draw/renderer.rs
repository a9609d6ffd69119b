//! One pass over a draw list. It uploads only what is new.

use std::{collections::BTreeMap, sync::Arc};

use bevy::math::{Mat4, UVec4, Vec4};
use bytemuck::{Pod, Zeroable};
use wgpu::*;

use super::{
    cells::CellsOnDevice,
    cubes::cube_indices,
    flat_mesh::FlatMesh,
    gpu::{DEPTH_FORMAT, Gpu, Mesh, Program},
    list::{DebrisCorner, DrawList, Layer, linear},
};

const BACKDROP: [u8; 3] = [11, 14, 22];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct FlatStyle {
    placement: Mat4,
    lines: Vec4,
    on_screen: UVec4,
}

/// A mesh on the device, with what it was made from.
struct Uploaded<T>(Arc<T>, Mesh);

impl<T> Uploaded<T> {
    fn of(source: &Arc<T>, earlier: Option<Self>, upload: impl FnOnce() -> Mesh) -> Self {
        let same = earlier.filter(|earlier| Arc::ptr_eq(&earlier.0, source));
        same.unwrap_or_else(|| Self(source.clone(), upload()))
    }
}

pub struct Renderer {
    gpu: Gpu,
    depth: Option<TextureView>,
    cells: Option<CellsOnDevice>,
    debris: Option<Uploaded<Vec<DebrisCorner>>>,
    layers: BTreeMap<Layer, Uploaded<FlatMesh>>,
}

impl Renderer {
    pub fn new(device: Device, queue: Queue) -> Self {
        let gpu = Gpu::new(device, queue);
        Self { gpu, depth: None, cells: None, debris: None, layers: BTreeMap::new() }
    }

    fn depth_for(&mut self, size: Extent3d) -> TextureView {
        self.depth.take_if(|depth| depth.texture().size() != size);
        let new = || {
            let texture = self.gpu.device.create_texture(&TextureDescriptor {
                label: None,
                size,
                mip_level_count: 1,
                sample_count: 1,
                dimension: TextureDimension::D2,
                format: DEPTH_FORMAT,
                usage: TextureUsages::RENDER_ATTACHMENT,
                view_formats: &[],
            });
            texture.create_view(&TextureViewDescriptor::default())
        };
        self.depth.get_or_insert_with(new).clone()
    }

    /// The target has `COLOUR_FORMAT`.
    pub fn draw(&mut self, list: &DrawList, encoder: &mut CommandEncoder, target: &TextureView) {
        let [r, g, b, a] = linear(BACKDROP).to_array().map(f64::from);
        let depth = self.depth_for(target.texture().size());
        let mut pass = encoder.begin_render_pass(&RenderPassDescriptor {
            color_attachments: &[Some(RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: Operations {
                    load: LoadOp::Clear(Color { r, g, b, a }),
                    store: StoreOp::Store,
                },
            })],
            depth_stencil_attachment: Some(RenderPassDepthStencilAttachment {
                view: &depth,
                depth_ops: Some(Operations { load: LoadOp::Clear(0.0), store: StoreOp::Discard }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        let gpu = &mut self.gpu;
        let lens = gpu.uniform(&list.lens);
        if let Some(cells) = &list.cells {
            let on_device = CellsOnDevice::of(gpu, &cells.volume, self.cells.take());
            self.cells.insert(on_device).draw(gpu, &mut pass, &lens, cells);
        }
        self.debris = list.debris.as_ref().map(|debris| {
            let upload = || gpu.mesh(&debris.corners, &cube_indices(debris.corners.len() / 8));
            let uploaded = Uploaded::of(&debris.corners, self.debris.take(), upload);
            let flight = gpu.uniform(&debris.flight);
            gpu.draw(&mut pass, Program::Debris, &uploaded.1, &[&lens, &flight]);
            uploaded
        });
        for (&layer, placed) in &list.layers {
            let FlatMesh { corners, indices, is_lines } = &*placed.mesh;
            let earlier = self.layers.remove(&layer);
            let uploaded = Uploaded::of(&placed.mesh, earlier, || gpu.mesh(corners, indices));
            let style = gpu.uniform(&FlatStyle {
                placement: placed.placement,
                lines: placed.lines,
                on_screen: UVec4::splat((layer == Layer::Hud).into()),
            });
            gpu.draw(&mut pass, Program::Flat { lines: *is_lines }, &uploaded.1, &[&lens, &style]);
            self.layers.insert(layer, uploaded);
        }
    }
}
