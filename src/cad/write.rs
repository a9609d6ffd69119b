//! Checking an export, and carrying it out.

use std::sync::atomic::Ordering;

use super::{
    Export, Report, Solid, dxf,
    format::Format,
    generations::Generations,
    glb,
    staging::{Output, Staging, check_target},
    stl, table, workbook,
};
use crate::{
    formats::{Layout, WriteError},
    life::Universe,
};

const MOST_FILES: u64 = 1_000_000;

impl Export {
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
