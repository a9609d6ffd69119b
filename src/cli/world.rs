//! The options that describe a world, shared by every command that runs one.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use voxlife::{
    cad::Export,
    formats::{At, Axes, ReadOptions},
    life::{Description, Envelope, Part, Plot, Preset, Rule, Unit},
};

use super::{
    flags,
    options::{Flags, Options},
    progress::spinning,
    values,
    writing::Writing,
};
use crate::{
    console::note_all,
    game::{Arrival, Input, Merge, PlannedBlast, Recipe, Source, Start},
};

#[derive(Args, Clone)]
#[command(next_help_heading = "World")]
pub struct WorldArgs {
    /// A pattern, table, mesh or PNG file, - for standard input, a built-in pattern's name, or an object's code
    #[arg(help_heading = "Arguments")]
    file: Option<PathBuf>,
    /// A rule with a start that suits it
    #[arg(long, value_name = "NAME", value_parser = values::preset(), ignore_case = true)]
    preset: Option<&'static Preset>,
    #[command(flatten)]
    described: Flags<Described>,
    /// The pattern's position: its top-left corner, or an offset for a point list
    #[arg(long, value_name = "X,Y[,Z]|center", allow_hyphen_values = true)]
    at: Option<At>,
    /// The position of the patterns of --add and --replace [default: that of --at]
    #[arg(long, value_name = "X,Y[,Z]|center", allow_hyphen_values = true)]
    add_at: Option<At>,
    /// Adds a file's cells at a generation (default: the start); repeatable
    #[arg(long, value_name = "FILE[@GEN]")]
    add: Vec<PathBuf>,
    /// Replaces all cells with a file's at a generation; repeatable
    #[arg(long, value_name = "FILE[@GEN]")]
    replace: Vec<PathBuf>,
    /// Empties a ball of radius R at a generation, and its images while the start's symmetry lasts; repeatable
    #[arg(long, value_name = "X,Y,Z,R[@GEN]", value_parser = values::blast, allow_hyphen_values = true)]
    blast: Vec<PlannedBlast>,
    /// The same, but never mirrored
    #[arg(long, value_name = "X,Y,Z,R[@GEN]", value_parser = values::blast, allow_hyphen_values = true)]
    crater: Vec<PlannedBlast>,
    #[command(flatten)]
    site: SiteArgs,
    /// Threads to step with [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    #[command(flatten)]
    reading: Flags<ReadOptions>,
    #[command(flatten)]
    pub writing: Flags<Writing>,
    /// What stands for a cell in .dxf, .glb and .obj
    #[arg(long, value_name = "cube|sphere|point|FILE.stl", default_value = "cube", help_heading = Writing::HEADING)]
    component: PathBuf,
}

#[derive(Clone, Default)]
struct Described {
    world: Description,
    /// Words for a rule whose spelling may mean something else in 3D.
    doubt: Option<String>,
}

impl Options for Described {
    const HEADING: &str = "World";
    // `--site` takes files too, so `SiteArgs` has it.
    #[rustfmt::skip]
    const FLAGS: &[[&str; 3]] = &[
        ["size", "WxHxD", "The world's size; WxH is 2D, and N is a cube"],
        ["rule", "RULE", "The rule, such as B3/S23 or 4-5/5/2/M (survive/birth/states/neighbourhood)"],
        ["edges", "dead|wrap|endless", "What lies beyond the rim [default: endless for a pattern that names no bounds, and else dead]"],
        ["spawn", "PERCENT", "The share of cells that start alive, when there is no FILE"],
        ["seed", "N", "Picks one random start, the same on every machine"],
        ["noise", "SCALE", "Clumping: gathers the random start into clumps about this many cells wide"],
        ["region", "N", "Fills only a cube of this side in the middle; `building` stands boxes on the ground, and `shoal` places the spaceships of the preset tank"],
        ["symmetry", "none|mirror|mirrors|turn|full", "The random start's symmetry"],
    ];

    fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        if name == "rule" {
            self.doubt = Rule::doubt_about(value);
        }
        self.world.set(name, value)
    }
}

#[derive(Args, Clone)]
pub struct SiteArgs {
    /// Cells live only inside this shape, or where this file has cells
    #[arg(long, value_name = "ball|cylinder|pyramid|tower|FILE")]
    site: Option<PathBuf>,
    /// This file's cells never live; repeatable
    #[arg(long, value_name = "FILE")]
    wall: Vec<PathBuf>,
    /// This file's cells always live; repeatable
    #[arg(long, value_name = "FILE")]
    fixed: Vec<PathBuf>,
    /// The unit of the site's files, for its measures [default: the one in which a cell is as large as a room]
    #[arg(long, value_parser = values::named(&Unit::ALL), ignore_case = true)]
    unit: Option<Unit>,
}

