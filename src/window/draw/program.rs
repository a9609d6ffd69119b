//! The shaders, and the pipelines that are made of them.

use wgpu::*;

pub const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

macro_rules! after_lens {
    ($file:literal) => {
        concat!(
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/shaders/lens.wgsl")),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/shaders/", $file)),
        )
    };
}

/// The `override`s of the cells' shader.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Overrides {
    pub faint_cells: bool,
    pub crevices: bool,
    pub bricks: bool,
    pub flat: bool,
    pub wraps: bool,
    pub growing: bool,
    pub shade_planes: bool,
    pub corner: bool,
    pub colouring: u32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Program {
    Cells(Overrides),
    /// The cells' depth, for the shadow map.
    Shadow(Overrides),
    Debris {
        is_glass: bool,
    },
    DebrisShadow,
    Flash,
    /// A soft shadow takes four times the work.
    Ground {
        is_soft: bool,
    },
    Flat(Finish),
    Picture(Laying),
}

/// How a flat mesh is drawn.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Finish {
    Unlit,
    Lines,
    Glass,
    Solid,
}

/// How one picture is laid on another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Laying {
    Copied,
    Stretched,
    /// By the pass's blend constant.
    Mixed,
    /// By its own alpha.
    Over,
}

/// What a pass draws to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Target {
    pub colour: Option<TextureFormat>,
    pub has_depth: bool,
}

