//! Finding worlds worth a look: the forecast, Make it live, surprises and the gallery.

pub mod dials;
pub mod forecast;
pub mod gallery;
mod revival;
pub mod surprise;

use std::{mem, sync::Arc, time::Instant};

use anyhow::Result;
use voxlife::{
    life::{Palette, Preset, Setup},
    search::{Fate, Find},
};

use super::{
    base::{Jobs, Lane, Notice, Pick, saying, then},
    store::{Store, document::Document, finds::Finds},
    world::{Play, changes, side_effects, tuning::follows_its_start},
};
use crate::{console::options_of, game::Game};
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
    Revive,
    /// Finds and plays a new rule, or a relative of the present one.
    Surprise {
        related: bool,
    },
    /// Fills the gallery anew, perhaps with the relatives of one setup.
    Explore(Option<Setup>, Palette),
    /// The floor area that searches on a plot aim at from now on.
    WantFloorArea(Option<f64>),
    /// Draws the presets and the kept finds.
    DrawPictures(Palette),
    Play(Pick),
    KeepFind(Pick),
    ForgetFind(Pick),
}

#[derive(Clone, Default)]
pub struct DiscoverView {
    pub forecast: Option<Arc<Forecast>>,
    /// Whether the forecast is for the settings as they are, and not for earlier ones.
    pub is_forecast_current: bool,
    pub gallery: Vec<Tile>,
    pub is_exploring: bool,
    pub floor_area: Option<f64>,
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
        let (own, asked_in) = (play.world().likely_setup().boxed(), play.world().id);
        match action {
            DiscoverAction::Forecast(handling) => self.forecaster.handling = handling,
            DiscoverAction::WantFloorArea(area) => self.view.floor_area = area,
            DiscoverAction::Revive => revive(play, None, jobs),
            DiscoverAction::Surprise { related } => {
                let (explorer, recent) = (
                    surprise::explorer(own, related, self.view.floor_area, play.seeds.draw()),
                    self.surprises.clone(),
                );
                let label = Some("Looking for a rule".into());
                jobs.replace(Lane::Search, label, move |worker| {
                    let find = surprise::surprise(explorer, related, &recent, &worker.progress)?;
                    // If the user has moved on, a late find must not take that world away.
                    Ok(Box::new(move |game| {
                        if game.play.world().id == asked_in {
                            game.discovery.play_surprise(find, &mut game.play)
                        } else {
                            Ok(())
                        }
                    }))
                });
            }
            DiscoverAction::Explore(like, palette) => {
                self.palette = palette;
                self.view.gallery.clear();
                let related = like.is_some();
                let explorer = surprise::explorer(
                    like.unwrap_or(own),
                    related,
                    self.view.floor_area,
                    play.seeds.draw(),
                );
                jobs.replace(Lane::Gallery, None, move |worker| {
                    let show =
                        |tile| worker.report(then(|game| game.discovery.view.gallery.push(tile)));
                    gallery::fill(explorer, palette, &worker.progress, show).map(|()| then(|_| ()))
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

    fn play_surprise(&mut self, find: Find, play: &mut Play) -> Result<()> {
        self.surprises.insert(0, find.clone());
        self.surprises.truncate(SURPRISES_REMEMBERED);
        let pick = Pick::of(find);
        changes::play_pick(play, &pick)?;
        play.notices.also_say(
            Notice::info(surprise::describe(&pick))
                .offering("Keep", DiscoverAction::KeepFind(pick)),
        );
        Ok(())
    }

    /// Starts the work that is due by itself.
    pub fn poll(&mut self, jobs: &mut Jobs, play: &Play, now: Instant) {
        if !jobs.is_busy(Lane::Search) && self.revival.is_due(play, now) {
            revive(play, play.world().evident_fate(), jobs);
        }
        self.forecast(jobs, play, now);
    }

    /// Starts a forecast, if one is wanted and the last is out of date.
    fn forecast(&mut self, jobs: &mut Jobs, play: &Play, now: Instant) {
        let Some(handling) = self.forecaster.handling else { return };
        let world = play.world();
        let has_spawn = world.source.soup().is_some();
        let is_reseeded = has_spawn && world.now.is_empty() || follows_its_start(play);
        let setup = world.likely_setup();
        let cells = (!is_reseeded && setup.for_trial().size == setup.size)
            .then(|| (world.subject(), world.now.generation()));
        let is_grown = world.now.generation() >= GROWN && !world.now.is_empty();
        let query =
            Query { handling, is_grown, evident: world.evident_fate(), setup, has_spawn, cells };
        let is_current = &mut self.view.is_forecast_current;
        if self.forecaster.takes_up(&query, play.pace.running, now, is_current) {
            let cells = world.now.clone();
            jobs.replace(Lane::Forecast, None, move |worker| {
                let Some(forecast) = query.answer(cells, &worker.progress) else {
                    return Ok(then(|_| ()));
                };
                Ok(then(|game| {
                    game.discovery.view.forecast = Some(forecast.into());
                    game.discovery.view.is_forecast_current = true;
                }))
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
        jobs.replace(Lane::Pictures, None, move |worker| {
            for pick in picks.into_iter().take_while(|_| !worker.progress.is_cancelled()) {
                let tile = pick.tile(palette, false)?;
                worker.report(then(|game| game.discovery.view.pictures.push(tile)));
            }
            Ok(then(|_| ()))
        });
    }
}

/// `cause` is the fate that calls for it, if the user does not.
fn revive(play: &Play, cause: Option<Fate>, jobs: &mut Jobs) {
    let (own, kept, subject) =
        (play.world().likely_setup().boxed(), play.last_move.dial, play.world().subject());
    let label = Some("Looking for a setting that lives".into());
    jobs.replace(Lane::Search, label, move |worker| {
        let setup = surprise::revive(&own, kept, &worker.progress)?;
        Ok(Box::new(move |Game { play, discovery, .. }: &mut Game| {
            if subject != play.world().subject() {
                return Ok(());
            }
            changes::reseed(play, setup)?;
            (play.pace.running, play.last_move.is_blind) = (true, true);
            if let Some(fate) = cause {
                discovery.revival.replaced = Some(subject);
                play.notices.say(Notice::info(format!("That setting {}.", fate.in_words())));
            }
            side_effects::tell(play, &[]);
            Ok(())
        }))
    });
}

/// Keeps a find, or with `keep` false forgets it. A failure is told each time, with the find.
fn set_find(pick: Pick, keep: bool, store: &Store, jobs: &mut Jobs) -> Result<()> {
    let home = store.home()?;
    jobs.start(Lane::Settings, None, move |_| {
        Ok(match Finds::update(&home, |finds| finds.set(&pick, keep)) {
            Ok(finds) => then(move |game| {
                game.discovery.view.kept_finds = finds.picks();
                game.discovery.draw_pictures(&mut game.jobs);
                if keep {
                    game.play
                        .notices
                        .say(Notice::info(format!("Kept as {:?}, beside the presets.", pick.name)));
                }
            }),
            Err(fault) => {
                let text = format!("{fault:#}. The find is: voxlife {}", options_of(&pick.setup));
                saying(Notice::error(text))
            }
        })
    });
    Ok(())
}
