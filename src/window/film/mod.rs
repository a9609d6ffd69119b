//! Stills and films, drawn frame by frame from a snapshot's timeline.

mod clip;
pub mod encoding;
pub mod offscreen;
pub mod pictures;
pub mod recording;

use std::{f32::consts::TAU, path::Path, sync::Arc, time::Duration};

use anyhow::{Context, Result};
use image::DynamicImage;
use voxlife::formats::{Guard, WriteError};

use super::prelude::*;
use encoding::{FilmFile, write_png};
use offscreen::{OffscreenRenderer, Shot};

/// One frame: a generation of some timeline, and how it is seen.
#[derive(Clone)]
pub struct Moment {
    pub of: Arc<Snapshot>,
    pub generation: u64,
    pub shot: Shot,
}

/// Draws moments, in any order but quickest forward.
pub struct Projector<'a> {
    renderer: OffscreenRenderer,
    replay: Option<(Arc<Snapshot>, Wanted, Replay)>,
    pack: Box<dyn FnMut(Snapshot) -> PackedSnapshot>,
    size: [u32; 2],
    progress: &'a Progress,
    /// By default it replaces no file.
    guard: Guard,
}

impl<'a> Projector<'a> {
    pub fn new(options: SceneOptions, progress: &'a Progress) -> Result<Self> {
        let size = options.resolution;
        let renderer = OffscreenRenderer::new(options)?;
        Ok(Self {
            renderer,
            replay: None,
            pack: Box::new(PackedSnapshot::packer()),
            size,
            progress,
            guard: Guard::default(),
        })
    }

    /// Puts a moment in place, and returns it with the pose that the camera has taken. Blasts throw
    /// their cubes only in a `film`.
    fn arrange(&mut self, mut moment: Moment, after: Duration, film: bool) -> Result<Moment> {
        let Moment { of, generation, shot } = &moment;
        let wanted = Wanted {
            stack: of.world.stack.is_some(),
            ages: shot.settings.look.colouring == Colouring::Age,
        };
        self.replay.take_if(|(earlier, had, _)| !Arc::ptr_eq(earlier, of) || *had != wanted);
        let (.., replay) = match &mut self.replay {
            Some(replay) => replay,
            none => {
                self.renderer.abilities.limit()(of.world.view.size(), of.world.now.rule())?;
                let aspect = f64::from(self.size[0]) / f64::from(self.size[1]);
                none.insert((of.clone(), wanted, Replay::new((**of).clone(), wanted, aspect)?))
            }
        };
        let snapshot =
            replay.at(*generation, self.progress).filter(|_| !self.progress.is_cancelled());
        let mut snapshot = snapshot.ok_or(WriteError::Cancelled)?;
        // The shot says how far cubes have grown, whatever the pace was.
        snapshot.world.pace = Default::default();
        snapshot.world.craters.retain(|_| film);
        snapshot.world.verdict.take_if(|verdict| verdict.since() > *generation);
        moment.shot.pose = Some(self.renderer.arrange((self.pack)(snapshot), shot, after));
        Ok(moment)
    }

    /// Lets a camera that follows the cells catch up with them.
    fn settle(&mut self, mut moment: Moment) -> Result<Moment> {
        for _ in 0..if moment.shot.settings.look.follow { 20 } else { 1 } {
            moment = self.arrange(moment, Duration::from_millis(250), false)?;
        }
        Ok(moment)
    }

    pub fn still(&mut self, moment: Moment, path: &Path) -> Result<()> {
        // The explosion throws the cubes that are in view, so the view comes first.
        let whole =
            Moment { shot: Shot { explosion: None, ..moment.shot.clone() }, ..moment.clone() };
        let pose = self.settle(whole)?.shot.pose;
        self.arrange(
            Moment { shot: Shot { pose, ..moment.shot }, ..moment },
            Duration::ZERO,
            false,
        )?;
        write_png(
            &self.renderer.picture(self.renderer.abilities.still_samples(), true)?,
            path,
            &self.guard,
            &self.progress.cancel,
        )
    }

    /// `moment` gives each frame from its number and the frame before, as that was drawn.
    pub fn film(
        &mut self,
        path: &Path,
        format: FilmFormat,
        frames: u64,
        frame_time: Duration,
        mut moment: impl FnMut(u64, Option<&Moment>) -> Moment,
    ) -> Result<()> {
        let progress = self.progress;
        let file = FilmFile {
            path,
            format,
            size: self.size,
            frames,
            frame_time,
            cancel: &progress.cancel,
            guard: &self.guard.clone(),
        };
        file.check()?;
        let mut last = self.settle(moment(0, None))?;
        let draw = |frame| -> Result<DynamicImage> {
            progress.set(frame, frames);
            last = self.arrange(moment(frame, Some(&last)), frame_time, true)?;
            self.renderer.picture(self.renderer.abilities.film_samples(), format == FilmFormat::Png)
        };
        file.write((0..frames).map(draw))
    }

    /// A film of the timeline, which starts from this moment's view.
    pub fn planned(
        &mut self,
        from: &Moment,
        plan: FilmPlan,
        path: &Path,
        format: FilmFormat,
    ) -> Result<()> {
        let mut turned = 0.0;
        self.film(path, format, plan.frames(), plan.frame_time(), |frame, last| {
            let cue = plan.cue(frame);
            let mut pose = last.unwrap_or(from).shot.pose;
            let turn = cue.turns - std::mem::replace(&mut turned, cue.turns);
            if let Some(pose) = &mut pose {
                pose.yaw += TAU * turn;
            }
            let growth = if from.shot.settings.look.growth { cue.growth } else { 1.0 };
            let shot = Shot { pose, growth, explosion: cue.explosion, ..from.shot.clone() };
            Moment { of: from.of.clone(), generation: cue.generation, shot }
        })
    }
}

/// `voxlife render`: a film by a plan, or with no format a still of its last generation.
pub fn render(
    start: Snapshot,
    options: SceneOptions,
    plan: FilmPlan,
    path: &Path,
    guard: Guard,
    format: Option<FilmFormat>,
    progress: &Progress,
) -> Result<()> {
    let mut settings = Settings::default().with(&options);
    // A still that nobody has framed is filled with its cells.
    let is_unframed =
        options.zoom.is_none() && options.pan.is_none() && options.cut.slice().is_none();
    settings.look.follow |= format.is_none() && is_unframed && !start.world.now.is_flat();
    let shot = Shot {
        settings: Arc::new(settings),
        pose: None,
        turn: options.turn(),
        growth: 1.0,
        explosion: None,
    };
    let moment =
        Moment { of: Arc::new(start), generation: plan.first.saturating_add(plan.steps), shot };
    let mut projector = Projector { guard, ..Projector::new(options, progress)? };
    match format {
        Some(format) => projector.planned(&moment, plan, path, format),
        None => projector.still(moment, path),
    }
    .with_context(|| format!("cannot write {}", path.display()))
}
