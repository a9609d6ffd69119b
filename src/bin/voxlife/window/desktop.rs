//! Opening the real window.

use std::{env, panic, time::Duration};

use anyhow::{Result, ensure};
use bevy::{
    prelude::*,
    window::{PresentMode, WindowResizeConstraints, WindowResolution},
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};

use super::{
    FileOptions, SceneOptions, benchmark,
    connection::{self, GameConnection, Waker},
    device::{Device, bevy_plugins},
    idle, input, panel, phases, pictures, scene,
};
use crate::game::Game;

/// There is nowhere to put a window.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct NoDisplay(String);

pub struct Desktop {
    app: App,
    device: Device,
}

impl Desktop {
    pub fn connect(look: SceneOptions, benchmark: Option<Duration>) -> Result<Self> {
        let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
        let needs_server = cfg!(all(unix, not(target_os = "macos")));
        ensure!(
            !needs_server
                || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set),
            NoDisplay("there is no display".into())
        );
        let device = Device::find()?;
        device.check_resolution(look.resolution)?;
        let window = Window {
            title: "voxlife".into(),
            resolution: WindowResolution::new(look.resolution[0], look.resolution[1]),
            resize_constraints: WindowResizeConstraints {
                min_width: 320.0,
                min_height: 240.0,
                ..default()
            },
            present_mode: if benchmark.is_some() {
                PresentMode::AutoNoVsync
            } else {
                PresentMode::AutoVsync
            },
            ..default()
        };
        let windows =
            WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() };

        // Only Bevy may connect to the display, once, and it panics if that fails.
        let usual_hook = panic::take_hook();
        panic::set_hook(Box::new(|_| ()));
        let built = panic::catch_unwind(panic::AssertUnwindSafe(|| {
            let mut app = App::new();
            app.add_plugins(bevy_plugins().set(windows));
            app
        }));
        panic::set_hook(usual_hook);
        let mut app = built.map_err(|cause| {
            let cause = cause.downcast_ref::<String>().map_or("", String::as_str);
            let library = cause.split([' ', '"']).find(|word| word.starts_with("lib"));
            NoDisplay(library.map_or("no display can be opened".into(), |name| {
                format!("the display needs {name}, which is not installed")
            }))
        })?;
        app.insert_resource(look).insert_resource(device);
        if let Some(length) = benchmark {
            app.add_plugins(benchmark::plugin(length));
        }
        Ok(Self { app, device })
    }

    pub fn play(self, mut game: Game, files: FileOptions) -> Result<()> {
        let Self { mut app, device } = self;
        game.limit(device.limit())?;
        let proxy = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
        let waker = Waker::new(move || _ = proxy.send_event(WinitUserEvent::WakeUp));
        let (connection, shown) = GameConnection::start(game, waker.clone());
        app.insert_resource(connection)
            .insert_resource(shown)
            .insert_resource(waker)
            .insert_resource(files);
        app.add_plugins((
            phases,
            scene::plugin,
            connection::plugin,
            input::plugin,
            panel::plugin,
            pictures::plugin,
            idle::plugin,
        ));
        ensure!(app.run().is_success(), "the window closed after a graphics error");
        Ok(())
    }
}
