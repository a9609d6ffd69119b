//! The passes over a draw list: shadows, the scene, averaging, and what lies on top.

use std::{collections::BTreeMap, f32::consts::FRAC_PI_4, ops::Range, sync::Arc};

use bevy::math::{Mat4, Rect, UVec4, Vec2, Vec4};
use bytemuck::{Pod, Zeroable};
use wgpu::*;

use super::{
    cells::CellsOnDevice,
    cubes::half_cube_indices,
    flat_mesh::FlatMesh,
    gpu::{Gpu, GpuMesh, Pass},
    list::{DrawList, Flight, FlyingCube, Layer, Lens, Passes},
    program::{DEPTH_FORMAT, Finish, Laying, Program},
    sun::{jittered, sun_for},
};

const SAMPLE_FORMAT: TextureFormat = TextureFormat::Rgba16Float;
const COARSE_FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;
const COARSE_SCALE: f32 = 0.625;

fn backdrop(list: &DrawList) -> Color {
    let [r, g, b, a] = list.backdrop.to_array().map(f64::from);
    Color { r, g, b, a }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct FlatStyle {
    placement: Mat4,
    lines: Vec4,
    on_screen: UVec4,
}

/// A mesh on the device, with what it was made from.
struct Uploaded<T>(Arc<T>, GpuMesh);

impl<T> Uploaded<T> {
    fn of(source: &Arc<T>, earlier: Option<Self>, upload: impl FnOnce() -> GpuMesh) -> Self {
        let same = earlier.filter(|earlier| Arc::ptr_eq(&earlier.0, source));
        same.unwrap_or_else(|| Self(source.clone(), upload()))
    }
}

/// The shader reads the cubes from their buffer, so the mesh has only indices.
struct DebrisOnDevice {
    made_from: Arc<Vec<FlyingCube>>,
    cubes: Buffer,
    mesh: GpuMesh,
}

impl DebrisOnDevice {
    fn draw(
        &self,
        gpu: &mut Gpu,
        pass: &mut Pass,
        program: Program,
        common: &[BindingResource],
        flight: &Flight,
    ) {
        let flight = gpu.uniform(flight);
        let own = [flight.as_entire_binding(), self.cubes.as_entire_binding()];
        gpu.draw(pass, program, &self.mesh, &[common, &own].concat());
    }
}

/// A picture to draw to.
#[derive(Clone, Copy)]
pub struct Surface<'a>(pub &'a TextureView, pub TextureFormat);

pub struct Renderer {
    gpu: Gpu,
    whole_picture: GpuMesh,
    disc: GpuMesh,
    held: Held,
}

/// What stays on the device from one frame to the next.
#[derive(Default)]
struct Held {
    coarse: Option<TextureView>,
    depth: Option<TextureView>,
    shadows: Option<TextureView>,
    sample: Option<TextureView>,
    average: Option<TextureView>,
    overlay: Option<TextureView>,
    cells: Option<CellsOnDevice>,
    /// As in the draw list.
    debris: Vec<DebrisOnDevice>,
    layers: BTreeMap<Layer, Uploaded<FlatMesh>>,
}

impl Renderer {
    pub fn new(device: Device, queue: Queue) -> Self {
        let gpu = Gpu::new(device, queue);
        let whole_picture = gpu.mesh(&[[-1.0_f32, -1.0], [3.0, -1.0], [-1.0, 3.0]], &[0, 1, 2]);
        let rim = [0.0_f32, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]
            .map(|eighth| Vec2::from_angle(-eighth * FRAC_PI_4) * 1.09);
        let disc =
            gpu.mesh(&rim, [1, 2, 3, 4, 5, 6].map(|corner| [0, corner, corner + 1]).as_flattened());
        Self { gpu, whole_picture, disc, held: Held::default() }
    }

    fn upload(&mut self, list: &DrawList) {
        let gpu = &self.gpu;
        if let Some(cells) = &list.cells {
            self.held.cells = Some(CellsOnDevice::of(gpu, cells, self.held.cells.take()));
        }
        let mut earlier = std::mem::take(&mut self.held.debris);
        for cubes in list.debris.iter().map(|debris| &debris.cubes) {
            let same = earlier.iter().position(|held| Arc::ptr_eq(&held.made_from, cubes));
            self.held.debris.push(match same {
                Some(index) => earlier.swap_remove(index),
                None => DebrisOnDevice {
                    made_from: cubes.clone(),
                    cubes: gpu.storage(cubes),
                    mesh: gpu.mesh(&[0_u32], &half_cube_indices(cubes.len())),
                },
            });
        }
        for (&layer, placed) in &list.layers {
            let upload = || gpu.mesh(&placed.mesh.corners, &placed.mesh.indices);
            let uploaded = Uploaded::of(&placed.mesh, self.held.layers.remove(&layer), upload);
            self.held.layers.insert(layer, uploaded);
        }
    }

