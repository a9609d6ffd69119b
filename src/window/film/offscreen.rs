//! The window's scene, drawn with no display.

use std::{sync::Arc, time::Duration};

use anyhow::Result;
use bevy::{
    prelude::*,
    time::{TimePlugin, TimeUpdateStrategy},
};
use image::DynamicImage;

use crate::window::{
    draw::{DrawList, Framebuffer, device::Device},
    prelude::*,
    scene::{self, Explosion, Growth, OrbitCamera, Pose, Stage, Status, the},
    state::phase,
};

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
    canvas: Framebuffer,
}

impl OffscreenRenderer {
    pub fn new(options: SceneOptions) -> Result<Self> {
        let canvas = Framebuffer::new(options.resolution)?;
        let abilities = canvas.abilities;
        let mut app = App::new();
        app.insert_resource(Settings::default().with(&options));
        app.insert_resource(options).insert_resource(abilities);
        app.add_plugins((TimePlugin, phase::plugin, scene::plugin));
        app.insert_resource(Status::Picture);
        Ok(Self { app, abilities, canvas })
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
        if let Some(pose) = shot.pose {
            the::<OrbitCamera>(app).place(pose);
        }
        app.update();
        the::<OrbitCamera>(app).shown
    }

    /// The scene as it was last arranged.
    pub fn picture(&mut self, samples: u32, can_be_transparent: bool) -> Result<DynamicImage> {
        let mut list = self.app.world().resource::<DrawList>().clone();
        let background = self.app.world().resource::<Settings>().look.background;
        if can_be_transparent && background == Background::Transparent {
            list.backdrop = Vec4::ZERO;
        }
        self.canvas.picture(list, samples)
    }
}
