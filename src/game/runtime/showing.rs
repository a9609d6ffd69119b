//! What front ends are shown.

use super::{
    GLANCE, Game,
    action::Action,
    snapshot::{Activity, Snapshot},
};
use crate::game::base::jobs::Lane;

impl Game {
    pub fn snapshot(&mut self) -> Snapshot {
        self.carry_selection();
        let Self { play, files, memory, .. } = self;
        let world = play.world();
        if self.counted.0 != play.drawn {
            let next = self.show_births.then(|| world.now.clone().generations().nth(1)).flatten();
            let next = next.map(|next| next.grid().clone());
            self.counted = (play.drawn, world.now.grid().population(), next);
        }
        let (drawn, population, next) = self.counted.clone();
        Snapshot {
            universe: world.now.clone(),
            population,
            source: world.source.clone(),
            timeline: world.timeline.clone(),
            world_id: world.id,
            subject: world.subject(),
            drawn,
            steps: play.steps,
            pace: play.pace,
            verdict: world.verdict_now(),
            boxed_in: world.touched_edge,
            advice: world.advice(population),
            stack: play.trail.stack.clone().map(Vec::from),
            ages: play.trail.ages.clone(),
            next,
            forecast: self.discovery.forecaster.latest.clone(),
            is_forecast_current: self.discovery.forecaster.is_current,
            gallery: self.discovery.gallery.clone(),
            is_exploring: self.jobs.is_busy(Lane::Gallery),
            kept_finds: memory.as_ref().map(|memory| memory.finds.clone()).unwrap_or_default(),
            pictures: self.discovery.pictures.clone(),
            inventory: self.discovery.spotter.inventory.clone(),
            ending: self.discovery.spotter.ending.clone(),
            haul: self.discovery.haul.clone(),
            is_hunting: self.jobs.is_busy(Lane::Hunt),
            kept_objects: memory.as_ref().map(|memory| memory.objects.clone()).unwrap_or_default(),
            selection: self.selection.clone(),
            copied: self.copied.clone(),
            notice: play.notice.clone(),
            question: self.question.clone(),
            seeking: play.seek.as_ref().map(|seek| seek.target),
            can_undo: play.history.can_undo(),
            can_redo: play.history.can_redo(),
            unsaved: files.ledger.has_unsaved(world),
            import_options: files.import_options.clone(),
            print: files.print.clone(),
            link: files.link.clone(),
            recent: memory
                .as_ref()
                .map(|memory| memory.settings.recent.clone())
                .unwrap_or_default(),
            kept: memory.as_ref().map(|memory| memory.kept.clone()).unwrap_or_default(),
            has_ended: self.has_ended(),
            activities: self.activities(),
        }
    }

    fn activities(&self) -> Vec<Activity> {
        let seek = self.play.seek.iter().map(|seek| Activity {
            label: format!("Going to generation {}", seek.target),
            share: Some(seek.share()),
            cancel: Some(Action::StopSeeking),
        });
        let lasting = self.jobs.all().iter().filter(|job| job.started.elapsed() >= GLANCE);
        let jobs = lasting.filter(|job| !job.progress.is_cancelled()).filter_map(|job| {
            Some(Activity {
                label: job.label.clone()?,
                share: job.progress.share(),
                cancel: (job.lane != Lane::Keep).then_some(Action::Cancel(job.id)),
            })
        });
        seek.chain(jobs).collect()
    }
}