    fn shadow_map(&mut self, list: &DrawList) -> TextureView {
        let side = list.sampling.shadow_texels;
        let size = Extent3d { width: side, height: side, depth_or_array_layers: 1 };
        self.gpu.canvas(&mut self.held.shadows, size, DEPTH_FORMAT)
    }

    fn cast_shadows(&mut self, list: &DrawList, encoder: &mut CommandEncoder, sample: u32) {
        let mut pass = Pass::begin(encoder, None, Some(&self.shadow_map(list)));
        let cells = list.cells.as_ref().filter(|cells| cells.volume.sides.z > 1);
        let gpu = &mut self.gpu;
        let lens = gpu.uniform(&sun_for(list.sunlight, list.sampling.shadow_texels, sample).0);
        let common = vec![lens.as_entire_binding(); 4];
        if let Some((cells, on_device)) = cells.zip(self.held.cells.as_ref()) {
            on_device.draw(gpu, &mut pass, Program::Shadow, &common, cells, true);
        }
        for (debris, on_device) in list.debris.iter().zip(&self.held.debris) {
            if debris.casts_shadow {
                on_device.draw(gpu, &mut pass, Program::DebrisShadow, &common, &debris.flight);
            }
        }
    }

    /// Draws the scene, or with `on_top` only what lies over it.
    fn draw_things(
        &mut self,
        list: &DrawList,
        pass: &mut Pass,
        lens: Lens,
        sample: u32,
        on_top: bool,
    ) {
        let shadows = self.shadow_map(list);
        let gpu = &mut self.gpu;
        let lens = gpu.uniform(&lens);
        let sun = gpu.uniform(&sun_for(list.sunlight, list.sampling.shadow_texels, sample).1);
        let comparing = gpu.comparing.clone();
        let common = [
            lens.as_entire_binding(),
            sun.as_entire_binding(),
            BindingResource::TextureView(&shadows),
            BindingResource::Sampler(&comparing),
        ];
        let draw = |gpu: &mut Gpu, pass: &mut Pass, program, mesh, own: Buffer| {
            gpu.draw(pass, program, mesh, &[&common[..], &[own.as_entire_binding()]].concat());
        };
        if !on_top {
            // It lies under all else, and so comes first.
            if let Some(ground) = list.ground {
                let is_soft = matches!(list.sampling.passes, Passes::Averaged(_));
                let ground = gpu.uniform(&ground);
                draw(gpu, pass, Program::Ground { is_soft }, &self.disc, ground);
            }
            if let Some((cells, on_device)) = list.cells.as_ref().zip(self.held.cells.as_ref()) {
                let is_coarse = list.sampling.passes == Passes::Coarse;
                on_device.draw(gpu, pass, Program::Cells, &common, cells, is_coarse);
            }
            for (debris, on_device) in list.debris.iter().zip(&self.held.debris) {
                let program = Program::Debris { is_glass: debris.is_glass };
                on_device.draw(gpu, pass, program, &common, &debris.flight);
            }
        }
        for (layer, placed) in list.layers.iter().filter(|(layer, _)| layer.is_on_top() == on_top) {
            let style = gpu.uniform(&FlatStyle {
                placement: placed.placement,
                lines: placed.lines,
                on_screen: UVec4::splat((*layer == Layer::Hud).into()),
            });
            let program = Program::Flat(match layer {
                Layer::Solids => Finish::Solid,
                Layer::Terrain | Layer::Shell => Finish::Glass,
                _ if placed.mesh.is_lines => Finish::Lines,
                _ => Finish::Unlit,
            });
            draw(gpu, pass, program, &self.held.layers[layer].1, style);
        }
        for flash in list.flashes.iter().filter(|_| !on_top) {
            let flash = gpu.uniform(flash);
            draw(gpu, pass, Program::Flash, &self.disc, flash);
        }
    }

    fn draw_scene(
        &mut self,
        list: &DrawList,
        encoder: &mut CommandEncoder,
        to: Surface,
        lens: Lens,
        sample: u32,
    ) {
        self.cast_shadows(list, encoder, sample);
        let depth = self.gpu.canvas(&mut self.held.depth, to.0.texture().size(), DEPTH_FORMAT);
        let mut pass = Pass::begin(encoder, Some((to.0, to.1, Some(backdrop(list)))), Some(&depth));
        self.draw_things(list, &mut pass, lens, sample, false);
    }

