//! The objects of the world in play, and the hunt for more.

pub mod hunt;
pub mod inventory;
pub mod specimen;

use std::sync::Arc;

use anyhow::Result;
use voxlife::{
    life::Palette,
    search::{Hunt, Object, Soups},
};

use super::{
    base::{Jobs, Lane, Notice, saying, then},
    store::{Store, document::Document, objects::Objects},
    world::{Play, World},
};
use hunt::HuntResults;
use inventory::{Interest, Spotter};
use specimen::Specimen;

#[derive(Clone, Debug)]
pub enum ObjectAction {
    Spot(Interest),
    Hunt(Palette),
    StopHunting,
    /// Opens an object alone, or the soup with this code.
    OpenObject(Arc<Object>, Option<String>),
    KeepObject {
        object: Arc<Object>,
        soup: Option<String>,
        keep: bool,
    },
    ListKeptObjects(Palette),
}

#[derive(Clone, Default)]
pub struct ObjectsView {
    pub inventory: Option<Arc<inventory::Inventory>>,
    /// Words for the end in endless space.
    pub ending: Option<Arc<str>>,
    pub results: Option<Arc<HuntResults>>,
    pub is_hunting: bool,
    pub kept_objects: Arc<[Specimen]>,
}

impl ObjectsView {
    pub fn hunted(&self) -> &[Specimen] {
        self.results.as_ref().map_or(&[], |results| &results.specimens)
    }
}

#[derive(Default)]
pub struct Collection {
    pub spotter: Spotter,
    results: Option<Arc<HuntResults>>,
    kept: Arc<[Specimen]>,
    palette: Palette,
}

impl Collection {
    pub fn view(&self, is_hunting: bool) -> ObjectsView {
        let Spotter { inventory, ending, .. } = &self.spotter;
        ObjectsView {
            inventory: inventory.clone(),
            ending: ending.clone(),
            results: self.results.clone(),
            is_hunting,
            kept_objects: self.kept.clone(),
        }
    }

    pub fn apply(
        &mut self,
        action: ObjectAction,
        play: &mut Play,
        store: &Store,
        jobs: &mut Jobs,
    ) -> Result<()> {
        match action {
            ObjectAction::Spot(interest) => self.spotter.interest = interest,
            ObjectAction::Hunt(palette) => {
                let soups =
                    Soups::new(play.now().rule(), play.world().is_flat(), play.seeds.draw());
                let search = Hunt::new(soups)?;
                self.results = None;
                let label = Some(format!("Hunting: {}", play.now().rule().in_words()));
                jobs.replace(Lane::Hunt, label, move |worker| {
                    let show = |results: HuntResults| {
                        then(|game| game.collection.results = Some(results.into()))
                    };
                    hunt::run(search, palette, &worker.progress, |results| {
                        worker.report(show(results))
                    })
                    .map(show)
                });
            }
            ObjectAction::StopHunting => jobs.cancel(|job| job.lane == Lane::Hunt),
            ObjectAction::OpenObject(object, soup) => {
                play.install(World::new(specimen::start_of(&object, soup.as_deref())?))?;
                play.pace.running = true;
            }
            ObjectAction::KeepObject { object, soup, keep } => {
                let home = store.home()?;
                self.list(jobs, move || {
                    Objects::update(&home, |objects| objects.set(&object, soup, keep))
                });
            }
            ObjectAction::ListKeptObjects(palette) => {
                self.palette = palette;
                if let Ok(home) = store.home() {
                    self.list(jobs, move || Objects::load(&home));
                }
            }
        }
        Ok(())
    }

    fn list(&self, jobs: &mut Jobs, load: impl FnOnce() -> Result<Objects> + Send + 'static) {
        let (earlier, palette) = (self.kept.clone(), self.palette);
        jobs.start(Lane::Settings, None, move |_| {
            let specimen = |(object, soup)| {
                Ok(Specimen { soup, ..Specimen::new(&object, 0, palette, &earlier)? })
            };
            let kept: Result<Vec<_>> =
                load().and_then(|objects| objects.listed().map(specimen).collect());
            Ok(match kept {
                Ok(kept) => then(|game| game.collection.kept = kept.into()),
                Err(fault) => saying(Notice::error(format!("{fault:#}"))),
            })
        });
    }
}
