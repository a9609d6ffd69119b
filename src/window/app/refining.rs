//! How carefully the window draws: quickly while things move, and ever finer once they rest.

use bevy::prelude::*;

use crate::window::{
    draw::{DrawList, Passes, Sampling, device::Device},
    prelude::*,
    scene::{FrameRate, Growth, SkyDetail},
    state::plan::{FRAMES_TO_GROW, GROWING_SHARE},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Refinement>();
    app.add_systems(Update, (grow.in_set(Phase::Stage), refine.after(Phase::Draw)));
}

/// A pause in a drag is no rest.
const FRAMES_TO_REST: u32 = 2;
/// Below this frame rate, a graphics card too draws moving frames only once.
const LEAST_FLUENT_RATE: u32 = 24;

#[derive(Resource, Default)]
pub struct Refinement {
    earlier: Option<DrawList>,
    still_frames: u32,
    samples: u32,
    is_card_slow: bool,
    pub is_finished: bool,
}

fn refine(
    mut list: ResMut<DrawList>,
    mut refinement: ResMut<Refinement>,
    mut sky: ResMut<SkyDetail>,
    device: Res<Device>,
    packed: Res<PackedSnapshot>,
    rate: Res<FrameRate>,
    time: Res<Time<Real>>,
) {
    let is_running = packed.game.world.pace.running;
    *sky = if is_running { SkyDetail::Quick } else { SkyDetail::Fine };
    let is_same =
        refinement.earlier.as_ref().is_some_and(|earlier| earlier.shows_the_same_as(&list));
    refinement.earlier = Some(list.clone());
    refinement.still_frames =
        if is_same && !is_running { refinement.still_frames.saturating_add(1) } else { 0 };
    // Software draws on the cores that the forecast needs, so it sleeps until that is in.
    let is_forecast_due =
        packed.game.discover.forecast.is_some() && !packed.game.discover.is_forecast_current;
    let is_resting = refinement.still_frames >= FRAMES_TO_REST;
    let gives_way = device.is_software && is_forecast_due && refinement.samples == 0;
    refinement.is_finished = is_resting && gives_way;
    if !is_resting || gives_way {
        // The first frames wait for shaders.
        let is_telling = is_running && time.elapsed_secs() > 5.0;
        refinement.is_card_slow |=
            is_telling && rate.0.is_some_and(|rate| rate < LEAST_FLUENT_RATE);
        refinement.samples = 0;
        // 2D stays crisp, and debris costs by the cube and not by the pixel.
        let is_marched = packed.volume.sides.z > 1 && list.cells.is_some();
        let (shadow_texels, passes) = match (device.is_software, refinement.is_card_slow) {
            (true, _) => (160, if is_marched { Passes::Coarse } else { Passes::One }),
            (_, true) => (768, Passes::One),
            _ => (1024, Passes::Averaged(0..3)),
        };
        list.sampling = Sampling { shadow_texels, passes };
        return;
    }
    let most = device.still_samples();
    let from = refinement.samples;
    refinement.samples = (from + if device.is_software { 1 } else { 3 }).min(most);
    refinement.is_finished = from == most;
    list.sampling = device.finely(from..refinement.samples);
}

fn grow(
    mut growth: ResMut<Growth>,
    mut shown: Local<(u64, f64)>,
    packed: Res<PackedSnapshot>,
    settings: Res<Settings>,
    rate: Res<FrameRate>,
    time: Res<Time<Real>>,
) {
    let now = time.elapsed_secs_f64();
    if shown.0 != packed.game.world.steps {
        *shown = (packed.game.world.steps, now - time.delta_secs_f64() / 2.0);
    }
    let pace = packed.game.world.pace;
    let seconds = pace.interval.as_secs_f32().min(1.0);
    let has_frames = seconds * rate.0.unwrap_or(0) as f32 >= FRAMES_TO_GROW;
    let grown = (now - shown.1) as f32 / (seconds * GROWING_SHARE);
    growth.0 =
        if settings.look.growth && pace.running && has_frames { grown.min(1.0) } else { 1.0 };
}