    fn draw_picture(&mut self, pass: &mut Pass, picture: &TextureView, laying: Laying) {
        let smoothly = self.gpu.smoothly.clone();
        let mut bound = vec![BindingResource::TextureView(picture); 5];
        bound.push(BindingResource::Sampler(&smoothly));
        self.gpu.draw(pass, Program::Picture(laying), &self.whole_picture, &bound);
    }

    /// Draws the scene with fewer pixels, and stretches the part that holds anything.
    fn draw_coarsely(&mut self, list: &DrawList, encoder: &mut CommandEncoder, to: Surface) {
        let size = to.0.texture().size();
        let [width, height] =
            [size.width, size.height].map(|side| (side as f32 * COARSE_SCALE).ceil() as u32);
        let coarse = self.gpu.canvas(
            &mut self.held.coarse,
            Extent3d { width, height, ..size },
            COARSE_FORMAT,
        );
        let lens = Lens {
            pixel: list.lens.pixel / COARSE_SCALE,
            size: list.lens.size * COARSE_SCALE,
            ..list.lens
        };
        self.draw_scene(list, encoder, Surface(&coarse, COARSE_FORMAT), lens, 0);
        let mut pass = Pass::begin(encoder, Some((to.0, to.1, Some(backdrop(list)))), None);
        if pass.confine(list.extent(), size) {
            // Software filters plain bytes in half the time. The shader then decodes them.
            let format = Some(COARSE_FORMAT.remove_srgb_suffix());
            let bytes = coarse
                .texture()
                .create_view(&TextureViewDescriptor { format, ..Default::default() });
            self.draw_picture(&mut pass, &bytes, Laying::Stretched);
        }
    }

    pub fn draw(&mut self, list: &DrawList, encoder: &mut CommandEncoder, to: Surface) {
        self.upload(list);
        match list.sampling.passes.clone() {
            Passes::Coarse => self.draw_coarsely(list, encoder, to),
            Passes::One => self.draw_scene(list, encoder, to, list.lens, 0),
            Passes::Averaged(samples) => self.draw_averaged(list, encoder, to, samples),
        }
        let mut pass = Pass::begin(encoder, Some((to.0, to.1, None)), None);
        self.draw_things(list, &mut pass, list.lens, 0, true);
    }

    /// Mixes one more sample into the average, which sample 0 begins anew.
    pub fn add_sample(
        &mut self,
        list: &DrawList,
        encoder: &mut CommandEncoder,
        size: Extent3d,
        sample: u32,
    ) {
        self.upload(list);
        let average = self.gpu.canvas(&mut self.held.average, size, SAMPLE_FORMAT);
        let lens = jittered(list.lens, sample);
        if sample == 0 {
            return self.draw_scene(list, encoder, Surface(&average, SAMPLE_FORMAT), lens, 0);
        }
        let one = self.gpu.canvas(&mut self.held.sample, size, SAMPLE_FORMAT);
        self.draw_scene(list, encoder, Surface(&one, SAMPLE_FORMAT), lens, sample);
        let mut pass = Pass::begin(encoder, Some((&average, SAMPLE_FORMAT, None)), None);
        let share = 1.0 / f64::from(sample + 1);
        pass.commands.set_blend_constant(Color { r: share, g: share, b: share, a: share });
        self.draw_picture(&mut pass, &one, Laying::Mixed);
    }

    fn draw_averaged(
        &mut self,
        list: &DrawList,
        encoder: &mut CommandEncoder,
        to: Surface,
        samples: Range<u32>,
    ) {
        let size = to.0.texture().size();
        samples.for_each(|sample| self.add_sample(list, encoder, size, sample));
        let average = self.gpu.canvas(&mut self.held.average, size, SAMPLE_FORMAT);
        let mut pass = Pass::begin(encoder, Some((to.0, to.1, Some(Color::BLACK))), None);
        self.draw_picture(&mut pass, &average, Laying::Copied);
    }

    pub fn keep_overlay(&mut self, encoder: &mut CommandEncoder, picture: &Texture) {
        let kept = self.gpu.canvas(&mut self.held.overlay, picture.size(), picture.format());
        encoder.copy_texture_to_texture(
            picture.as_image_copy(),
            kept.texture().as_image_copy(),
            picture.size(),
        );
    }

    /// Lays some parts of another picture over a finished frame, or else of the one that was kept.
    pub fn overlay(
        &mut self,
        encoder: &mut CommandEncoder,
        to: Surface,
        picture: Option<&TextureView>,
        parts: &[Rect],
    ) {
        let Some(picture) = &picture.or(self.held.overlay.as_ref()).cloned() else { return };
        let mut pass = Pass::begin(encoder, Some((to.0, to.1, None)), None);
        for &part in parts {
            if pass.confine(part, to.0.texture().size()) {
                self.draw_picture(&mut pass, picture, Laying::Over);
            }
        }
    }
}
