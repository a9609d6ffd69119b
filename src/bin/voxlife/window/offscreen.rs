//! The window's scene, drawn with no display.

use std::{sync::mpsc, time::Duration};

use anyhow::{Result, bail};
use bevy::{
    camera::RenderTarget,
    prelude::*,
    render::{
        render_resource::{PollType, TextureFormat},
        renderer::RenderDevice,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    window::ExitCondition,
    winit::WinitPlugin,
};
use image::RgbImage;

use super::{
    SceneOptions,
    device::{Device, bevy_plugins},
    packing::PackedSnapshot,
    phases, pictures, scene,
};
use crate::game::{Action, Game};

/// Shaders, pipelines and meshes each take a frame to arrive.
const FRAMES_TO_START: u32 = 6;
const FRAMES_TO_CHANGE: u32 = 1;

pub struct OffscreenRenderer {
    app: App,
    game: Game,
    canvas: Handle<Image>,
    frames_to_settle: u32,
}

impl OffscreenRenderer {
    pub fn new(mut game: Game, look: SceneOptions) -> Result<Self> {
        let device = Device::find()?;
        device.check_resolution(look.resolution)?;
        game.limit(device.limit())?;
        let mut app = App::new();
        let no_window = WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        };
        app.add_plugins(bevy_plugins().set(no_window).disable::<WinitPlugin>());
        let canvas = Image::new_target_texture(
            look.resolution[0],
            look.resolution[1],
            TextureFormat::Rgba8UnormSrgb,
            None,
        );
        let canvas = app.world_mut().resource_mut::<Assets<Image>>().add(canvas);
        app.insert_resource(look)
            .insert_resource(device)
            .insert_resource(PackedSnapshot::packer()(game.snapshot()));
        app.add_plugins((phases, scene::plugin));
        let target = RenderTarget::from(canvas.clone());
        app.add_systems(
            PostStartup,
            move |camera: Single<Entity, With<Camera>>, mut commands: Commands| {
                commands.entity(*camera).insert(target.clone());
            },
        );
        app.finish();
        app.cleanup();
        Ok(Self { app, game, canvas, frames_to_settle: FRAMES_TO_START })
    }

    pub fn seed(&self) -> Option<u64> {
        self.game.snapshot().source.soup().map(|soup| soup.seed)
    }

    /// Takes up to this many steps, for a moment at most, and returns how many it took.
    pub fn advance(&mut self, steps: u64) -> u64 {
        let before = self.game.snapshot().steps;
        self.game.apply(Action::Advance { steps, within: Duration::from_millis(200) });
        self.game.snapshot().steps - before
    }

    fn draw(&mut self) -> Result<()> {
        self.app.update();
        self.app
            .world()
            .resource::<RenderDevice>()
            .wgpu_device()
            .poll(PollType::wait_indefinitely())?;
        Ok(())
    }

    pub fn picture(&mut self) -> Result<RgbImage> {
        self.app.insert_resource(PackedSnapshot::packer()(self.game.snapshot()));
        for _ in 0..std::mem::replace(&mut self.frames_to_settle, FRAMES_TO_CHANGE) {
            self.draw()?;
        }
        let (sender, developed) = mpsc::channel();
        let shutter = Screenshot::image(self.canvas.clone());
        self.app.world_mut().spawn(shutter).observe(move |shot: On<ScreenshotCaptured>| {
            _ = sender.send(pictures::pixels(&shot.image))
        });
        for _ in 0..200 {
            self.draw()?;
            if let Ok(picture) = developed.recv_timeout(Duration::from_millis(2)) {
                return picture;
            }
        }
        bail!("the graphics device gave no picture")
    }
}