impl SiteArgs {
    /// A recipe that has only this site.
    pub fn recipe(&self, reading: &ReadOptions) -> Recipe {
        let envelope = self.site.as_ref().and_then(|name| Envelope::named(name.to_str()?));
        let room = self.site.iter().filter(|_| envelope.is_none()).map(|file| (Part::Room, file));
        let walls = self.wall.iter().map(|file| (Part::Walls, file));
        let parts = room.chain(walls).chain(self.fixed.iter().map(|file| (Part::Fixed, file)));
        Recipe {
            world: Description { envelope, ..Description::default() },
            parts: parts.map(|(part, file)| (part, Input::named(file))).collect(),
            unit: self.unit,
            plot: reading.pitch.and_then(Plot::if_uneven),
            reading: reading.clone(),
            ..Recipe::default()
        }
    }

    /// The options that give this site again.
    pub fn words(&self, reading: &ReadOptions) -> Vec<String> {
        let mut words = Vec::new();
        let mut add = |flag: &str, value: String| words.extend([flag.into(), value]);
        for (flag, files) in
            [("--site", self.site.as_slice()), ("--wall", &self.wall), ("--fixed", &self.fixed)]
        {
            for file in files {
                add(flag, file.to_string_lossy().into());
            }
        }
        let settings = [
            ("--unit", self.unit.map(|unit| unit.name().into())),
            ("--in-pitch", reading.pitch.map(|[x, y, z]| format!("{x},{y},{z}"))),
            ("--in-up", reading.up.map(|up| format!("{up:?}").to_lowercase())),
            ("--in-axes", (reading.axes == Axes::Cad).then(|| "cad".into())),
            ("--fit", reading.fit.map(|cells| cells.to_string())),
            ("--sheet", reading.sheet.clone()),
        ];
        for (flag, value) in settings {
            if let Some(value) = value {
                add(flag, value);
            }
        }
        words
    }
}

/// Splits `FILE@GEN`. A file that has such a name wins.
fn arrival(argument: &Path, merge: Merge) -> Arrival {
    let split =
        argument.to_str().filter(|_| !argument.exists()).and_then(|text| text.rsplit_once('@'));
    let timed = split.and_then(|(name, generation)| Some((name, generation.parse().ok()?)));
    Arrival {
        input: Input::named(timed.map_or(argument, |(name, _)| name.as_ref())),
        generation: timed.map(|(_, generation)| generation),
        merge,
    }
}

pub fn use_threads(threads: Option<u16>) {
    if let Some(threads) = threads {
        // It fails only if the pool has been made already.
        _ = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
    }
}

impl WorldArgs {
    pub fn recipe(&self) -> Recipe {
        let replaced = self.replace.iter().map(|argument| arrival(argument, Merge::Replace));
        let added = self.add.iter().map(|argument| arrival(argument, Merge::Add));
        let single = self.crater.iter().map(|&blast| PlannedBlast { is_mirrored: false, ..blast });
        let sited = self.site.recipe(&self.reading);
        Recipe {
            blasts: self.blast.iter().copied().chain(single).collect(),
            plot: self.writing.pitch.or(self.reading.pitch).and_then(Plot::if_uneven),
            input: self.file.as_deref().map(Input::named),
            world: self.described.world.or(sited.world),
            preset: self.preset,
            at: self.at,
            add_at: self.add_at,
            arrivals: replaced.chain(added).collect(),
            ..sited
        }
    }

    /// Builds the world, and prints the notes that this brings.
    pub fn start_aloud(&self) -> Result<Start> {
        self.follow_aloud(&self.recipe())
    }

    pub fn follow_aloud(&self, recipe: &Recipe) -> Result<Start> {
        use_threads(self.threads);
        let start = spinning("making the world", || recipe.start());
        let mut start = start.map_err(flags::explain_reading)?;
        let doubt = self.described.doubt.clone();
        start.notes.splice(..0, doubt.filter(|_| !start.universe.is_flat()));
        let mut notes = start.notes.clone();
        if let Some(last) = notes.last_mut() {
            *last += &flags::settling(&start.choices);
        }
        note_all(&notes);
        Ok(start)
    }

    /// An export of one generation, as these options shape it.
    pub fn export_to(&self, path: &Path, source: &Source) -> Result<Export> {
        let mut export = self.writing.export_to(path, &self.component)?;
        export.comments = source.comments().to_vec();
        export.soup = source.grew_from();
        export.guard.inputs.extend(self.recipe().inputs());
        Ok(export)
    }
}
