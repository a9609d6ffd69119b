//! How a world is put together: its description, and the files and changes that go into it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use voxlife::{
    formats::{At, ModelSize, ReadOptions},
    life::{Ball, Description, Edges, Part, Plot, Preset, Region, Setup, Site, Size, Unit},
};

use super::{
    blast::Blast,
    schedule::Change,
    siting::{self, Sizing},
    state::Start,
};
use crate::game::base::{Input, Merge, Seeds};

/// What is left out comes from the file, then from the preset, and then from the default.
#[derive(Clone, Default)]
pub struct Recipe {
    pub input: Option<Input>,
    pub world: Description,
    pub preset: Option<&'static Preset>,
    /// Where a seed comes from if none is given. By default, the system's entropy.
    pub seeds: Option<Seeds>,
    pub at: Option<At>,
    /// Where the patterns go that come in later, if not at `at`.
    pub add_at: Option<At>,
    /// The files of the site, with its room first.
    pub parts: Vec<(Part, Input)>,
    /// Where the world stands, unless a file says so.
    pub plot: Option<Plot>,
    pub unit: Option<Unit>,
    pub arrivals: Vec<Arrival>,
    pub blasts: Vec<PlannedBlast>,
    pub reading: ReadOptions,
}

/// Cells that come in at a generation, by default the first.
#[derive(Clone)]
pub struct Arrival {
    pub input: Input,
    pub generation: Option<u64>,
    pub merge: Merge,
}

/// A blast at a generation, by default the first.
#[derive(Clone, Copy)]
pub struct PlannedBlast {
    pub ball: Ball,
    pub generation: Option<u64>,
    pub is_mirrored: bool,
}

impl Recipe {
    pub fn read_options(&self) -> ReadOptions {
        let mut options = self.reading.clone();
        options.rule = self.world.rule;
        options.world = self.world.size;
        options
    }

