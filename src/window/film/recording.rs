//! What the window showed while it was recording. The film is drawn from this afterwards.

use std::{sync::Arc, time::Duration};

use super::{Moment, offscreen::Shot};
use crate::{game::WorldView, window::state::plan::GROWING_SHARE};

pub const FRAME_TIME: Duration = Duration::from_nanos(1_000_000_000 / 30);
const LONGEST: Duration = Duration::from_secs(600);
/// Each edit keeps a copy of the world.
const MOST_BYTES: usize = 256 << 20;

#[derive(Default)]
pub struct Recording {
    /// At most one for each frame of the film, with the seconds since it began.
    moments: Vec<(f64, Moment)>,
    bytes: usize,
}

impl Recording {
    /// Takes a frame of the window, and says whether there is room for more.
    pub fn add(&mut self, seconds: f64, mut moment: Moment) -> bool {
        if let Some((then, last)) = self.moments.last() {
            if seconds - then < FRAME_TIME.as_secs_f64() {
                return true;
            }
            let look =
                |it: &WorldView| (it.timeline.revision(), it.stack.is_some(), it.next.is_some());
            if look(&last.of.world) == look(&moment.of.world) {
                moment.of = last.of.clone()
            } else {
                self.bytes += moment.of.world.now.bytes()
            }
            if last.shot.settings == moment.shot.settings {
                moment.shot.settings = last.shot.settings.clone();
            }
        }
        self.moments.push((seconds, moment));
        seconds < LONGEST.as_secs_f64() && self.bytes < MOST_BYTES
    }

    pub fn frames(&self) -> u64 {
        self.moments
            .last()
            .map_or(0, |(seconds, _)| (seconds / FRAME_TIME.as_secs_f64()) as u64 + 1)
    }

    /// A frame of the film. It lies between two of the window's, however slow those were.
    pub fn moment(&self, frame: u64) -> Moment {
        let seconds = frame as f64 * FRAME_TIME.as_secs_f64();
        let index = self.moments.partition_point(|(then, _)| *then <= seconds).saturating_sub(1);
        let (from, before) = &self.moments[index];
        let (to, after) = self.moments.get(index + 1).unwrap_or(&self.moments[index]);
        let share = if to > from { ((seconds - from) / (to - from)).max(0.0) as f32 } else { 0.0 };
        let between = |a: f32, b: f32| a + (b - a) * share;
        let is_same_run = Arc::ptr_eq(&before.of, &after.of);
        let steps = after.generation.saturating_sub(before.generation) * u64::from(is_same_run);
        let generation = before.generation + (steps as f32 * share) as u64;
        let earlier = self.moments[..=index].iter().rev();
        let since =
            earlier.take_while(|(_, it)| it.generation == generation).last().map(|(then, _)| *then);
        let lasts = before.of.world.pace.interval.as_secs_f32().clamp(1e-3, 1.0) * GROWING_SHARE;
        let growth = since.filter(|_| before.shot.settings.look.growth).map_or(1.0, |since| {
            ((seconds - since + FRAME_TIME.as_secs_f64() / 2.0) as f32 / lasts).min(1.0)
        });
        let (a, b) = (&before.shot, &after.shot);
        let shot = Shot {
            settings: a.settings.clone(),
            pose: a.pose.zip(b.pose).map(|(a, b)| a.toward(b, share)),
            turn: a.turn.slerp(b.turn, share),
            growth,
            explosion: a.explosion.map(|a| between(a, b.explosion.unwrap_or(0.0))),
        };
        Moment { of: before.of.clone(), generation, shot }
    }
}

#[test]
fn a_slow_window_gives_a_smooth_film() {
    use crate::window::scene::Pose;
    let of = Arc::new(crate::game::tests::game("Glider").snapshot());
    let mut recording = Recording::default();
    for (second, generation) in [(0.0, 0), (1.0, 10), (2.0, 10)] {
        let pose = Some(Pose { yaw: second, ..Pose::home(Default::default()) });
        let (settings, turn) = Default::default();
        let shot = Shot { settings, pose, turn, growth: 1.0, explosion: None };
        assert!(recording.add(second.into(), Moment { of: of.clone(), generation, shot }));
    }
    assert_eq!(recording.frames(), 61);
    let middle = recording.moment(16);
    assert!(middle.generation == 5 && (middle.shot.pose.unwrap().yaw - 16.0 / 30.0).abs() < 1e-4);
    assert_eq!(recording.moment(60).generation, 10);
}
