//! The options that describe a world, shared by every command that runs one.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use voxlife::{
    formats::{At, Axes, BlankLines, Layout, ReadOptions},
    life::{Edges, Preset, Rule, Size},
};

use super::{note_all, progress::spinning, values, writing::WritingArgs};
use crate::game::{Change, Input, Merge, Start, fresh_seed};

#[derive(Args, Clone)]
#[command(next_help_heading = "World")]
pub struct WorldArgs {
    /// A pattern file, - for standard input, or a built-in pattern's name
    #[arg(help_heading = "Arguments")]
    pub file: Option<PathBuf>,
    /// The world's size; WxH is 2D, and N is a cube
    #[arg(long, value_name = "WxHxD")]
    pub size: Option<Size>,
    /// The rule, such as B3/S23 or 4-5/5/2/M (survive/birth/states/neighbourhood)
    #[arg(long)]
    rule: Option<Rule>,
    /// A rule with a start that suits it
    #[arg(long, value_name = "NAME", value_parser = values::preset(), ignore_case = true)]
    pub preset: Option<&'static Preset>,
    /// What lies beyond the rim [default: dead]
    #[arg(long, value_name = "dead|wrap")]
    edges: Option<Edges>,
    /// The share of cells that start alive, when there is no FILE
    #[arg(long, value_name = "PERCENT", value_parser = values::percent, allow_negative_numbers = true)]
    pub spawn: Option<f64>,
    /// Picks one random start, the same on every machine
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Clumping: gathers the random start into clumps about this many cells wide
    #[arg(long, value_name = "SCALE", value_parser = values::clump_width)]
    noise: Option<f64>,
    /// The pattern's position: its top-left corner, or an offset for a point list
    #[arg(long, value_name = "X,Y[,Z]|center", allow_hyphen_values = true)]
    pub at: Option<At>,
    /// Adds a file's cells at a generation (default: the start); repeatable
    #[arg(long, value_name = "FILE[@GEN]")]
    add: Vec<PathBuf>,
    /// Replaces all cells with a file's at a generation; repeatable
    #[arg(long, value_name = "FILE[@GEN]")]
    replace: Vec<PathBuf>,
    /// Threads to step with [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    reading: ReadingArgs,
    #[command(flatten)]
    pub writing: WritingArgs,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Reading files")]
struct ReadingArgs {
    /// What a table's rows mean [default: told by content]
    #[arg(long, value_name = "LAYOUT", value_parser = values::layout())]
    in_layout: Option<Layout>,
    /// The distance between cells in a table [default: 1]
    #[arg(long, value_name = "UNITS", value_parser = values::length)]
    in_pitch: Option<f64>,
    /// A table's axes
    #[arg(long, value_name = "AXES", value_parser = values::axes(), default_value = "grid")]
    in_axes: Axes,
    /// Rounds points that lie between cells
    #[arg(long)]
    snap: bool,
    /// The workbook's sheet to start from
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// What an empty line between rows of plain text means
    #[arg(long, value_name = "MEANING", value_parser = values::blank_lines())]
    blank_lines: Option<BlankLines>,
}

/// Splits `FILE@GEN`. A file that has such a name wins.
fn timed(argument: &Path) -> (Input, Option<u64>) {
    let split =
        argument.to_str().filter(|_| !argument.exists()).and_then(|text| text.rsplit_once('@'));
    match split.and_then(|(name, generation)| Some((name, generation.parse().ok()?))) {
        Some((name, generation)) => (Input::named(name.as_ref()), Some(generation)),
        None => (Input::named(argument), None),
    }
}

impl WorldArgs {
    pub fn read_options(&self) -> ReadOptions {
        let ReadingArgs { in_layout, in_pitch, in_axes, snap, sheet, blank_lines } =
            self.reading.clone();
        let mut options = ReadOptions::default();
        (options.layout, options.pitch, options.axes) = (in_layout, in_pitch, in_axes);
        (options.snap, options.sheet, options.blank_lines) = (snap, sheet, blank_lines);
        (options.rule, options.world) = (self.rule, self.size);
        options
    }

    /// The files that are read, which no export may overwrite.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let later = self.add.iter().chain(&self.replace).map(|argument| timed(argument).0);
        later.filter_map(|input| input.path().map(PathBuf::from)).chain(self.file.clone()).collect()
    }

    /// Builds the world, and prints the notes that this brings.
    pub fn start_aloud(&self) -> Result<Start> {
        let start = spinning("making the world", || self.start())?;
        note_all(&start.notes);
        Ok(start)
    }

    pub fn start(&self) -> Result<Start> {
        if let Some(threads) = self.threads {
            // The pool exists already when the terminal asks its questions again.
            _ = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
        }
        let mut start = match &self.file {
            Some(file) => self.loaded(Input::named(file))?,
            None => self.random()?,
        };
        let first = start.universe.generation();
        let replaced = self.replace.iter().map(|argument| (argument, Merge::Replace));
        for (argument, merge) in
            replaced.chain(self.add.iter().map(|argument| (argument, Merge::Add)))
        {
            let (input, generation) = timed(argument);
            let generation = generation.unwrap_or(first);
            ensure!(
                generation >= first,
                "{}: the run starts later, at generation {first}",
                argument.display()
            );
            let (change, notes) = Change::read(
                &input,
                &self.read_options(),
                merge,
                &start.universe,
                generation,
                self.at,
            )?;
            start.schedule.0.push((generation, change));
            start.notes.extend(notes);
        }
        Ok(start)
    }

    fn loaded(&self, input: Input) -> Result<Start> {
        let mut pattern = input.read(&self.read_options())?;
        pattern.rule = self.rule.or(pattern.rule);
        pattern.edges = self.edges.or(pattern.edges).or(self.preset.map(Preset::edges));
        if self.spawn.is_some() || self.seed.is_some() || self.noise.is_some() {
            pattern
                .notes
                .push("--spawn, --seed and --noise do nothing when there is a FILE".into());
        }
        Start::loaded(input, pattern, self.size, self.at, |size| {
            self.preset.unwrap_or(Preset::default_for(size)).rule()
        })
    }

    fn random(&self) -> Result<Start> {
        let preset =
            self.preset.or(self.size.map(Preset::default_for)).unwrap_or(&Preset::all()[0]);
        let mut soup = preset.soup(self.seed.unwrap_or_else(fresh_seed));
        (soup.percent, soup.clumping) = (self.spawn.unwrap_or(soup.percent), self.noise);
        let (size, rule) = (self.size.unwrap_or(preset.size()), self.rule.unwrap_or(preset.rule()));
        Start::random(soup, size, rule, self.edges.unwrap_or(preset.edges()))
            .context("cannot make the random start")
    }
}

#[cfg(test)]
impl WorldArgs {
    pub fn of(flags: &str) -> Self {
        let command = Self::augment_args(clap::Command::new("voxlife").no_binary_name(true));
        clap::FromArgMatches::from_arg_matches(&command.get_matches_from(flags.split_whitespace()))
            .unwrap()
    }
}