    /// The files that are read, which no export may overwrite.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let inputs = self.arrivals.iter().map(|arrival| &arrival.input).chain(&self.input);
        inputs
            .chain(self.parts.iter().map(|(_, input)| input))
            .filter_map(Input::path)
            .map(Path::to_owned)
            .collect()
    }

    /// Whether it asks for nothing in particular.
    pub fn is_bare(&self) -> bool {
        let has_files = self.input.is_some() || !self.parts.is_empty() || !self.arrivals.is_empty();
        self.world == Description::default() && self.preset.is_none() && !has_files
    }

    pub fn has_site(&self) -> bool {
        self.world.envelope.is_some() || !self.parts.is_empty()
    }

    fn bare_start(&self) -> Result<Start> {
        match &self.input {
            Some(input) => self.loaded(input),
            None => {
                let setup = self.setup();
                let notes = Vec::from_iter(self.world.seed.and_then(|_| setup.doubt_about_seed()));
                Ok(Start { notes, ..Start::random(setup).context("cannot make the random start")? })
            }
        }
    }

    /// The start within its site. Without a size, the site's files decide that.
    fn sited_start(&self) -> Result<Start> {
        let options = self.read_options();
        // A file has to be read for its size, but a random start can wait for the site.
        let loaded = self.input.as_ref().map(|input| self.loaded(input)).transpose()?;
        let mut site = match &loaded {
            Some(start) => start.universe.site_or_open(),
            None => {
                let Setup { site, size, .. } = self.setup_from(0);
                site.unwrap_or_else(|| Site::open(size))
            }
        };
        let (size, plot) = (site.size(), site.plot());
        let is_free =
            self.world.size.is_none() && !loaded.as_ref().is_some_and(|start| start.is_save);
        let has_room = self.parts.first().is_some_and(|(part, _)| *part == Part::Room);
        if let Some(input) = self.input.as_ref().filter(|_| !has_room && !self.parts.is_empty()) {
            let model = input.path().and_then(|path| ModelSize::of_file(path, &options));
            site = siting::with_plot(&site, model, &options, Sizing::Keep)?;
        }
        let (mut notes, mut choices) = (Vec::new(), Vec::new());
        for (part, input) in &self.parts {
            let sizing = match part {
                _ if !is_free => Sizing::Keep,
                Part::Room => Sizing::Fit,
                _ => Sizing::Grow,
            };
            if sizing == Sizing::Fit {
                site = Site::open(size);
            }
            let grown = siting::with_file(&site, *part, input, &options, sizing)?;
            site = grown.site;
            notes.extend(grown.notes);
            choices.extend(grown.choices);
        }
        let mut start = if (site.size(), site.plot()) == (size, plot) {
            loaded.map_or_else(|| self.bare_start(), Ok)?
        } else {
            let mut placed = self.clone();
            placed.world.size = Some(site.size());
            placed.reading.plot = site.plot();
            placed.bare_start()?
        };
        site = self.world.envelope.map_or(site.clone(), |shape| site.shaped(Some(shape)));
        if !start.universe.is_endless() {
            site = site.on(site.plot().or(self.plot));
            site = site.with_unit(self.unit.or(site.named_unit()));
        }
        start.notes.extend(notes);
        start.choices.extend(choices);
        let mut start = start.in_site(site)?;
        if let Some(soup) =
            start.source.soup().filter(|_| self.has_site() && !self.world.shapes_a_soup())
        {
            let Start { universe, source, .. } =
                Start::random(Setup::of(&start.universe, soup).suited_to_site())?;
            let is_plot = universe.site().is_some_and(Site::is_building_plot);
            if is_plot && source.soup().is_some_and(|soup| soup.region != Region::Building) {
                start.notes.push(
                    "this rule grows nothing that stands on the plot; the preset terraces does"
                        .into(),
                );
            }
            (start.universe, start.source) = (universe, source);
        }
        Ok(start)
    }

    pub fn start(&self) -> Result<Start> {
        let is_sited = self.has_site() || self.plot.is_some() || self.unit.is_some();
        let mut start = if is_sited { self.sited_start()? } else { self.bare_start()? };
        let first = start.universe.generation();
        for Arrival { input, generation, merge } in &self.arrivals {
            let generation = generation.unwrap_or(first);
            ensure!(
                generation >= first,
                "{}@{generation}: the run starts later, at generation {first}",
                input.name()
            );
            let options = self.read_options();
            let (change, pattern) = Change::read(
                input,
                &options,
                *merge,
                &start.universe,
                generation,
                self.add_at.or(self.at),
            )?;
            start.schedule.0.push((generation, change));
            start.notes.extend(pattern.notes);
            start.choices.extend(pattern.choices);
        }
        for &PlannedBlast { ball, generation, is_mirrored } in &self.blasts {
            let generation = generation.unwrap_or(first);
            ensure!(
                generation >= first,
                "the blast {ball}@{generation}: the run starts later, at generation {first}"
            );
            let world = &start.universe;
            if !world.is_endless() && !ball.meets(world.frame().corners()) {
                start
                    .notes
                    .push(format!("the blast {ball} lies outside the world of {}", world.size()));
            }
            let mirrored_as = start.source.grew_from().filter(|_| is_mirrored);
            start.schedule.0.push((generation, Change::Blast(Blast { ball, mirrored_as })));
        }
        Ok(start)
    }

    fn loaded(&self, input: &Input) -> Result<Start> {
        let mut options = self.read_options();
        if let Input::Code(_) = input {
            options.rule = options.rule.or(self.preset.map(Preset::rule));
        }
        options.may_be_vast = self.world.size.is_none()
            && self.world.edges.is_none_or(|edges| edges == Edges::Endless);
        let mut pattern = input.read(&options)?;
        pattern.rule = self.world.rule.or(pattern.rule);
        let has_depth = matches!(self.at, Some(At::Corner(.., Some(z))) if z != 0);
        ensure!(
            !(has_depth
                && pattern.is_flat()
                && self.world.size.is_none()
                && self.world.rule.is_none()
                && self.preset.is_none()),
            "{} is 2D, so --at takes only X,Y; for a 3D world, give --size or --rule too",
            input.name()
        );
        pattern.edges = self
            .world
            .edges
            .or(pattern.edges)
            .or(self.preset.and_then(|preset| preset.description().edges))
            .or(self.has_site().then_some(Edges::Dead));
        if self.world.shapes_a_soup() {
            pattern.notes.push("the options of a random start do nothing with a file".into());
        }
        Start::loaded(input, pattern, self.world.size, self.at, |size| {
            self.preset.unwrap_or(Preset::default_for(size)).rule()
        })
    }

    /// The preset that fills in what is left open.
    fn base(&self) -> &'static Preset {
        let Description { size, rule, spawn, .. } = self.world;
        match (self.preset, rule, size) {
            (Some(preset), ..) => preset,
            // The default's even scatter dies at once under a wide rule.
            (_, Some(rule), _) if rule.is_wide() && spawn.is_none() => {
                Preset::suiting(rule, size.unwrap_or(Size::roomy(rule.suits_2d())))
            }
            (.., Some(size)) => Preset::default_for(size),
            _ => &Preset::all()[0],
        }
    }

    fn setup_from(&self, seed: u64) -> Setup {
        let whole = self.world.or(self.base().description());
        Description { seed: Some(seed), ..whole }
            .setup()
            .expect("a preset leaves only the seed open")
    }

    /// The random world that this describes, if there is no file.
    pub fn setup(&self) -> Setup {
        if let Some(seed) = self.world.seed {
            return self.setup_from(seed);
        }
        self.setup_from(0).with_lucky_seed(self.seeds.clone().unwrap_or_else(Seeds::fresh).draw())
    }

    /// This recipe, or if it is bare, the one that the window opens with.
    pub fn or_launch(self) -> Self {
        if self.is_bare() { Self { preset: Some(Preset::launch()), ..self } } else { self }
    }
}

#[cfg(test)]
impl Recipe {
    /// From words such as `Glider size=20x20 add=Block@5`.
    pub fn of(words: &str) -> Self {
        let mut recipe = Self { seeds: Some(Seeds::starting_at(1)), ..Self::default() };
        for word in words.split_whitespace() {
            match word.split_once('=') {
                None => recipe.input = Some(Input::named(word.as_ref())),
                Some(("preset", name)) => recipe.preset = Preset::named(name),
                Some(("blast", timed)) => {
                    let (ball, generation) = timed.split_once('@').unwrap();
                    let (ball, generation) = (ball.parse().unwrap(), generation.parse().ok());
                    recipe.blasts.push(PlannedBlast { ball, generation, is_mirrored: true });
                }
                Some(("add", timed)) => {
                    let (name, generation) = timed.split_once('@').unwrap();
                    recipe.arrivals.push(Arrival {
                        input: Input::named(name.as_ref()),
                        generation: Some(generation.parse().unwrap()),
                        merge: Merge::Add,
                    });
                }
                Some((name, value)) => recipe.world.set(name, value).unwrap(),
            }
        }
        recipe
    }
}
