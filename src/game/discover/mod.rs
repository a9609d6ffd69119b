//! Finding worlds worth a look: the forecast, Make it live, surprises and the gallery.

pub mod dials;
pub mod forecast;
pub mod gallery;
mod revival;
pub mod surprise;

use std::{mem, sync::Arc, time::Instant};

use anyhow::Result;
use voxlife::{
    life::{Palette, Preset},
    search::{Fate, Find, Setup},
};

use super::{
    base::{Jobs, Lane, Notice, Offer, Outcome, Pick, Subject},
    store::{Store, document::Document, finds::Finds},
    world::{Play, changes, side_effects, tuning::follows_its_start},
};
use dials::Handling;
use forecast::{Forecast, Forecaster, Query};
use gallery::Tile;
use revival::Revival;

const SURPRISES_REMEMBERED: usize = 9;
/// By this generation a random start has become what it will be.
const GROWN: u64 = 20;

#[derive(Clone, Debug)]
pub enum DiscoverAction {
    /// Forecasts the settings that such a click reaches, or with `None` stops forecasting.
    Forecast(Option<Handling>),
    /// Goes to the nearest setting that lives.
    Rescue,
    /// Finds and plays a new rule, or a relative of the present one.
    Surprise {
        related: bool,
    },
    /// Fills the gallery anew, perhaps with the relatives of one setup.
    Explore(Option<Setup>, Palette),
    /// Draws the presets and the kept finds.
    DrawPictures(Palette),
    Play(Pick),
    KeepFind(Pick),
    ForgetFind(Pick),
}

pub enum DiscoverOutcome {
    Done,
    Say(Notice),
    Forecast(Forecast),
    Surprise(Find),
    /// With the fate that called for it, if the user did not.
    Rescued(Setup, Option<Fate>),
    GalleryTile(Tile),
    Picture(Tile),
    /// The kept finds, and the name of one that has just joined them.
    Finds(Vec<Pick>, Option<String>),
}

impl Outcome for DiscoverOutcome {}

#[derive(Clone, Default)]
pub struct DiscoverView {
    pub forecast: Option<Arc<Forecast>>,
    /// Whether the forecast is for the settings as they are, and not for earlier ones.
    pub is_forecast_current: bool,
    pub gallery: Vec<Tile>,
    pub is_exploring: bool,
    pub kept_finds: Vec<Pick>,
    /// Of presets and kept finds, once they have been asked for.
    pub pictures: Vec<Tile>,
}

#[derive(Default)]
pub struct Discovery {
    pub view: DiscoverView,
    forecaster: Forecaster,
    revival: Revival,
    palette: Palette,
    surprises: Vec<Find>,
}

impl Discovery {
    pub fn apply(
        &mut self,
        action: DiscoverAction,
        play: &mut Play,
        store: &Store,
        jobs: &mut Jobs,
    ) -> Result<()> {
        let (own, subject) = (play.world().likely_setup().boxed(), play.world().subject());
        match action {
            DiscoverAction::Forecast(handling) => self.forecaster.handling = handling,
            DiscoverAction::Rescue => rescue(play, None, jobs),
            DiscoverAction::Surprise { related } => {
                let (explorer, recent) =
                    (surprise::explorer(own, related, play.seeds.draw()), self.surprises.clone());
                let label = Some("Looking for a rule".into());
                jobs.replace(Lane::Search, label, subject, move |worker| {
                    surprise::surprise(explorer, related, &recent, &worker.progress)
                        .map(DiscoverOutcome::Surprise)
                });
            }
            DiscoverAction::Explore(like, palette) => {
                self.palette = palette;
                self.view.gallery.clear();
                let related = like.is_some();
                let explorer = surprise::explorer(like.unwrap_or(own), related, play.seeds.draw());
                jobs.replace(Lane::Gallery, None, subject, move |worker| {
                    let show = |tile| worker.report(DiscoverOutcome::GalleryTile(tile));
                    gallery::fill(explorer, palette, &worker.progress, show)
                        .map(|()| DiscoverOutcome::Done)
                });
            }
            DiscoverAction::DrawPictures(palette) => {
                if mem::replace(&mut self.palette, palette) != palette {
                    self.view.pictures.clear();
                }
                self.draw_pictures(jobs);
            }
            DiscoverAction::Play(pick) => changes::play_pick(play, &pick)?,
            DiscoverAction::KeepFind(pick) => set_find(pick, true, store, jobs)?,
            DiscoverAction::ForgetFind(pick) => set_find(pick, false, store, jobs)?,
        }
        Ok(())
    }

