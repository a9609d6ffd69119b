//! An export: what is asked for, whether it can be done, and doing it.

use std::{
    fmt,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use super::{
    Component, dxf,
    format::Format,
    generations::Generations,
    glb,
    staging::{Output, Staging, check_target},
    stl, table, workbook,
};
use crate::{
    formats::{Axes, Layout, WriteError},
    life::Universe,
};

const MOST_FILES: u64 = 1_000_000;

/// A job that writes generations to files. The extension of the path picks the format.
///
/// Nothing appears under its real name until all of it is written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Export {
    /// The file. A `{}` stands for the generation, and gives one file each.
    pub path: PathBuf,
    /// The generations to write after the first.
    pub steps: u64,
    /// Writes only each this-many-th generation.
    pub every: u64,
    /// Piles the generations of a 2D run into one solid.
    pub stack: bool,
    /// A table's layout.
    pub layout: Layout,
    /// A table's axes.
    pub axes: Axes,
    /// The distance between cells, in the file's units.
    pub pitch: f64,
    /// The distance between a stack's layers, if it is not the pitch.
    pub layer_height: Option<f64>,
    /// The thickness of a plate under an STL solid.
    pub base: Option<f64>,
    /// What stands for a cell in DXF and glTF.
    pub component: Component,
    /// Comments, for the formats that keep them.
    pub comments: Vec<String>,
    /// Whether existing files may be replaced.
    pub overwrite: bool,
    /// Files that are never replaced.
    pub inputs: Vec<PathBuf>,
    /// Set this from any thread to stop the job.
    pub cancel: Arc<AtomicBool>,
}

/// What an export wrote.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The number of files.
    pub files: u64,
    /// Their total size.
    pub bytes: u64,
    /// What the format did not keep.
    pub notes: Vec<String>,
    /// The last STL solid.
    pub solid: Option<Solid>,
}

/// An STL solid, as a slicer will see it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solid {
    /// Its length along X, Y and Z.
    pub size: [f64; 3],
    /// The parts that do not touch each other.
    pub pieces: u64,
}

impl fmt::Display for Solid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, z] = self.size;
        write!(f, "{x:.1} × {y:.1} × {z:.1} mm, ")?;
        match self.pieces {
            1 => write!(f, "1 piece, with no loose parts"),
            pieces => write!(f, "{pieces} loose parts"),
        }
    }
}

