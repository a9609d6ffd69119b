//! What every pass needs of the graphics device.

use std::collections::HashMap;

use bevy::math::Rect;
use bytemuck::Pod;
use wgpu::*;

use super::program::{Program, Target};

/// A render pass, with what it draws to.
pub struct Pass<'a> {
    pub commands: RenderPass<'a>,
    target: Target,
}

impl<'a> Pass<'a> {
    /// `colour` is cleared to the colour that comes with it, if one does. Depth always is.
    pub fn begin(
        encoder: &'a mut CommandEncoder,
        colour: Option<(&TextureView, TextureFormat, Option<Color>)>,
        depth: Option<&TextureView>,
    ) -> Self {
        let attachment = colour.map(|(view, _, clear)| {
            let ops = Operations {
                load: clear.map_or(LoadOp::Load, LoadOp::Clear),
                store: StoreOp::Store,
            };
            Some(RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })
        });
        let commands = encoder.begin_render_pass(&RenderPassDescriptor {
            color_attachments: attachment.as_slice(),
            depth_stencil_attachment: depth.map(|view| RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(Operations { load: LoadOp::Clear(0.0), store: StoreOp::Store }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        let target =
            Target { colour: colour.map(|(_, format, _)| format), has_depth: depth.is_some() };
        Self { commands, target }
    }

    /// Keeps drawing within a part of a target of this size. Says whether that holds any pixel.
    pub fn confine(&mut self, part: Rect, size: Extent3d) -> bool {
        let part =
            part.intersect(Rect::new(0.0, 0.0, size.width as f32, size.height as f32)).as_urect();
        if !part.is_empty() {
            self.commands.set_scissor_rect(part.min.x, part.min.y, part.width(), part.height());
        }
        !part.is_empty()
    }
}

/// Vertices and indices on the device.
pub struct GpuMesh {
    vertices: Buffer,
    indices: Buffer,
    count: u32,
}

pub struct Gpu {
    pub device: Device,
    pub queue: Queue,
    pub smoothly: Sampler,
    /// For shadow maps.
    pub comparing: Sampler,
    pipelines: HashMap<(Program, Target), RenderPipeline>,
}

impl Gpu {
    pub fn new(device: Device, queue: Queue) -> Self {
        let [smoothly, comparing] = [None, Some(CompareFunction::GreaterEqual)].map(|compare| {
            device.create_sampler(&SamplerDescriptor {
                mag_filter: FilterMode::Linear,
                min_filter: FilterMode::Linear,
                compare,
                ..Default::default()
            })
        });
        Self { device, queue, smoothly, comparing, pipelines: HashMap::new() }
    }

    /// A buffer that is mapped when it is made would panic on a lost device.
    fn buffer(&self, usage: BufferUsages, contents: &[u8]) -> Buffer {
        let buffer = self.device.create_buffer(&BufferDescriptor {
            label: None,
            size: contents.len() as u64,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        self.queue.write_buffer(&buffer, 0, contents);
        buffer
    }

    pub fn uniform(&self, value: &impl Pod) -> Buffer {
        self.buffer(BufferUsages::UNIFORM, bytemuck::bytes_of(value))
    }

    pub fn storage(&self, values: &[impl Pod]) -> Buffer {
        self.buffer(BufferUsages::STORAGE, bytemuck::cast_slice(values))
    }

    pub fn mesh(&self, vertices: &[impl Pod], indices: &[u32]) -> GpuMesh {
        GpuMesh {
            vertices: self.buffer(BufferUsages::VERTEX, bytemuck::cast_slice(vertices)),
            indices: self.buffer(BufferUsages::INDEX, bytemuck::cast_slice(indices)),
            count: indices.len() as u32,
        }
    }

    /// Fills a storage buffer, or a new one if that is far from the right size.
    pub fn store(&self, buffer: Option<Buffer>, parts: &[&[u64]]) -> Buffer {
        let size = parts.iter().map(|part| part.len() as u64).sum::<u64>().max(1) * 8;
        let fitting = buffer.filter(|buffer| (size..=size * 4).contains(&buffer.size()));
        let buffer = fitting.unwrap_or_else(|| {
            self.device.create_buffer(&BufferDescriptor {
                label: None,
                size,
                usage: BufferUsages::STORAGE | BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        let mut offset = 0;
        for part in parts {
            self.queue.write_buffer(&buffer, offset, bytemuck::cast_slice(part));
            offset += part.len() as u64 * 8;
        }
        buffer
    }

    /// A texture that can be drawn to and read: the one in `slot`, unless that has another size.
    pub fn canvas(
        &self,
        slot: &mut Option<TextureView>,
        size: Extent3d,
        format: TextureFormat,
    ) -> TextureView {
        slot.take_if(|view| view.texture().size() != size);
        let usage = TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_DST;
        let view_formats = &[format.remove_srgb_suffix()];
        let new = || {
            self.device
                .create_texture(&TextureDescriptor { view_formats, ..texture(size, format, usage) })
                .create_view(&Default::default())
        };
        slot.get_or_insert_with(new).clone()
    }

    /// Draws a mesh. `bound` has a resource for each of the shader's bindings, in order.
    pub fn draw(
        &mut self,
        pass: &mut Pass,
        program: Program,
        mesh: &GpuMesh,
        bound: &[BindingResource],
    ) {
        if mesh.count == 0 {
            return;
        }
        let device = &self.device;
        let entry =
            |&binding: &u32| BindGroupEntry { binding, resource: bound[binding as usize].clone() };
        let entries: Vec<_> = program.bindings().iter().map(entry).collect();
        let known = self.pipelines.entry((program, pass.target));
        let pipeline = known.or_insert_with_key(|(program, target)| program.build(device, *target));
        let layout = &pipeline.get_bind_group_layout(0);
        let group = device.create_bind_group(&BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        });
        let commands = &mut pass.commands;
        commands.set_pipeline(pipeline);
        commands.set_bind_group(0, &group, &[]);
        commands.set_vertex_buffer(0, mesh.vertices.slice(..));
        commands.set_index_buffer(mesh.indices.slice(..), IndexFormat::Uint32);
        commands.draw_indexed(0..mesh.count, 0, 0..1);
    }
}

/// A plain texture, which is 3D if it has any depth.
pub fn texture(
    size: Extent3d,
    format: TextureFormat,
    usage: TextureUsages,
) -> TextureDescriptor<'static> {
    TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: if size.depth_or_array_layers > 1 {
            TextureDimension::D3
        } else {
            TextureDimension::D2
        },
        format,
        usage,
        view_formats: &[],
    }
}
