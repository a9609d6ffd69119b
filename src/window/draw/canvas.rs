//! Draws pictures into memory, on a graphics device of its own.

use std::{
    mem,
    sync::{Arc, OnceLock},
};

use anyhow::{Context, Result, anyhow, bail};
use bevy::color::{ColorToPacked, LinearRgba, Srgba};
use image::{DynamicImage, RgbaImage};
use wgpu::*;

use super::{
    adapter::{Chosen, find_adapter},
    device::{self, Trial, catching},
    gpu::texture,
    list::DrawList,
    renderer::{Renderer, Surface},
};

const FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;
const ADVICE: &str = "Try again, or try a lower resolution or a smaller world";

pub struct Framebuffer {
    pub abilities: device::Device,
    device: Device,
    queue: Queue,
    renderer: Renderer,
    picture: Texture,
    fault: Arc<OnceLock<String>>,
    /// A loss is told of only after the faults that it causes.
    loss: Arc<OnceLock<String>>,
}

impl Framebuffer {
    pub fn new([width, height]: [u32; 2]) -> Result<Self> {
        let Chosen { adapter, device, queue, .. } = find_adapter()?;
        let abilities = device::Device::of(&adapter);
        abilities.check_resolution([width, height])?;

        let fault = Arc::<OnceLock<String>>::default();
        let noted = fault.clone();
        device.on_uncaptured_error(Arc::new(move |error| _ = noted.set(error.to_string())));
        let loss = Arc::<OnceLock<String>>::default();
        let noted = loss.clone();
        device.set_device_lost_callback(move |_, _| _ = noted.set("it was lost".into()));

        let size = Extent3d { width, height, depth_or_array_layers: 1 };
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let picture = device.create_texture(&texture(size, FORMAT, usage));
        let renderer = Renderer::new(device.clone(), queue.clone());
        Ok(Self { abilities, device, queue, renderer, picture, fault, loss })
    }

    /// The picture has an alpha channel only if the backdrop is not opaque.
    pub fn picture(&mut self, list: DrawList, samples: u32) -> Result<DynamicImage> {
        let is_opaque = list.backdrop.w == 1.0;
        // wgpu panics when it waits on a device that has been lost.
        let drawn =
            catching(|| self.draw(list, samples)).unwrap_or_else(|cause| Err(anyhow!(cause)));
        let mut picture = drawn.map_err(|cause| {
            let cause = format!("{cause}").split_whitespace().collect::<Vec<_>>().join(" ");
            anyhow!("the graphics device failed: {cause}. {ADVICE}")
        })?;
        if is_opaque {
            return Ok(DynamicImage::from(picture).into_rgb8().into());
        }
        picture.pixels_mut().for_each(|pixel| pixel.0 = unmultiplied(pixel.0));
        Ok(picture.into())
    }

    /// Each sample is work of its own, since a driver resets a device that is busy for seconds.
    fn draw(&mut self, mut list: DrawList, samples: u32) -> Result<RgbaImage> {
        let size = self.picture.size();
        list.sampling = self.abilities.finely(samples..samples);
        for sample in 0..samples {
            let mut encoder = self.device.create_command_encoder(&Default::default());
            self.renderer.add_sample(&list, &mut encoder, size, sample);
            self.queue.submit([encoder.finish()]);
            self.wait()?;
            if self.abilities.trial == Trial::Lost {
                self.device.destroy();
            }
        }

        let row = (size.width * 4).next_multiple_of(COPY_BYTES_PER_ROW_ALIGNMENT);
        let pixels = self.device.create_buffer(&BufferDescriptor {
            label: None,
            size: u64::from(row) * u64::from(size.height),
            usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let view = self.picture.create_view(&Default::default());
        self.renderer.draw(&list, &mut encoder, Surface(&view, FORMAT));
        let layout = TexelCopyBufferLayout { bytes_per_row: Some(row), ..Default::default() };
        let into = TexelCopyBufferInfo { buffer: &pixels, layout };
        encoder.copy_texture_to_buffer(self.picture.as_image_copy(), into, size);
        self.queue.submit([encoder.finish()]);
        let noted = self.fault.clone();
        pixels.map_async(MapMode::Read, .., move |mapped| {
            _ = mapped.map_err(|error| noted.set(error.to_string()));
        });
        self.wait()?;

        let mapped = pixels.get_mapped_range(..);
        let rows = mapped.chunks(row as usize).map(|row| &row[..size.width as usize * 4]);
        RgbaImage::from_raw(size.width, size.height, rows.collect::<Vec<_>>().concat())
            .context("it gave no picture")
    }

    fn wait(&self) -> Result<()> {
        let patience = self.abilities.patience();
        let wait = PollType::Wait { submission_index: None, timeout: Some(patience) };
        if self.device.poll(wait).is_err() {
            // Dropping the last handle of a busy device would wait for it, with no limit.
            mem::forget((self.device.clone(), self.queue.clone()));
            bail!("it gave no answer in {} s", patience.as_secs());
        }
        self.loss.get().or(self.fault.get()).map_or(Ok(()), |fault| bail!(fault.clone()))
    }
}

/// The device keeps light times coverage, and a PNG keeps the light alone.
fn unmultiplied(pixel @ [red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    if alpha == 0 || alpha == 255 {
        return pixel;
    }
    let light = LinearRgba::from(Srgba::rgb_u8(red, green, blue)) * (255.0 / f32::from(alpha));
    let [red, green, blue] = Srgba::from(light).to_u8_array_no_alpha();
    [red, green, blue, alpha]
}
