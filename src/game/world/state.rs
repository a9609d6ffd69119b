//! One world: where it came from, where it is now, and how it got there.

use std::{collections::HashSet, path::PathBuf, sync::Arc};

use anyhow::{Context, Result};
use voxlife::{
    formats::{At, Choice, Pattern},
    life::{Place, Preset, Rule, Setup, Site, Size, Soup, Universe, Verdict},
};

use super::{
    schedule::{Change, Schedule},
    timeline::{Drawing, Timeline},
};
use crate::game::base::{Input, Revision, Subject, WorldId};

#[derive(Clone)]
pub enum Source {
    Random(Soup),
    Loaded(Arc<Loaded>),
    Drawn,
}

/// A pattern as it was opened.
#[derive(Clone)]
pub struct Loaded {
    pub name: String,
    pub path: Option<PathBuf>,
    pub comments: Vec<String>,
    /// The pattern as it was placed, for resets.
    pub start: Universe,
    /// The position that would place it so.
    pub corner: Place,
    /// The random start that a save grew from.
    pub soup: Option<Soup>,
}

impl Source {
    pub fn loaded(&self) -> Option<&Loaded> {
        if let Self::Loaded(loaded) = self { Some(loaded) } else { None }
    }

    pub fn path(&self) -> Option<PathBuf> {
        self.loaded()?.path.clone()
    }

    pub fn comments(&self) -> &[String] {
        self.loaded().map_or(&[], |loaded| &loaded.comments)
    }

    /// The random start, if the controls for one apply.
    pub fn soup(&self) -> Option<Soup> {
        if let Self::Random(soup) = self { Some(*soup) } else { None }
    }

    /// The random start that the cells grew from, even by way of a save.
    pub fn grew_from(&self) -> Option<Soup> {
        self.soup().or_else(|| self.loaded()?.soup)
    }

    pub fn title(&self) -> &str {
        match self {
            Self::Random(_) => "a random start",
            Self::Loaded(loaded) => &loaded.name,
            Self::Drawn => "a drawing",
        }
    }
}

/// A world at its beginning.
pub struct Start {
    pub universe: Universe,
    pub source: Source,
    pub schedule: Schedule,
    pub notes: Vec<String>,
    /// Other readings that the notes mention.
    pub choices: Vec<Choice>,
    /// Whether it comes from a save file.
    pub is_save: bool,
    pub is_paused: bool,
}

impl Start {
    pub fn new(universe: Universe, source: Source) -> Self {
        let schedule = Schedule::default();
        Self {
            universe,
            source,
            schedule,
            notes: Vec::new(),
            choices: Vec::new(),
            is_save: false,
            is_paused: false,
        }
    }

    pub fn random(setup: Setup) -> Result<Self> {
        Ok(Self::new(setup.universe()?, Source::Random(setup.soup)))
    }

    /// The same start within other limits.
    pub fn in_site(mut self, site: Site) -> Result<Self> {
        match &mut self.source {
            // Cells that the old site kept out are part of the soup.
            Source::Random(soup) => {
                self.universe =
                    Setup { site: site.if_any(), ..Setup::of(&self.universe, *soup) }.universe()?
            }
            source => {
                self.universe = self.universe.in_site(Some(site))?;
                if let Source::Loaded(loaded) = source {
                    Arc::make_mut(loaded).start = self.universe.clone();
                }
            }
        }
        Ok(self)
    }

    /// `rule` is for a pattern that names none.
    pub fn loaded(
        input: &Input,
        mut pattern: Pattern,
        size: Option<Size>,
        at: Option<At>,
        rule: impl FnOnce(Size) -> Rule,
    ) -> Result<Self> {
        let universe = pattern.universe(size, at, rule).context(input.name())?;
        let typed_over = pattern.typed_over(&universe, at).context(input.name())?;
        let changes =
            typed_over.into_iter().map(|sheet| (sheet.generation, Change::TypedOver(sheet.cells)));
        let is_in_place =
            at.is_none() && (pattern.cells().size() == universe.size() || universe.is_endless());
        let loaded = Loaded {
            name: input.name(),
            path: input.path().map(PathBuf::from),
            corner: pattern.corner_in(&universe),
            soup: pattern.soup.filter(|_| is_in_place),
            comments: pattern.comments,
            start: universe.clone(),
        };
        Ok(Self {
            universe,
            source: Source::Loaded(Arc::new(loaded)),
            schedule: Schedule(changes.collect()),
            notes: pattern.notes,
            choices: pattern.choices,
            is_save: pattern.is_save,
            is_paused: pattern.is_paused,
        })
    }
}

