//! What every pass needs of the graphics device.

use std::collections::HashMap;

use bytemuck::Pod;
use wgpu::{util::DeviceExt, *};

pub const COLOUR_FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;
pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

macro_rules! after_lens {
    ($file:literal) => {
        concat!(
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/shaders/lens.wgsl")),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/shaders/", $file)),
        )
    };
}

/// A shader, with all that sets one of its pipelines apart.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Program {
    /// With the names of the switches that are on and off.
    Cells(Vec<(&'static str, bool)>),
    Debris,
    Flat {
        lines: bool,
    },
}

impl Program {
    fn source(&self) -> &'static str {
        match self {
            Self::Cells(_) => after_lens!("cells.wgsl"),
            Self::Debris => after_lens!("debris.wgsl"),
            Self::Flat { .. } => after_lens!("flat_mesh.wgsl"),
        }
    }

    fn attributes(&self) -> Vec<VertexAttribute> {
        match self {
            Self::Cells(_) => {
                vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3].into()
            }
            Self::Debris => {
                vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Float32x4]
                    .into()
            }
            Self::Flat { .. } => {
                vertex_attr_array![0 => Float32x3, 1 => Float32x2, 2 => Float32x4].into()
            }
        }
    }

    fn build(&self, device: &Device) -> RenderPipeline {
        let source = ShaderSource::Wgsl(self.source().into());
        let module = device.create_shader_module(ShaderModuleDescriptor { label: None, source });
        let switches = if let Self::Cells(switches) = self { &switches[..] } else { &[] };
        let constants: Vec<_> = switches.iter().map(|&(name, on)| (name, on.into())).collect();
        let options = PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let attributes = self.attributes();
        let is_blended = matches!(self, Self::Flat { .. });
        device.create_render_pipeline(&RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: VertexState {
                module: &module,
                entry_point: None,
                compilation_options: options.clone(),
                buffers: &[VertexBufferLayout {
                    array_stride: attributes.iter().map(|each| each.format.size()).sum(),
                    step_mode: VertexStepMode::Vertex,
                    attributes: &attributes,
                }],
            },
            primitive: PrimitiveState {
                topology: match self {
                    Self::Flat { lines: true } => PrimitiveTopology::LineList,
                    _ => PrimitiveTopology::TriangleList,
                },
                cull_mode: match self {
                    Self::Cells(_) => Some(Face::Front),
                    Self::Debris => Some(Face::Back),
                    Self::Flat { .. } => None,
                },
                ..Default::default()
            },
            depth_stencil: Some(DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(!is_blended),
                depth_compare: Some(CompareFunction::GreaterEqual),
                stencil: StencilState::default(),
                bias: DepthBiasState::default(),
            }),
            multisample: MultisampleState::default(),
            fragment: Some(FragmentState {
                module: &module,
                entry_point: None,
                compilation_options: options,
                targets: &[Some(ColorTargetState {
                    format: COLOUR_FORMAT,
                    blend: is_blended.then_some(BlendState::ALPHA_BLENDING),
                    write_mask: ColorWrites::ALL,
                })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

/// Vertices and indices on the device.
pub struct Mesh {
    vertices: Buffer,
    indices: Buffer,
    count: u32,
}

pub struct Gpu {
    pub device: Device,
    pub queue: Queue,
    pipelines: HashMap<Program, RenderPipeline>,
}

impl Gpu {
    pub fn new(device: Device, queue: Queue) -> Self {
        Self { device, queue, pipelines: HashMap::new() }
    }

    fn buffer(&self, usage: BufferUsages, contents: &[u8]) -> Buffer {
        self.device.create_buffer_init(&util::BufferInitDescriptor { label: None, contents, usage })
    }

    pub fn uniform(&self, value: &impl Pod) -> Buffer {
        self.buffer(BufferUsages::UNIFORM, bytemuck::bytes_of(value))
    }

    pub fn mesh(&self, vertices: &[impl Pod], indices: &[u32]) -> Mesh {
        Mesh {
            vertices: self.buffer(BufferUsages::VERTEX, bytemuck::cast_slice(vertices)),
            indices: self.buffer(BufferUsages::INDEX, bytemuck::cast_slice(indices)),
            count: indices.len() as u32,
        }
    }

    /// Fills a storage buffer, or a new one if that is far from the right size.
    pub fn store(&self, buffer: Option<Buffer>, content: &[impl Pod]) -> Buffer {
        let bytes: &[u8] = bytemuck::cast_slice(content);
        let size = bytes.len().max(8) as u64;
        let fitting = buffer.filter(|buffer| (size..=size * 4).contains(&buffer.size()));
        let buffer = fitting.unwrap_or_else(|| {
            self.device.create_buffer(&BufferDescriptor {
                label: None,
                size,
                usage: BufferUsages::STORAGE | BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        self.queue.write_buffer(&buffer, 0, bytes);
        buffer
    }

    /// Draws a mesh. The buffers go to the shader's bindings in order.
    pub fn draw(
        &mut self,
        pass: &mut RenderPass,
        program: Program,
        mesh: &Mesh,
        bound: &[&Buffer],
    ) {
        if mesh.count == 0 {
            return;
        }
        let device = &self.device;
        let pipeline = self.pipelines.entry(program).or_insert_with_key(|new| new.build(device));
        let entries = (0..).zip(bound).map(|(binding, buffer)| BindGroupEntry {
            binding,
            resource: buffer.as_entire_binding(),
        });
        let group = device.create_bind_group(&BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &entries.collect::<Vec<_>>(),
        });
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.set_vertex_buffer(0, mesh.vertices.slice(..));
        pass.set_index_buffer(mesh.indices.slice(..), IndexFormat::Uint32);
        pass.draw_indexed(0..mesh.count, 0, 0..1);
    }
}