impl Program {
    fn source(&self) -> &'static str {
        match self {
            Self::Cells(_) | Self::Shadow(_) => after_lens!("cells.wgsl"),
            Self::Debris { .. } | Self::DebrisShadow => after_lens!("debris.wgsl"),
            Self::Flash => after_lens!("flash.wgsl"),
            Self::Ground { .. } => after_lens!("ground.wgsl"),
            Self::Flat { .. } => after_lens!("flat_mesh.wgsl"),
            Self::Picture(_) => after_lens!("picture.wgsl"),
        }
    }

    /// The bindings that its entry points use.
    pub fn bindings(&self) -> &'static [u32] {
        match self {
            Self::Cells(_) => &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11],
            Self::Shadow(_) => &[0, 4, 5, 6, 7],
            Self::Debris { .. } => &[0, 1, 2, 3, 4, 5],
            Self::DebrisShadow => &[0, 4, 5],
            Self::Flash => &[0, 4],
            Self::Flat { .. } | Self::Ground { .. } => &[0, 1, 2, 3, 4],
            Self::Picture(_) => &[4, 5],
        }
    }

    fn constants(&self) -> Vec<(&'static str, f64)> {
        match self {
            Self::Cells(set) | Self::Shadow(set) => vec![
                ("FAINT_CELLS", set.faint_cells.into()),
                ("CREVICES", set.crevices.into()),
                ("BRICKS", set.bricks.into()),
                ("FLAT", set.flat.into()),
                ("WRAPS", set.wraps.into()),
                ("GROWING", set.growing.into()),
                ("SHADE_PLANES", set.shade_planes.into()),
                ("CORNER", set.corner.into()),
                ("COLOURING", set.colouring.into()),
            ],
            Self::Flat(finish) => {
                [("GLASS", Finish::Glass), ("LINES", Finish::Lines), ("SOLID", Finish::Solid)]
                    .map(|(name, it)| (name, (*finish == it).into()))
                    .into()
            }
            Self::Picture(laying) => vec![("STRETCHED", (*laying == Laying::Stretched).into())],
            &Self::Debris { is_glass } => vec![("GLASS", is_glass.into())],
            Self::DebrisShadow => vec![("GLASS", 0.0)],
            &Self::Ground { is_soft } => vec![("SOFT", is_soft.into())],
            Self::Flash => Vec::new(),
        }
    }

    fn attributes(&self) -> Vec<VertexAttribute> {
        use VertexFormat::{Float32x2 as Two, Float32x3 as Three, Float32x4 as Four};
        let formats: &[VertexFormat] = match self {
            Self::Cells(_) | Self::Shadow(_) => &[Three, Three, Three],
            Self::Debris { .. } | Self::DebrisShadow => &[],
            Self::Flat { .. } => &[Three, Two, Four, Three],
            Self::Picture(_) | Self::Ground { .. } | Self::Flash => &[Two],
        };
        let attribute = |(index, &format): (usize, &VertexFormat)| VertexAttribute {
            format,
            offset: formats[..index].iter().map(VertexFormat::size).sum(),
            shader_location: index as u32,
        };
        formats.iter().enumerate().map(attribute).collect()
    }

    fn blend(&self) -> Option<BlendState> {
        let by_constant = BlendComponent {
            src_factor: BlendFactor::Constant,
            dst_factor: BlendFactor::OneMinusConstant,
            operation: BlendOperation::Add,
        };
        match self {
            Self::Flat(Finish::Solid) => None,
            Self::Flat(_) | Self::Debris { is_glass: true } => Some(BlendState::ALPHA_BLENDING),
            Self::Picture(Laying::Mixed) => {
                Some(BlendState { color: by_constant, alpha: by_constant })
            }
            Self::Picture(Laying::Over) | Self::Ground { .. } | Self::Flash => {
                Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING)
            }
            _ => None,
        }
    }

    pub fn build(&self, device: &Device, target: Target) -> RenderPipeline {
        let source = ShaderSource::Wgsl(self.source().into());
        let module = device.create_shader_module(ShaderModuleDescriptor { label: None, source });
        let constants = self.constants();
        let options = PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let attributes = self.attributes();
        let vertices = (!attributes.is_empty()).then(|| VertexBufferLayout {
            array_stride: attributes.iter().map(|each| each.format.size()).sum(),
            step_mode: VertexStepMode::Vertex,
            attributes: &attributes,
        });
        let blend = self.blend();
        let colour = target.colour.map(|format| Some(ColorTargetState { blend, ..format.into() }));
        device.create_render_pipeline(&RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: VertexState {
                module: &module,
                entry_point: None,
                compilation_options: options.clone(),
                buffers: vertices.as_slice(),
            },
            primitive: PrimitiveState {
                cull_mode: match self {
                    Self::Cells(_) | Self::Shadow(_) => Some(Face::Front),
                    Self::Ground { .. } => Some(Face::Back),
                    Self::Debris { .. } | Self::DebrisShadow => None,
                    _ => blend.is_none().then_some(Face::Back),
                },
                ..Default::default()
            },
            depth_stencil: target.has_depth.then(|| DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(blend.is_none()),
                depth_compare: Some(CompareFunction::GreaterEqual),
                stencil: StencilState::default(),
                bias: DepthBiasState::default(),
            }),
            multisample: MultisampleState::default(),
            fragment: (*self != Self::DebrisShadow).then_some(FragmentState {
                module: &module,
                entry_point: Some(if let Self::Shadow(_) = self { "shadow" } else { "fragment" }),
                compilation_options: options,
                targets: colour.as_slice(),
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

#[cfg(test)]
mod tests {
    use naga::{
        back::{hlsl, msl, pipeline_constants::process_overrides},
        valid::{Capabilities, ValidationFlags, Validator},
    };

    use super::{Finish, Laying, Overrides, Program};

    fn every_program() -> Vec<Program> {
        let overrides = |bits: u32| {
            let [faint_cells, crevices, bricks, flat, wraps, growing, shade_planes, corner] =
                std::array::from_fn(|bit| bits >> bit & 1 == 1);
            Overrides {
                faint_cells,
                crevices,
                bricks,
                flat,
                wraps,
                growing,
                shade_planes,
                corner,
                colouring: bits >> 8,
            }
        };
        let cells = (0..4 << 8).map(overrides).map(Program::Cells);
        let flats = [Finish::Unlit, Finish::Lines, Finish::Glass, Finish::Solid].map(Program::Flat);
        cells
            .chain(flats)
            .chain([Laying::Copied, Laying::Stretched].map(Program::Picture))
            .chain([false, true].map(|is_glass| Program::Debris { is_glass }))
            .chain([false, true].map(|is_soft| Program::Ground { is_soft }))
            .chain([Program::Flash])
            .collect()
    }

    /// A shadow is another entry point of the cells' shader, and all entry points are written.
    #[test]
    fn every_shader_variant_translates_for_direct3d_and_metal() {
        for program in every_program() {
            let module = naga::front::wgsl::parse_str(program.source()).unwrap();
            let info = Validator::new(ValidationFlags::all(), Capabilities::empty())
                .validate(&module)
                .unwrap();
            let constants = program
                .constants()
                .into_iter()
                .map(|(name, value)| (name.to_owned(), value))
                .collect();
            let (module, info) = process_overrides(&module, &info, None, &constants).unwrap();

            let mut text = String::new();
            let written = hlsl::Writer::new(&mut text, &Default::default(), &Default::default())
                .write(&module, &info, None)
                .unwrap();
            assert!(
                written.entry_point_names.len() >= 2
                    && written.entry_point_names.iter().all(Result::is_ok)
            );

            let options = msl::Options { lang_version: (2, 0), ..Default::default() };
            let (text, written) =
                msl::write_string(&module, &info, &options, &Default::default()).unwrap();
            assert!(written.entry_point_names.iter().all(Result::is_ok));
            assert!(
                !text.contains("packed_"),
                "naga mishandles packed vectors: {:?}",
                text.lines().find(|line| line.contains("packed_"))
            );
        }
    }
}
