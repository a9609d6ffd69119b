//! Spotting the objects of the world in play, and working out its end in endless space.

use std::{
    collections::{BTreeMap, HashSet},
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::Result;
use voxlife::{
    life::{Palette, Universe},
    search::{Ending, Kind, Sighting, Survey, Unsettled},
};

use super::specimen::{Specimen, title_of};
use crate::game::edit::{EditAction, selection::Selecting};
use crate::game::{
    base::{Jobs, Lane, Notice, Progress, Subject, WorldId, then},
    world::{Play, viewport::Area},
};

/// A running world is looked at this often, or less if looking takes long.
const BETWEEN_LOOKS: Duration = Duration::from_millis(500);
const LONGEST_ENDING: Duration = Duration::from_secs(4);
const MOST_KINDS: usize = 24;
const MOST_SIGHTINGS_OF_A_KIND: usize = 100;

/// How much a front end wants to know.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Interest {
    #[default]
    None,
    /// Only to hear of new spaceships.
    Spaceships,
    /// The list with pictures, and the end.
    All(Palette),
}

#[derive(Default)]
pub struct Inventory {
    /// Spaceships first, and then the commonest.
    pub specimens: Vec<Specimen>,
    pub unlisted_kinds: usize,
    pub other_cells: u64,
    /// Why the world was not looked at.
    pub obstacle: Option<&'static str>,
    /// One of each kind of spaceship that was not there at the last change.
    newcomers: Vec<Sighting>,
}

#[derive(Default)]
pub struct Spotter {
    pub interest: Interest,
    pub inventory: Option<Arc<Inventory>>,
    /// Words for the end.
    pub ending: Option<Arc<str>>,
    looked_at: Option<(Subject, u64, Interest)>,
    look_began: Option<Instant>,
    next_look: Option<Instant>,
    followed: Option<(Subject, u64)>,
    announced: (WorldId, HashSet<String>),
}

impl Spotter {
    pub fn poll(&mut self, jobs: &mut Jobs, play: &Play, now: Instant) {
        let world = play.world();
        let generation = world.now.generation();
        let changed = world.timeline.edits().rfind(|&edit| edit <= generation).unwrap_or(0);
        if self.announced.0 != world.id {
            self.announced = (world.id, HashSet::new());
            self.inventory = None;
        }
        let palette = match self.interest {
            Interest::None => return,
            Interest::Spaceships => None,
            Interest::All(palette) => Some(palette),
        };
        let state = Some((world.subject(), generation, self.interest));
        let may_look = !play.pace.running || self.next_look.is_none_or(|next| now >= next);
        if may_look && self.looked_at != state && !jobs.is_busy(Lane::Survey) {
            self.looked_at = state;
            self.look_began = Some(now);
            let (present, start) = (world.now.clone(), world.timeline.nearest(changed).clone());
            let (id, area, earlier) =
                (world.id, play.area(), self.inventory.clone().unwrap_or_default());
            jobs.start(Lane::Survey, None, move |_| {
                let inventory = inventory(&present, area, &start, palette, &earlier)?;
                Ok(then(move |game| game.collection.spotter.take(inventory, id, &mut game.play)))
            });
        }
        let run = Some((world.subject(), changed));
        if self.followed != run {
            self.ending = None;
            jobs.cancel(|job| job.lane == Lane::Ending);
            self.followed = run.filter(|_| palette.is_some());
            if palette.is_some() {
                let start = world.timeline.nearest(changed).clone();
                jobs.start(Lane::Ending, None, move |worker| {
                    let words = ending(&start, &worker.progress);
                    Ok(then(|game| game.collection.spotter.ending = Some(words.into())))
                });
            }
        }
    }

    /// Takes in a look at a world, and tells of a new spaceship unless a notice is showing.
    fn take(&mut self, inventory: Inventory, of: WorldId, play: &mut Play) {
        if of != play.world().id {
            return;
        }
        let (may_tell, now) = (play.notices.latest().is_none(), play.clock.now());
        let took = now - self.look_began.unwrap_or(now);
        self.next_look = Some(now + BETWEEN_LOOKS.max(took * 6));
        let inventory = self.inventory.insert(inventory.into());
        let is_news =
            |ship: &&Sighting| may_tell && self.announced.1.insert(ship.object.code().into());
        let Some(ship) = inventory.newcomers.iter().find(is_news) else { return };
        let follow = EditAction::Select(Selecting::Shown { sighting: ship.clone(), follow: true });
        let text = format!(
            "A spaceship has appeared: {}, period {}.",
            title_of(&ship.object),
            ship.object.period()
        );
        play.notices.say(Notice::info(text).offering("Follow it", follow));
    }
}