#[derive(Clone)]
pub struct World {
    pub id: WorldId,
    pub source: Source,
    pub now: Universe,
    pub timeline: Arc<Timeline>,
    pub verdict: Option<Verdict>,
    /// Whether the cells have reached a dead edge.
    pub touched_edge: bool,
    /// The generation at which a form looks best, and so pauses once.
    pub pause_at: Option<u64>,
}

impl World {
    pub fn new(start: Start) -> Self {
        Self::by_hand(start, None)
    }

    /// A world whose start holds this change by hand.
    pub fn by_hand(mut start: Start, hand_edit: Option<Revision>) -> Self {
        let craters = start.schedule.apply(&mut start.universe);
        let mut timeline = Timeline::new(&start.universe, hand_edit, start.schedule);
        timeline.add_craters(craters);
        Self::on(timeline, start.universe, start.source)
    }

    /// A world whose present is one of the timeline's generations.
    pub fn on(timeline: Timeline, now: Universe, source: Source) -> Self {
        let timeline = Arc::new(timeline);
        let id = WorldId::new();
        Self { id, source, now, timeline, verdict: None, touched_edge: false, pause_at: None }
    }

    pub fn subject(&self) -> Subject {
        Subject { world: self.id, revision: self.timeline.revision() }
    }

    /// The random world that this is, unless it was loaded, drawn or edited by hand.
    pub fn setup(&self) -> Option<Setup> {
        let soup = self.source.soup().filter(|_| self.timeline.hand_edit().is_none())?;
        Some(Setup::of(&self.now, soup))
    }

    /// Its own random start, or else one that suits its rule.
    pub fn likely_setup(&self) -> Setup {
        let usual = Preset::suiting(self.now.rule(), self.now.size()).soup(1);
        let setup = Setup::of(&self.now, self.source.grew_from().unwrap_or(usual));
        match self.source.grew_from() {
            None if self.now.is_endless() => {
                Setup { size: Preset::suiting(setup.rule, setup.size).size(), ..setup.boxed() }
            }
            _ => setup,
        }
    }

    pub fn is_flat(&self) -> bool {
        self.now.is_flat()
    }

    /// The same world without what can be recomputed.
    pub fn without_copies(&self) -> Self {
        let mut world = self.clone();
        Arc::make_mut(&mut world.timeline).drop_copies(&self.now);
        world
    }
}

/// All that undo brings back.
#[derive(Clone)]
pub struct Worlds {
    pub shown: World,
    /// The other mode's world.
    pub parked: Option<World>,
    /// The rule that comes back on leaving depth 1.
    pub deep_rule: Rule,
}

impl Worlds {
    pub fn of(shown: World) -> Self {
        let deep_rule = if shown.is_flat() {
            Preset::classic(Preset::launch().size()).rule()
        } else {
            shown.now.rule()
        };
        Self { shown, parked: None, deep_rule }
    }

    pub fn both(&self) -> impl Iterator<Item = &World> {
        [&self.shown].into_iter().chain(&self.parked)
    }

    /// Those worlds that have a drawing which the next ones lack, and which would be missed.
    pub fn losing(&self, next: &Self, is_missed: impl Fn(Drawing) -> bool) -> Vec<World> {
        let drawings = next.both().flat_map(|world| world.timeline.drawings());
        let kept: HashSet<_> = drawings.map(|drawing| drawing.id).collect();
        let is_lost = |drawing: Drawing| !kept.contains(&drawing.id) && is_missed(drawing);
        let losing = self.both().filter(|world| world.timeline.drawings().any(is_lost));
        losing.map(World::without_copies).collect()
    }

    /// The rule for a world of this size that brings none.
    pub fn usual_rule(deep_rule: Rule, size: Size) -> Rule {
        if size.is_flat() { Rule::LIFE } else { deep_rule }
    }

    pub fn without_copies(&self) -> Self {
        Self { shown: self.shown.without_copies(), parked: self.parked.clone(), ..*self }
    }
}
