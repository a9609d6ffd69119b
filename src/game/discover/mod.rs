//! The forecast, surprises, the gallery and objects: it starts their jobs, and keeps what they find.

pub mod dials;
pub mod forecast;
pub mod gallery;
pub mod surprise;

use std::{sync::Arc, time::Instant};

use voxlife::{
    life::{Palette, Preset},
    search::{Find, Setup},
};

use super::{
    base::{
        ids::Subject,
        jobs::{Jobs, Lane},
    },
    objects::{hunt::Haul, inventory::Spotter},
    runtime::outcome::Outcome,
    world::{play::Play, state::World, tuning::follows_its_start},
};
use forecast::{Forecaster, Query};
use gallery::{Pick, Tile};

const SURPRISES_REMEMBERED: usize = 9;

/// By this generation a random start has become what it will be.
const GROWN: u64 = 20;

#[derive(Default)]
pub struct Discovery {
    pub forecaster: Forecaster,
    pub gallery: Vec<Tile>,
    /// The pictures of presets and kept finds.
    pub pictures: Vec<Tile>,
    pub palette: Palette,
    pub spotter: Spotter,
    pub haul: Option<Arc<Haul>>,
    surprises: Vec<Find>,
}

pub fn rescue(jobs: &mut Jobs<Outcome>, play: &Play) {
    let (world, kept) = (play.world(), play.last_dial);
    let from = world.likely_setup();
    let label = Some("Looking for a setting that lives".into());
    jobs.replace(Lane::Search, label, world.subject(), move |worker| {
        let (setup, changes) = surprise::rescue(from, kept, &worker.progress)?;
        Ok(Outcome::Rescued { setup, changes })
    });
}

impl Discovery {
    pub fn tend(&mut self, jobs: &mut Jobs<Outcome>, play: &Play, now: Instant) {
        self.spotter.tend(jobs, play, now);
        let Some(handling) = self.forecaster.handling else { return };
        let world = play.world();
        let has_spawn = world.source.soup().is_some();
        let is_sown_again = has_spawn && world.now.grid().is_empty() || follows_its_start(play);
        let cells = (!is_sown_again).then(|| (world.subject(), world.now.generation()));
        let setup = world.likely_setup();
        let is_tried_whole = setup.for_trial().size == setup.size;
        let is_grown = world.now.generation() >= GROWN && !world.now.grid().is_empty();
        let query =
            Query { handling, is_grown, setup, has_spawn, cells: cells.filter(|_| is_tried_whole) };
        if self.forecaster.takes_up(query, play.pace.running, now) {
            let cells = world.now.clone();
            jobs.replace(Lane::Forecast, None, world.subject(), move |worker| {
                let forecast = query.answer(cells, &worker.progress);
                Ok(forecast
                    .map_or(Outcome::Nothing, |forecast| Outcome::Forecast(Arc::new(forecast))))
            });
        }
    }

    pub fn surprise(&self, jobs: &mut Jobs<Outcome>, world: &World, related: bool) {
        let like = world.likely_setup();
        let recent = self.surprises.clone();
        jobs.replace(
            Lane::Search,
            Some("Looking for a rule".into()),
            world.subject(),
            move |worker| {
                Ok(Outcome::Surprise(surprise::surprise(like, related, &recent, &worker.progress)?))
            },
        );
    }

    pub fn take_surprise(&mut self, find: Find) -> Pick {
        self.surprises.insert(0, find);
        self.surprises.truncate(SURPRISES_REMEMBERED);
        Pick::of(find)
    }

    pub fn fill_gallery(&mut self, jobs: &mut Jobs<Outcome>, world: &World, like: Option<Setup>) {
        self.gallery.clear();
        let explorer = surprise::explorer(like.unwrap_or(world.likely_setup()), like.is_some());
        let palette = self.palette;
        jobs.replace(Lane::Gallery, None, Subject::default(), move |worker| {
            let show = |tile| worker.report(Outcome::Tile(tile));
            gallery::fill(explorer, palette, &worker.progress, show).map(|()| Outcome::Nothing)
        });
    }

    /// Draws those of the presets and of these finds that have no picture yet.
    pub fn draw_pictures(&mut self, jobs: &mut Jobs<Outcome>, kept: &[Pick]) {
        let mut picks: Vec<Pick> =
            kept.iter().cloned().chain(Preset::in_menu_order().map(Pick::of_preset)).collect();
        self.pictures.retain(|tile| picks.contains(&tile.pick));
        picks.retain(|pick| self.pictures.iter().all(|tile| tile.pick != *pick));
        let palette = self.palette;
        jobs.replace(Lane::Pictures, None, Subject::default(), move |worker| {
            for pick in picks.into_iter().take_while(|_| !worker.progress.is_cancelled()) {
                worker.report(Outcome::Tile(pick.tile(palette, false)?));
            }
            Ok(Outcome::Nothing)
        });
    }
}
