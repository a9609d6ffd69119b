//! The window's scene, drawn with no display.

use std::{
    sync::{Arc, OnceLock},
    time::Duration,
};

use anyhow::{Context, Result, bail};
use bevy::{
    prelude::*,
    tasks::block_on,
    time::{TimePlugin, TimeUpdateStrategy},
};
use image::RgbImage;

use crate::window::{
    draw::{
        DrawList, Renderer, Surface,
        device::{Device, find_adapter},
        texture,
    },
    prelude::*,
    scene::{self, Explosion, Growth, OrbitCamera, Pose, Stage, Status, the},
    state::phase,
};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

/// How the scene is seen at one moment.
#[derive(Clone)]
pub struct Shot {
    pub settings: Arc<Settings>,
    /// Without one, the camera stays where it is, or follows the cells.
    pub pose: Option<Pose>,
    pub turn: Quat,
    pub growth: f32,
    pub explosion: Option<f32>,
}

pub struct OffscreenRenderer {
    app: App,
    pub abilities: Device,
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
        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let canvas = device.create_texture(&texture(size, FORMAT, usage));
        let mut app = App::new();
        app.insert_resource(Settings::default().with(&options));
        app.insert_resource(options).insert_resource(abilities);
        app.add_plugins((TimePlugin, phase::plugin, scene::plugin));
        app.insert_resource(Status::Picture);
        let renderer = Renderer::new(device.clone(), queue.clone());
        Ok(Self { app, abilities, device, queue, renderer, canvas, fault })
    }

    /// Puts the scene in place, this long after the last time, and returns the camera's pose.
    pub fn arrange(&mut self, packed: PackedSnapshot, shot: &Shot, after: Duration) -> Pose {
        let world = self.app.world_mut();
        // A picture shows no tool, and the shot says where the turntable has got to.
        let mut plain = Settings { tool: Tool::View, ..(*shot.settings).clone() };
        (plain.look.key_list, plain.look.turntable) = (false, false);
        world.insert_resource(plain);
        world.insert_resource(packed);
        world.insert_resource(Growth(shot.growth));
        world.insert_resource(TimeUpdateStrategy::ManualDuration(after));
        let app = &mut self.app;
        *the(app) = shot
            .explosion
            .map_or(Explosion::Whole, |seconds| Explosion::Flying { since: None, seconds });
        the::<Stage>(app).set_turn(shot.turn);
        shot.pose.into_iter().for_each(|pose| the::<OrbitCamera>(app).place(pose));
        app.update();
        the::<OrbitCamera>(app).shown
    }

    /// The scene as it was last arranged.
    pub fn picture(&mut self, samples: u32) -> Result<RgbImage> {
        let size = self.canvas.size();
        let row = (size.width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let pixels = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(row) * u64::from(size.height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let mut encoder = self.device.create_command_encoder(&default());
        let list = DrawList {
            sampling: self.abilities.finely(0..samples),
            ..self.app.world().resource::<DrawList>().clone()
        };
        let canvas = self.canvas.create_view(&default());
        self.renderer.draw(&list, &mut encoder, Surface(&canvas, FORMAT));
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
