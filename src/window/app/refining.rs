//! How carefully the window draws: quickly while things move, and ever finer once they rest.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::{prelude::*, render::extract_resource::ExtractResource};

use crate::window::{
    draw::{DrawList, Passes, Sampling, device::Device},
    prelude::*,
    scene::{FrameRate, Growth, SkyDetail},
    state::plan::{FRAMES_TO_GROW, GROWING_SHARE},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Refinement>().init_resource::<Presented>();
    app.add_systems(Update, (grow.in_set(Phase::Stage), refine.after(Phase::Draw)));
}

/// A pause in a drag is no rest.
const FRAMES_TO_REST: u32 = 2;
/// Below this frame rate, a graphics card too draws moving frames only once.
const LEAST_FLUENT_RATE: u32 = 24;

/// What the renderer drew in the last frame. A hidden window draws nothing.
#[derive(Resource, ExtractResource, Clone, Default)]
pub struct Presented(Arc<Mutex<Option<Passes>>>);

impl Presented {
    pub fn replace(&self, passes: Option<Passes>) -> Option<Passes> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), passes)
    }
}

#[derive(Resource, Default)]
pub struct Refinement {
    earlier: Option<DrawList>,
    still_frames: u32,
    /// The samples that have been drawn of a picture at rest.
    samples: Option<u32>,
    slowness: Slowness,
    pub is_finished: bool,
    pub was_drawn: bool,
}

/// A slow card gets less to do for a while, which is twice as long each time that it is still slow.
#[derive(Default)]
struct Slowness {
    until: f32,
    seconds: f32,
    /// When the world last began to run. Until a second later, the frame rate is of other work.
    running_since: f32,
}

impl Slowness {
    fn is_slow(&mut self, now: f32, rate_of_run: Option<u32>) -> bool {
        // The first frames wait for shaders.
        let is_telling = now > self.until.max(self.running_since).max(4.0) + 1.0;
        match rate_of_run {
            None => self.running_since = now,
            Some(rate) if is_telling && rate < LEAST_FLUENT_RATE => {
                self.seconds = (self.seconds * 2.0).clamp(4.0, 120.0);
                self.until = now + self.seconds;
            }
            Some(_) if now > self.until + 5.0 => self.seconds = 0.0,
            Some(_) => {}
        }
        now < self.until
    }
}

fn refine(
    mut list: ResMut<DrawList>,
    mut refinement: ResMut<Refinement>,
    mut sky: ResMut<SkyDetail>,
    device: Res<Device>,
    packed: Res<PackedSnapshot>,
    rate: Res<FrameRate>,
    presented: Res<Presented>,
    time: Res<Time<Real>>,
) {
    let drawn = presented.replace(None);
    refinement.was_drawn = drawn.is_some();
    if let (Some(samples), Some(Passes::Averaged(drawn))) = (&mut refinement.samples, drawn) {
        *samples = drawn.end;
    }
    let is_running = packed.game.world.pace.running;
    let is_card_slow =
        refinement.slowness.is_slow(time.elapsed_secs(), rate.0.filter(|_| is_running));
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
    let gives_way = device.is_software && is_forecast_due && refinement.samples.is_none();
    refinement.is_finished = is_resting && gives_way;
    if !is_resting || gives_way {
        refinement.samples = None;
        // 2D stays crisp.
        let is_deep = packed.volume.sides.z > 1;
        let (shadow_texels, passes) = match (device.is_software, is_card_slow) {
            // The shadow of an explosion spreads over the whole ground.
            (true, _) if list.cells.is_none() => (384, Passes::Coarse),
            (true, _) => (160, if is_deep { Passes::Coarse } else { Passes::One }),
            (_, true) => (768, Passes::One),
            _ => (1024, Passes::Averaged(0..3)),
        };
        list.sampling = Sampling { shadow_texels, passes };
        return;
    }
    let most = device.still_samples();
    let from = *refinement.samples.get_or_insert(0);
    let more = if device.is_software || is_card_slow { 1 } else { 3 };
    refinement.is_finished = from == most;
    list.sampling = device.finely(from..(from + more).min(most));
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

#[test]
fn only_samples_that_were_drawn_are_counted() {
    let mut app = crate::window::tests::headless("size=8");
    app.add_plugins(plugin);
    let mut frame = |is_drawn: bool| {
        app.update();
        let passes = app.world().resource::<DrawList>().sampling.passes.clone();
        app.world().resource::<Presented>().replace(is_drawn.then(|| passes.clone()));
        passes
    };
    assert_eq!((0..30).map(|_| frame(false)).last(), Some(Passes::Averaged(0..1)));
    let asked = [true, true, false, false, true, true].map(&mut frame);
    assert_eq!(asked, [0..1, 1..2, 2..3, 2..3, 2..3, 3..4].map(Passes::Averaged));
}

#[test]
fn one_stall_lowers_the_quality_for_seconds_and_a_slow_card_for_most_of_the_time() {
    let slow_tenths = |rate: fn(u16) -> u32| {
        let mut slowness = Slowness::default();
        (0..6000)
            .filter(|&tenth| slowness.is_slow(f32::from(tenth) / 10.0, Some(rate(tenth))))
            .count()
    };
    assert_eq!(slow_tenths(|_| 60), 0);
    assert_eq!(slow_tenths(|tenth| if tenth == 100 { 5 } else { 60 }), 40);
    assert!(slow_tenths(|_| 10) > 5800);
}
