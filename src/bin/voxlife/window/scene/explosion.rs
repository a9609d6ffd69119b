//! The explosion's course: how long the cubes fly, and how they come back.

use std::sync::{Arc, OnceLock};

use bevy::prelude::*;

use crate::window::draw::DebrisCorner;

pub const GRAVITY: Vec3 = Vec3::new(0.0, -1.3, 0.0);
const FLYING: f32 = 2.2;
const RETURNING: f32 = 1.3;

#[derive(Resource, Default)]
pub enum Explosion {
    #[default]
    Whole,
    /// The cubes are being gathered on another thread.
    Priming(Arc<OnceLock<Arc<Vec<DebrisCorner>>>>),
    Flying {
        since: f64,
    },
}

impl Explosion {
    pub fn is_under_way(&self) -> bool {
        !matches!(self, Self::Whole)
    }

    pub fn hides_scene(&self) -> bool {
        matches!(self, Self::Flying { .. })
    }
}

/// The time along the cubes' paths: forward, and then eased back to the start. `None` once over.
pub fn flight_time(elapsed: f32) -> Option<f32> {
    match (elapsed - FLYING) / RETURNING {
        ..0.0 => Some(elapsed),
        back @ ..1.0 => Some(FLYING * (1.0 - EaseFunction::CubicOut.sample_clamped(back))),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_runs_evenly_forward_then_back_to_the_start() {
        assert_eq!([0.0, 0.5, 2.0].map(flight_time), [Some(0.0), Some(0.5), Some(2.0)]);
        let back: Vec<f32> =
            (0..130).filter_map(|tick| flight_time(FLYING + tick as f32 / 100.0)).collect();
        assert!(back.is_sorted_by(|a, b| a >= b) && back[0] == FLYING && back[129] < 1e-3);
        assert_eq!(flight_time(FLYING + RETURNING + 0.01), None);
    }
}