impl Export {
    /// An export of one generation, as points at a pitch of 1, that overwrites nothing.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            steps: 0,
            every: 1,
            stack: false,
            layout: Layout::Points,
            axes: Axes::Grid,
            pitch: 1.0,
            layer_height: None,
            base: None,
            component: Component::cube(),
            comments: Vec::new(),
            overwrite: false,
            inputs: Vec::new(),
            cancel: Arc::default(),
        }
    }

    /// The number of generations that are written.
    pub(super) fn count(&self) -> u64 {
        (self.steps / self.every).saturating_add(1)
    }

    /// A generation's number, padded alike for the whole job that starts at `first`.
    pub(super) fn padded(&self, first: u64, index: u64) -> String {
        let number = |index: u64| first.saturating_add(index.saturating_mul(self.every));
        let digits = number(self.count() - 1).to_string().len().max(4);
        format!("{:0digits$}", number(index))
    }

    fn template(&self) -> Option<&str> {
        self.path.to_str().filter(|path| path.contains("{}"))
    }

    fn targets(&self, first: u64) -> impl Iterator<Item = PathBuf> + '_ {
        let files = if self.template().is_some() { self.count() } else { 1 };
        (0..files).map(move |index| match self.template() {
            Some(template) => template.replace("{}", &self.padded(first, index)).into(),
            None => self.path.clone(),
        })
    }

    /// Finds, before any work, what would stop an export that starts from this world.
    pub fn check(&self, start: &Universe) -> Result<(), WriteError> {
        let format = Format::of(&self.path)?;
        let lengths = [Some(self.pitch), self.layer_height, self.base];
        if self.every == 0
            || lengths.into_iter().flatten().any(|length| !(1e-6..=1e6).contains(&length))
        {
            return WriteError::refuse(
                "every must be at least 1, and lengths from 0.000001 to 1,000,000",
            );
        }
        let (flat, one_each) = (start.size().is_flat(), self.template().is_some());
        let shaped_table = matches!(format, Format::Table(_)) && self.layout != Layout::Points;
        let faults = [
            (
                self.stack && !flat,
                "only a 2D run can be stacked, since time becomes its third axis",
            ),
            (self.stack && one_each, "a stack is one file, so its name cannot have {}"),
            (self.stack && !format.can_stack(), "a stack can be a table, .dxf, .glb or .stl"),
            (
                shaped_table && (self.stack || !flat),
                "the heights and grid layouts hold one 2D generation; use points",
            ),
            (self.base.is_some() && format != Format::Stl, "only .stl takes a base plate"),
            (one_each && self.count() > MOST_FILES, "the limit for one export is 1,000,000 files"),
            (
                self.count() > 1 && !(one_each || self.stack || format.holds_many_generations()),
                "this format holds one generation: put {} in the name for one file each, or use --stack",
            ),
        ];
        if let Some((_, reason)) = faults.into_iter().find(|(holds, _)| *holds) {
            return WriteError::refuse(reason);
        }
        let per_file = if one_each { 1 } else { self.count() };
        match format {
            Format::Workbook => workbook::check(start, per_file, self.every)?,
            Format::Glb => glb::check(per_file)?,
            _ => {}
        }
        self.targets(start.generation()).try_for_each(|target| check_target(&target, self))
    }

    /// Writes a run, which must give each generation in turn from the first to be written.
    /// A run that ends early counts as cancelled.
    pub fn write(
        &self,
        generations: impl IntoIterator<Item = Universe>,
    ) -> Result<Report, WriteError> {
        // Asked before each generation, so that those which `every` skips can be cancelled too.
        let wanted = |_: &_| !self.cancel.load(Ordering::Relaxed);
        let mut generations = generations.into_iter().take_while(wanted).peekable();
        let start = generations.peek().ok_or(WriteError::Cancelled)?;
        self.check(start)?;
        let (format, first, size) = (Format::of(&self.path)?, start.generation(), start.size());
        let mut report = Report::default();
        let mut picked = generations.step_by(usize::try_from(self.every).unwrap_or(usize::MAX));
        let mut staging = Staging::beside(
            self.targets(first).next().unwrap_or_default(),
            self.template().is_some(),
        )?;
        let per_file = if self.template().is_some() { 1 } else { self.count() };
        for index in 0..self.count() / per_file {
            let first = first.saturating_add(index * self.every);
            let mut run = Generations {
                export: self,
                size,
                first,
                count: per_file,
                done: 0,
                source: &mut picked,
                notes: Vec::new(),
            };
            let written = staging.write(&self.cancel, |out| write_file(format, &mut run, out));
            let (solid, bytes) = written?;
            (report.solid, report.files, report.bytes) =
                (solid, report.files + 1, report.bytes + bytes);
            run.notes.retain(|note| !report.notes.contains(note));
            report.notes.append(&mut run.notes);
        }
        self.targets(first).try_for_each(|target| check_target(&target, self))?;
        staging.commit(self.targets(first))?;
        Ok(report)
    }
}

fn write_file(
    format: Format,
    run: &mut Generations,
    out: &mut Output,
) -> Result<Option<Solid>, WriteError> {
    match format {
        Format::Pattern(format) => {
            let universe = run.source.next().ok_or(WriteError::Cancelled)?;
            run.notes = format.write(&universe, &run.export.comments, out)?;
        }
        Format::Table(separator) => table::write(run, separator, out)?,
        Format::Workbook => workbook::write(run, out)?,
        Format::Dxf => dxf::write(run, out)?,
        Format::Glb => glb::write(run, out)?,
        Format::Stl => return stl::write(run, out).map(Some),
    }
    Ok(None)
}
