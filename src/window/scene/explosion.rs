//! The explosion's course: how long the cubes fly, and how they come back.

use bevy::prelude::*;

use crate::window::state::plan::EXPLOSION_SECONDS;

const RETURNING: f32 = 1.3;
/// The camera waits for the form to burst, and then pulls back to see the cubes land.
const WIDEST_ZOOM: f32 = 0.46;
const PULLING_BACK: [f32; 2] = [0.35, 2.2];

#[derive(Component, Default)]
pub enum Explosion {
    #[default]
    Whole,
    /// The cubes are being gathered on another thread.
    Priming,
    /// With the time along the cubes' paths. A film sets that itself, and has no `since`.
    Flying { since: Option<f64>, seconds: f32 },
}

impl Explosion {
    pub fn is_under_way(&self) -> bool {
        !matches!(self, Self::Whole)
    }

    pub fn seconds(&self) -> Option<f32> {
        if let Self::Flying { seconds, .. } = self { Some(*seconds) } else { None }
    }

    pub fn hides_scene(&self) -> bool {
        self.seconds().is_some()
    }

    /// The zoom to use in place of this one.
    pub fn widened(&self, zoom: f32) -> f32 {
        let [from, to] = PULLING_BACK;
        let share = (self.seconds().unwrap_or(0.0) - from) / (to - from);
        let pulled = EaseFunction::SmoothStep.sample_clamped(share);
        1.0 / zoom.recip().lerp(zoom.min(WIDEST_ZOOM).recip(), pulled)
    }
}

/// The time along the cubes' paths: forward, and then eased back to the start. `None` once over.
pub fn flight_time(elapsed: f32) -> Option<f32> {
    match (elapsed - EXPLOSION_SECONDS) / RETURNING {
        ..0.0 => Some(elapsed),
        back @ ..1.0 => {
            Some(EXPLOSION_SECONDS * (1.0 - EaseFunction::CubicOut.sample_clamped(back)))
        }
        _ => None,
    }
}

#[test]
fn time_runs_evenly_forward_then_back_to_the_start() {
    assert_eq!([0.0, 0.5, 2.0].map(flight_time), [Some(0.0), Some(0.5), Some(2.0)]);
    let back: Vec<f32> =
        (0..130).filter_map(|tick| flight_time(EXPLOSION_SECONDS + tick as f32 / 100.0)).collect();
    assert!(back.is_sorted_by(|a, b| a >= b) && back[0] == EXPLOSION_SECONDS && back[129] < 1e-3);
    assert_eq!(flight_time(EXPLOSION_SECONDS + RETURNING + 0.01), None);
}
