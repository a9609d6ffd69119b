//! A graphics device can fail, as when its driver is reset. The world does not depend on it.

use std::{sync::OnceLock, time::Duration};

use bevy::{
    diagnostic::FrameCount,
    prelude::*,
    render::{
        RenderApp, RenderStartup,
        error_handler::{RenderError, RenderErrorHandler, RenderErrorPolicy},
        render_resource::SpecializedRenderPipelines,
        renderer::RenderDevice,
    },
};
use bevy_egui::render::{
    EguiPipeline,
    systems::{EguiRenderData, EguiTransforms},
};

use super::refining::Refinement;
use crate::{
    console::say,
    window::{
        draw::{
            adapter::find_adapter,
            device::{Device, Trial},
        },
        prelude::*,
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Failures>().insert_resource(RenderErrorHandler(recover));
    app.sub_app_mut(RenderApp).add_systems(RenderStartup, renew_panel);
    if app.world().resource::<Device>().trial == Trial::Lost {
        app.add_systems(First, |frames: Res<FrameCount>, device: Res<RenderDevice>| {
            if frames.0 == 5 {
                device.wgpu_device().destroy();
            }
        });
    }
}

/// A device that fails more often than this in a minute will not get better.
const MOST_FAILURES: usize = 3;

/// Why the window had to close.
pub static LAST_FAILURE: OnceLock<String> = OnceLock::new();

/// When the device failed.
#[derive(Resource, Default)]
struct Failures(Vec<Duration>);

fn recover(error: &RenderError, world: &mut World, _: &mut World) -> RenderErrorPolicy {
    let now = world.resource::<Time<Real>>().elapsed();
    let Failures(failures) = &mut *world.resource_mut();
    failures.retain(|&then| now - then < Duration::from_secs(60));
    failures.push(now);
    let chosen = if failures.len() > MOST_FAILURES { None } else { find_adapter().ok() };
    let Some(chosen) = chosen else {
        let cause = format!("{:?} {}", error.ty, error.description.lines().next().unwrap_or(""));
        _ = LAST_FAILURE.set(format!(
            "the graphics device failed: {}. `voxlife --resume` opens your world again",
            cause.trim()
        ));
        world.write_message(AppExit::error());
        return RenderErrorPolicy::StopRendering;
    };
    let notice = "The graphics device failed, and was started again.";
    say(notice);
    world.write_message(Intent::from(Action::Inform(notice.into())));
    world.insert_resource(Refinement::default());
    RenderErrorPolicy::Recover(chosen.into_settings().into())
}

/// bevy_egui makes these only once, for the first device.
fn renew_panel(world: &mut World) {
    let pipeline = EguiPipeline::from_world(world);
    world.insert_resource(pipeline);
    world.insert_resource(SpecializedRenderPipelines::<EguiPipeline>::default());
    world.insert_resource(EguiTransforms::default());
    world.insert_resource(EguiRenderData::default());
}
