//! The window's scene, drawn with no display.

use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, bail};
use bevy::{prelude::*, tasks::block_on, time::TimePlugin};
use image::RgbImage;

use super::{
    device::{Device, find_adapter},
    draw::{COLOUR_FORMAT, DrawList, Renderer},
    packing::PackedSnapshot,
    phase, scene,
    settings::{SceneOptions, Settings},
};
use crate::game::{Limit, Snapshot};

pub struct OffscreenRenderer {
    app: App,
    abilities: Device,
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: Renderer,
    canvas: wgpu::Texture,
    fault: Arc<OnceLock<String>>,
}

impl OffscreenRenderer {
    pub fn new(options: SceneOptions) -> Result<Self> {
        let adapter = find_adapter()?;
        let abilities = Device::of(&adapter);
        abilities.check_resolution(options.resolution)?;
        let wanted = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..default() };
        let (device, queue) = block_on(adapter.request_device(&wanted))?;
        let fault = Arc::<OnceLock<String>>::default();
        let noted = fault.clone();
        device.on_uncaptured_error(Arc::new(move |error| _ = noted.set(error.to_string())));
        let [width, height] = options.resolution;
        let canvas = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: COLOUR_FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        let mut app = App::new();
        app.insert_resource(Settings::default().with(&options));
        app.insert_resource(options).insert_resource(abilities);
        app.add_plugins((TimePlugin, phase::plugin, scene::plugin));
        let renderer = Renderer::new(device.clone(), queue.clone());
        Ok(Self { app, abilities, device, queue, renderer, canvas, fault })
    }

    pub fn limit(&self) -> Limit {
        self.abilities.limit()
    }

    pub fn picture(&mut self, snapshot: Snapshot) -> Result<RgbImage> {
        self.app.insert_resource(PackedSnapshot::packer()(snapshot)).update();
        let size = self.canvas.size();
        let row = (size.width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let pixels = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(row) * u64::from(size.height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let mut encoder = self.device.create_command_encoder(&default());
        let list = self.app.world().resource::<DrawList>();
        self.renderer.draw(list, &mut encoder, &self.canvas.create_view(&default()));
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..default() };
        let into = wgpu::TexelCopyBufferInfo { buffer: &pixels, layout };
        encoder.copy_texture_to_buffer(self.canvas.as_image_copy(), into, size);
        self.queue.submit([encoder.finish()]);
        let noted = self.fault.clone();
        pixels.map_async(wgpu::MapMode::Read, .., move |mapped| {
            _ = mapped.map_err(|error| noted.set(error.to_string()));
        });
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        if let Some(fault) = self.fault.get() {
            bail!("the graphics device failed: {fault}");
        }
        let mapped = pixels.get_mapped_range(..);
        let rows = mapped.chunks(row as usize).map(|row| &row[..size.width as usize * 4]);
        let colours = rows.flat_map(|row| row.as_chunks().0).map(|&[r, g, b, _]| [r, g, b]);
        RgbImage::from_raw(size.width, size.height, colours.collect::<Vec<_>>().into_flattened())
            .context("the graphics device gave no picture")
    }
}