fn inventory(
    present: &Universe,
    area: Area,
    start: &Universe,
    palette: Option<Palette>,
    earlier: &Inventory,
) -> Result<Inventory> {
    // Of a world with too many cells, those in view are listed.
    let in_view =
        || present.is_endless().then(|| Survey::of(&present.only(area.corners()))).flatten();
    let Some(survey) = Survey::of(present).or_else(in_view) else {
        let obstacle = if present.rule().birth().contains(0) {
            "A rule with birth on 0 has no separate objects."
        } else if present.is_endless() {
            "Zoom in, and the objects in view are listed."
        } else {
            "Objects are listed in worlds of up to 200,000 cells."
        };
        return Ok(Inventory { obstacle: Some(obstacle), ..Inventory::default() });
    };
    let mut by_code: BTreeMap<&str, Vec<&Sighting>> = BTreeMap::new();
    for sighting in &survey.sightings {
        by_code.entry(sighting.object.code()).or_default().push(sighting);
    }
    let mut kinds: Vec<_> = by_code.into_values().collect();
    kinds.sort_by_key(|same| (same[0].object.kind(), !same.len()));
    let ships = kinds.iter().map(|same| same[0]).filter(|one| one.object.kind() == Kind::Spaceship);
    let mut newcomers: Vec<_> =
        ships.filter(|_| survey.lone().is_none() && area.scale == 0).cloned().collect();
    if !newcomers.is_empty() {
        let at_first = Survey::of(start).unwrap_or_default().sightings;
        newcomers.retain(|ship| at_first.iter().all(|old| old.object != ship.object));
    }
    let mut specimens = Vec::new();
    for (same, palette) in kinds.iter().take(MOST_KINDS).filter_map(|same| Some((same, palette?))) {
        let sightings = same.iter().take(MOST_SIGHTINGS_OF_A_KIND).copied().cloned().collect();
        let specimen =
            Specimen::new(&same[0].object, same.len() as u64, palette, &earlier.specimens)?;
        specimens.push(Specimen { sightings, ..specimen });
    }
    let unlisted_kinds = kinds.len() - specimens.len();
    Ok(Inventory {
        specimens,
        unlisted_kinds,
        other_cells: survey.other_cells,
        obstacle: None,
        newcomers,
    })
}

fn ending(start: &Universe, progress: &Progress) -> String {
    if start.whole_population() > Survey::MOST_CELLS.into() {
        return "It has too many cells to follow here; voxlife census takes more.".into();
    }
    let stop = progress.stop_after(LONGEST_ENDING);
    let Ok(Ending { settled, followed, population, census, .. }) =
        Ending::of(start, start.is_flat(), 100_000, &stop)
    else {
        return "It fills all of space at once.".into();
    };
    let at = |later: u64| start.generation().saturating_add(later);
    let tallies = census.tallies();
    let count = |kind: Kind, name: &str| {
        let of_kind = tallies.iter().filter(|tally| tally.object.kind() == kind);
        let count: u64 = of_kind.map(|tally| tally.count).sum();
        (count > 0).then(|| format!("{count} {name}{}", if count == 1 { "" } else { "s" }))
    };
    let kinds = [
        (Kind::Spaceship, "spaceship"),
        (Kind::Oscillator, "oscillator"),
        (Kind::Still, "still life"),
    ];
    let counts: Vec<_> = kinds.into_iter().filter_map(|(kind, name)| count(kind, name)).collect();
    match settled {
        Ok(since) if counts.is_empty() => format!("It dies out at generation {}.", at(since)),
        Ok(since) => format!("It settles at generation {}, as {}.", at(since), counts.join(", ")),
        Err(Unsettled::Grew) => {
            format!("It explodes, to {population} cells by generation {}.", at(followed))
        }
        Err(_) => {
            format!("It has not settled by generation {}, with {population} cells.", at(followed))
        }
    }
}
