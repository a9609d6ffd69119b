//! What a film shows in each of its frames.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The seconds from the blast until the last cubes have landed.
pub const EXPLOSION_SECONDS: f32 = 3.0;
/// Cubes grow only where a generation lasts this many frames, and in this share of it.
pub const FRAMES_TO_GROW: f32 = 2.5;
pub const GROWING_SHARE: f32 = 0.75;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FilmFormat {
    Mp4,
    Gif,
    /// Numbered files.
    Png,
}

impl FilmFormat {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Mp4 => "mp4",
            Self::Gif => "gif",
            Self::Png => "png",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FilmPlan {
    pub first: u64,
    pub steps: u64,
    /// How long a generation lasts.
    pub interval: Duration,
    /// Without it, one frame a generation.
    pub fps: Option<u32>,
    /// Of the camera round the grid, over the whole film.
    pub turns: f32,
    pub explodes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub generation: u64,
    /// How far the cubes have grown from the generation before, from 0 to 1.
    pub growth: f32,
    pub turns: f32,
    /// The seconds since the blast.
    pub explosion: Option<f32>,
}

impl FilmPlan {
    pub fn frame_time(&self) -> Duration {
        self.fps.map_or(self.interval, |fps| Duration::from_secs(1) / fps)
    }

    fn frames_a_generation(&self) -> f64 {
        self.fps.map_or(1.0, |fps| self.interval.as_millis() as f64 * f64::from(fps) / 1000.0)
    }

    fn frames_of_the_run(&self) -> u64 {
        (((self.steps as f64 + 1.0) * self.frames_a_generation()).round() as u64).max(1)
    }

    pub fn frames(&self) -> u64 {
        let blast = (EXPLOSION_SECONDS / self.frame_time().as_secs_f32()).round() as u64;
        self.frames_of_the_run().saturating_add(if self.explodes { blast } else { 0 })
    }

    pub fn cue(&self, frame: u64) -> Cue {
        let each = self.frames_a_generation();
        // The last frame of the run shows the last generation, however few frames there are.
        let is_last = frame + 1 >= self.frames_of_the_run();
        let elapsed = (frame as f64 + 0.5) / each;
        let step = if is_last { self.steps } else { (elapsed as u64).min(self.steps) };
        let grows = step > 0 && !is_last && each >= FRAMES_TO_GROW.into();
        let after_run = (frame + 1).saturating_sub(self.frames_of_the_run());
        Cue {
            generation: self.first.saturating_add(step),
            growth: if grows {
                ((elapsed - step as f64) as f32 / GROWING_SHARE).min(1.0)
            } else {
                1.0
            },
            turns: self.turns * frame as f32 / self.frames() as f32,
            explosion: (after_run > 0).then(|| after_run as f32 * self.frame_time().as_secs_f32()),
        }
    }
}

#[test]
fn a_film_shows_each_generation_for_its_interval_and_then_the_blast() {
    let interval = Duration::from_millis(200);
    let plan = FilmPlan { first: 5, steps: 9, interval, fps: Some(30), turns: 1.0, explodes: true };
    let cues: Vec<Cue> = (0..plan.frames()).map(|frame| plan.cue(frame)).collect();
    assert_eq!(cues.len(), 60 + 90);
    assert!((5..14).all(|at| cues.iter().filter(|cue| cue.generation == at).count() == 6));
    assert!(cues[..6].iter().all(|cue| cue.growth == 1.0) && cues[6].growth < 0.2);
    assert!(cues[6..12].is_sorted_by_key(|cue| cue.growth) && cues[11].growth == 1.0);
    assert!(cues[59].explosion.is_none() && cues[60].explosion.is_some());
    assert_eq!(cues[75].turns, 0.5);
    let plain = FilmPlan { fps: None, explodes: false, ..plan };
    assert!((0..plain.frames()).map(|frame| plain.cue(frame).generation).eq(5..=14));
}
