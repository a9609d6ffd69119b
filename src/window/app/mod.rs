//! Opening the real window.

pub mod benchmark;
pub mod idle;
#[cfg(target_os = "macos")]
pub mod menu;
pub mod present;
pub mod recovery;
pub mod refining;
pub mod remembering;
pub mod repainting;
pub mod title;

use std::{env, time::Duration};

use anyhow::{Result, anyhow, ensure};
use bevy::{
    app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin},
    log::{Level, LogPlugin},
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
    window::{PresentMode, WindowResizeConstraints, WindowResolution},
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};
use voxlife::cad::Export;

use super::{
    connection::{self, GameConnection},
    draw::{
        adapter::find_adapter,
        device::{Device, catching},
    },
    film::pictures,
    input, panel,
    prelude::*,
    scene,
    state::phase,
};

/// Bevy without what voxlife has no use for. Signals go to the game, which has work to keep.
fn bevy_plugins(settings: WgpuSettings) -> PluginGroupBuilder {
    DefaultPlugins
        // On Wayland, the title bar reports a desktop that has no settings portal as an error.
        // The renderer's errors come to `recovery`.
        .set(LogPlugin {
            level: Level::ERROR,
            filter: "sctk_adwaita=off,bevy_render=off".into(),
            ..default()
        })
        .set(RenderPlugin {
            render_creation: settings.into(),
            synchronous_pipeline_compilation: true,
            ..default()
        })
        .disable::<TerminalCtrlCHandlerPlugin>()
}

/// There is nowhere to put a window.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct NoDisplay(String);

/// What a panic of Bevy's start means.
fn failure_to_open(cause: &str) -> anyhow::Error {
    if !cause.contains("event loop") && !cause.contains("libxkbcommon") {
        return anyhow!("the graphics device cannot draw the window: {cause}");
    }
    let words = match cause.split([' ', '"']).find(|word| word.starts_with("lib")) {
        Some(library) => format!("the display needs {library}, which is not installed"),
        None => "no display can be opened".into(),
    };
    NoDisplay(words).into()
}

pub struct Desktop {
    app: App,
    device: Device,
}

impl Desktop {
    pub fn connect(options: SceneOptions, benchmark: Option<Duration>) -> Result<Self> {
        let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
        let needs_server = cfg!(all(unix, not(target_os = "macos")));
        ensure!(
            !needs_server
                || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set),
            NoDisplay("there is no display".into())
        );
        let chosen = find_adapter()?;
        let device = Device::of(&chosen.adapter);
        device.check_resolution(options.resolution)?;
        let window = Window {
            title: "voxlife".into(),
            // Desktops find `voxlife.desktop` by it.
            name: Some("voxlife".into()),
            resolution: WindowResolution::new(options.resolution[0], options.resolution[1]),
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
        let built = catching(|| {
            let mut app = App::new();
            app.add_plugins(bevy_plugins(chosen.into_settings()).set(windows));
            app
        });
        let mut app = built.map_err(|cause| failure_to_open(&cause))?;
        app.insert_resource(options).insert_resource(device);
        if let Some(length) = benchmark {
            app.add_plugins(benchmark::plugin(length));
        }
        Ok(Self { app, device })
    }

    /// The export form starts from `export`.
    pub fn play(self, mut game: Game, export: Export) -> Result<()> {
        let Self { mut app, device } = self;
        game.limit(device.limit())?;
        let proxy = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
        app.add_plugins(remembering::plugin(game.view_settings()));
        let (connection, shown) =
            GameConnection::start(game, move || _ = proxy.send_event(WinitUserEvent::WakeUp));
        connection.thread.guard_against_signals();
        app.insert_resource(connection).insert_resource(shown);
        app.add_plugins((
            phase::plugin,
            scene::plugin,
            present::plugin,
            connection::plugin,
            input::plugin,
            panel::plugin(export),
            pictures::plugin,
            refining::plugin,
            repainting::plugin,
            idle::plugin,
            recovery::plugin,
            title::plugin,
        ));
        crate::signals::leave_own_console();
        #[cfg(target_os = "macos")]
        app.add_systems(Update, |_: bevy::ecs::system::NonSendMarker, mut is_done: Local<bool>| {
            *is_done = *is_done || crate::window::app::menu::let_quit_ask().is_some();
        });
        let exit = app.run();
        let failure = recovery::LAST_FAILURE.get().map(String::as_str);
        ensure!(exit.is_success(), "{}", failure.unwrap_or("the window closed after an error"));
        Ok(())
    }
}
