//! What a front end sees of the world in play. It shares the game's cells, and never changes.

use std::sync::Arc;

use voxlife::life::{Ball, Count, Grid, Setup, Site, Symmetries, Universe, Verdict};

use crate::game::{
    base::{Revision, Subject},
    world::{
        blast::Crater,
        pace::Pace,
        play::{Drawn, Play},
        schedule::Change,
        state::Source,
        timeline::Timeline,
        viewport::{View, Viewport},
    },
};

#[derive(Clone)]
pub struct WorldView {
    pub now: Universe,
    /// The part of it that is drawn.
    pub view: View,
    /// Up to the largest `u64`, and then in full.
    pub population: u64,
    pub whole_population: Count,
    pub viewport: Viewport,
    pub source: Source,
    pub timeline: Arc<Timeline>,
    /// Those of the timeline. A replay adds the ones that it makes.
    pub craters: Vec<Crater>,
    /// Whether it is random, with nothing drawn in it, so that a click can harm no work.
    pub is_random_only: bool,
    /// Changes when the timeline would replay otherwise.
    pub subject: Subject,
    /// Changes when there may be other cells to draw.
    pub drawn: Revision,
    /// Steps taken since the game began.
    pub steps: u64,
    pub pace: Pace,
    pub verdict: Option<Verdict>,
    /// Whether a dead edge had a part in the verdict.
    boxed_in: bool,
    pub advice: Option<&'static str>,
    /// The time stack's generations, oldest first, while it is shown.
    pub stack: Option<Vec<Grid>>,
    /// Six bit planes of each cell's age, while those are counted.
    pub ages: Option<Arc<Vec<u64>>>,
    /// The next generation, while births are shown.
    pub next: Option<Grid>,
    /// The generation that a long seek is on its way to.
    pub seeking: Option<u64>,
    pub can_undo: bool,
    pub can_redo: bool,
}

impl WorldView {
    pub fn of(play: &mut Play) -> Self {
        let Drawn { view, population: whole_population, next } =
            play.screen.drawn(&play.worlds.shown.now);
        let population = whole_population.try_into().unwrap_or(u64::MAX);
        let world = play.world();
        Self {
            now: world.now.clone(),
            view,
            viewport: play.screen.viewport,
            source: world.source.clone(),
            timeline: world.timeline.clone(),
            craters: world.timeline.craters().to_vec(),
            is_random_only: world.setup().is_some(),
            subject: world.subject(),
            drawn: play.revision(),
            steps: play.steps,
            pace: play.pace,
            verdict: world.verdict_now(),
            boxed_in: world.touched_edge && !world.now.is_endless(),
            advice: world.advice(population),
            population,
            whole_population,
            stack: play.screen.trail.stack.clone().map(Vec::from),
            ages: play.screen.trail.ages.clone(),
            next,
            seeking: play.seek.as_ref().map(|seek| seek.target),
            can_undo: play.history.can_undo(),
            can_redo: play.history.can_redo(),
        }
    }

    /// The box's size, or how an endless world is shown.
    pub fn size_text(&self) -> String {
        match (self.now.is_endless(), self.view.area.scale) {
            (false, _) => self.now.size().to_string(),
            (_, 0) => "endless".into(),
            (_, scale @ ..14) => format!("endless, 1:{}", 1 << scale),
            (_, scale) => format!("endless, 1:{:.0e}", f64::from(scale).exp2()),
        }
    }

    /// The random start from which the rule and the blasts alone give this whole run.
    pub fn replaying_setup(&self) -> Option<Setup> {
        let Self { now, timeline, .. } = self;
        let soup = self.source.soup().filter(|_| self.is_random_only && timeline.first() == 0)?;
        let setup = Setup::of(now, soup);
        let is_explained = |then: &Universe| {
            let is_blasted = self.craters.iter().any(|it| it.generation() == then.generation());
            (then.generation() == 0 || is_blasted) && Setup::of(then, soup) == setup
        };
        let replays = timeline.edited().all(|edit| is_explained(edit.universe))
            && timeline.schedule().0.iter().all(|(_, change)| matches!(change, Change::Blast(_)))
            && !now.site().is_some_and(Site::is_custom);
        replays.then_some(setup)
    }

    /// The options that make its blasts from a generation on, and those still to come.
    pub fn blast_flags(&self, from: u64) -> Vec<String> {
        let is_symmetric =
            self.source.grew_from().is_some_and(|soup| soup.symmetry != Symmetries::None);
        let made = self.craters.iter().map(|it| (it.generation(), it.balls[0], it.balls.len() > 1));
        let to_come = self.timeline.schedule().0.iter().filter_map(|(at, change)| match change {
            Change::Blast(blast) if *at > self.timeline.head() => {
                Some((*at, blast.ball, blast.mirrored_as.is_some()))
            }
            _ => None,
        });
        let flag = |(generation, ball, is_mirrored): (u64, Ball, bool)| {
            let name = if is_symmetric && !is_mirrored { "crater" } else { "blast" };
            format!("--{name} {ball}@{generation}")
        };
        made.chain(to_come).filter(|(generation, ..)| *generation >= from).map(flag).collect()
    }

    /// The verdict in words.
    pub fn verdict_text(&self) -> Option<String> {
        let place = if self.boxed_in { ", inside this box" } else { "" };
        self.verdict.map(|verdict| format!("{verdict}{place}"))
    }
}
