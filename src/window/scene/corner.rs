//! The corner cut: when it opens by itself, which corner it takes, and how it eases.

use bevy::prelude::*;

use super::{stage::Stage, view::Status};
use crate::window::{draw::Lens, prelude::*};

pub fn plugin(app: &mut App) {
    app.init_resource::<Corner>();
    app.add_systems(Update, cut_corner.in_set(Phase::Cut));
}

/// A form is cut once it has been closed for this long. Time that it is open counts half against
/// that, since some boxes are closed only in every second generation.
const SECONDS_TO_JUDGE: f32 = 1.1;
const SECONDS_TO_OPEN: f32 = 0.9;
/// One corner closes this much sooner when the camera has gone on to another.
const HASTE: f32 = 3.0;

#[derive(Resource, Default)]
pub struct Corner {
    /// Rises to 1 while the form is closed, and sinks to 0 while it is not.
    closedness: f32,
    /// Whether it is cut with no word from the user.
    pub is_automatic: bool,
    /// For each axis, whether the corner lies at the higher end.
    side: BVec3,
    /// From 0 to 1. `None` before the first frame, which shows a cut at once.
    openness: Option<f32>,
    /// Whether it needs more frames to come to rest.
    pub is_changing: bool,
}

impl Corner {
    fn judge(&mut self, is_closed: bool, seconds: f32) {
        let change = seconds / SECONDS_TO_JUDGE * if is_closed { 1.0 } else { -0.5 };
        self.closedness = (self.closedness + change).clamp(0.0, 1.0);
        self.is_automatic = self.closedness == 1.0 || self.is_automatic && self.closedness > 0.0;
    }

    fn ease(&mut self, is_wanted: bool, nearest: BVec3, seconds: f32) -> f32 {
        let step = seconds / SECONDS_TO_OPEN;
        if self.openness.is_none_or(|openness| openness == 0.0) {
            self.side = nearest;
        }
        let openness = match self.openness {
            None => is_wanted.into(),
            Some(openness) if self.side != nearest => openness - HASTE * step,
            Some(openness) if is_wanted => openness + step,
            Some(openness) => openness - step,
        };
        *self.openness.insert(openness.clamp(0.0, 1.0))
    }
}

fn cut_corner(
    mut corner: ResMut<Corner>,
    mut stage: Single<&mut Stage>,
    packed: Res<PackedSnapshot>,
    settings: Res<Settings>,
    status: Res<Status>,
    lens: Res<Lens>,
    time: Res<Time<Real>>,
) {
    let seconds = time.delta_secs().min(0.25);
    let may_cut = settings.cut == Cut::Auto && settings.tool.orbits() && *status != Status::Picture;
    let is_closed = may_cut && packed.volume.is_closed;
    corner.judge(is_closed, if may_cut { seconds } else { 2.0 * SECONDS_TO_JUDGE });
    let is_wanted =
        stage.mode == Mode::Deep && (settings.cut == Cut::Corner || corner.is_automatic);

    let sides = stage.sides.as_vec3();
    let eye = stage.world_from_cell.inverse().transform_point3(lens.eye.xyz());
    let openness = corner.ease(is_wanted, eye.cmpgt(sides / 2.0), seconds);
    corner.is_changing =
        openness != f32::from(is_wanted) || corner.closedness != f32::from(is_closed);

    let depth = (sides / 2.0 * EaseFunction::SmoothStep.sample_clamped(openness)).as_ivec3();
    let first = IVec3::select(corner.side, stage.sides.as_ivec3() - depth, IVec3::ZERO);
    let is_cut = depth.min_element() > 0 && stage.mode == Mode::Deep;
    stage.shown.corner = is_cut.then(|| [first, first + depth - 1]);
}