    /// Takes in what a job gave. It began on `subject`.
    pub fn take(
        &mut self,
        outcome: DiscoverOutcome,
        subject: Subject,
        play: &mut Play,
        jobs: &mut Jobs,
    ) -> Result<()> {
        match outcome {
            DiscoverOutcome::Done => {}
            DiscoverOutcome::Say(notice) => play.say(notice),
            DiscoverOutcome::Forecast(forecast) => {
                self.view.forecast = Some(forecast.into());
                self.view.is_forecast_current = true;
            }
            // The user has moved on, and a late find must not take that world away.
            DiscoverOutcome::Surprise(_) if subject.world != play.world().id => {}
            DiscoverOutcome::Rescued(..) if subject != play.world().subject() => {}
            DiscoverOutcome::Surprise(find) => {
                self.surprises.insert(0, find.clone());
                self.surprises.truncate(SURPRISES_REMEMBERED);
                let pick = Pick::of(find);
                changes::play_pick(play, &pick)?;
                play.also_say(
                    Notice::info(surprise::describe(&pick)).offering("Keep", Offer::Keep(pick)),
                );
            }
            DiscoverOutcome::Rescued(setup, cause) => {
                changes::sow(play, setup)?;
                (play.pace.running, play.is_blind_move) = (true, true);
                if let Some(fate) = cause {
                    self.revival.replaced = Some(subject);
                    play.say(Notice::info(format!("That setting {}.", fate.in_words())));
                }
                side_effects::tell(play, &[]);
            }
            DiscoverOutcome::GalleryTile(tile) => self.view.gallery.push(tile),
            DiscoverOutcome::Picture(tile) => self.view.pictures.push(tile),
            DiscoverOutcome::Finds(finds, added) => {
                self.view.kept_finds = finds;
                self.draw_pictures(jobs);
                if let Some(name) = added {
                    play.say(Notice::info(format!("Kept as {name:?}, beside the presets.")));
                }
            }
        }
        Ok(())
    }

    /// Starts the work that is due by itself.
    pub fn tend(&mut self, jobs: &mut Jobs, play: &Play, now: Instant) {
        if !jobs.is_busy(Lane::Search) && self.revival.is_due(play, now) {
            rescue(play, play.world().evident_fate(), jobs);
        }
        self.forecast(jobs, play, now);
    }

    /// Starts a forecast, if one is wanted and the last is out of date.
    fn forecast(&mut self, jobs: &mut Jobs, play: &Play, now: Instant) {
        let Some(handling) = self.forecaster.handling else { return };
        let world = play.world();
        let has_spawn = world.source.soup().is_some();
        let is_sown_again = has_spawn && world.now.is_empty() || follows_its_start(play);
        let setup = world.likely_setup();
        let cells = (!is_sown_again && setup.for_trial().size == setup.size)
            .then(|| (world.subject(), world.now.generation()));
        let is_grown = world.now.generation() >= GROWN && !world.now.is_empty();
        let query =
            Query { handling, is_grown, evident: world.evident_fate(), setup, has_spawn, cells };
        let is_current = &mut self.view.is_forecast_current;
        if self.forecaster.takes_up(&query, play.pace.running, now, is_current) {
            let cells = world.now.clone();
            jobs.replace(Lane::Forecast, None, world.subject(), move |worker| {
                Ok(query
                    .answer(cells, &worker.progress)
                    .map_or(DiscoverOutcome::Done, DiscoverOutcome::Forecast))
            });
        }
    }

    /// Draws those of the presets and of the kept finds that have no picture yet.
    fn draw_pictures(&mut self, jobs: &mut Jobs) {
        let DiscoverView { kept_finds, pictures, .. } = &mut self.view;
        let mut picks = kept_finds.clone();
        // The menu comes with the presets' pictures in the classic palette.
        if self.palette != Palette::Classic {
            picks.extend(Preset::in_menu_order().map(Pick::of_preset));
        }
        pictures.retain(|tile| picks.contains(&tile.pick));
        picks.retain(|pick| pictures.iter().all(|tile| tile.pick != *pick));
        let palette = self.palette;
        jobs.replace(Lane::Pictures, None, Subject::default(), move |worker| {
            for pick in picks.into_iter().take_while(|_| !worker.progress.is_cancelled()) {
                worker.report(DiscoverOutcome::Picture(pick.tile(palette, false)?));
            }
            Ok(DiscoverOutcome::Done)
        });
    }
}

fn rescue(play: &Play, cause: Option<Fate>, jobs: &mut Jobs) {
    let (own, kept) = (play.world().likely_setup().boxed(), play.last_dial);
    let label = Some("Looking for a setting that lives".into());
    jobs.replace(Lane::Search, label, play.world().subject(), move |worker| {
        Ok(DiscoverOutcome::Rescued(surprise::rescue(&own, kept, &worker.progress)?, cause))
    });
}

/// Keeps a find, or with `keep` false forgets it. A failure is told each time, with the find.
fn set_find(pick: Pick, keep: bool, store: &Store, jobs: &mut Jobs) -> Result<()> {
    let home = store.home()?;
    jobs.start(Lane::Settings, None, Subject::default(), move |_| {
        Ok(match Finds::update(&home, |finds| finds.set(&pick, keep)) {
            Ok(finds) => DiscoverOutcome::Finds(finds.picks(), keep.then_some(pick.name)),
            Err(fault) => {
                let text = format!("{fault:#}. The find is: voxlife {}", pick.setup);
                DiscoverOutcome::Say(Notice::error(text))
            }
        })
    });
    Ok(())
}
