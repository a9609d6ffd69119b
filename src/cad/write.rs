//! Checking an export, and carrying it out.

use std::{
    io::{Seek, Write},
    sync::atomic::Ordering,
};

use super::{
    Component, Export, Remedy, Report, Solid, Style, dxf, generations::Generations, glb, obj,
    print, stl, table, three_mf, workbook,
};
use crate::{
    formats::{
        Axes, FileType, Format, Holds, Layout, Legend, PatternFormat, WriteError, write_save,
    },
    life::{Frame, Site, Universe},
};

const MOST_FILES: u64 = 1_000_000;

impl Export {
    fn format(&self) -> Result<Format, WriteError> {
        let named = Format::of(&self.path);
        match FileType::written().find(|known| Some(known.format) == named) {
            Some(known) => Ok(known.format),
            None => {
                let known: Vec<_> = FileType::written().map(|known| known.extension).collect();
                WriteError::refuse(format!(
                    "the extension picks the format, and must be one of .{}",
                    known.join(", .")
                ))
            }
        }
    }

    /// Finds, before any work, what would stop an export that starts from this world.
    pub fn check(&self, start: &Universe) -> Result<(), WriteError> {
        self.for_world(start).check_options(start)?;
        self.targets(start.generation()).stage(&self.guard).map(drop)
    }

    /// The changes, each enough by itself, that would mend what [`check`](Self::check) finds.
    pub fn remedies(&self, start: &Universe) -> Vec<Remedy> {
        let helps = |remedy: &Remedy| {
            let mut changed = self.clone();
            remedy.apply(&mut changed);
            match self.check_options(start) {
                Ok(()) => *remedy == Remedy::Overwrite && changed.check(start).is_ok(),
                Err(_) => changed.check_options(start).is_ok(),
            }
        };
        let refused = self.check(start).is_err();
        Remedy::OF_REFUSALS.into_iter().filter(|remedy| refused && helps(remedy)).collect()
    }

    fn check_options(&self, start: &Universe) -> Result<(), WriteError> {
        let format = self.format()?;
        let base = self.base.filter(|&thickness| thickness != 0.0);
        let lengths = [Some(self.pitch), self.layer_height, base, self.neck];
        if self.every == 0
            || lengths.into_iter().flatten().any(|length| !(1e-6..=1e6).contains(&length))
        {
            return WriteError::refuse(
                "every must be at least 1, and lengths from 0.000001 to 1,000,000",
            );
        }
        let flat = start.is_flat();
        let one_each = self.numbering().is_some();
        let shaped_table = matches!(format, Format::Table(_)) && self.layout != Layout::Points;
        let faults = [
            (
                self.stack && !flat,
                "only a 2D run can be stacked, since time becomes its third axis",
            ),
            (self.stack && one_each, "a stack is one file, so its name cannot have {}"),
            (
                self.stack && !format.holds(Holds::Stack),
                "a stack can be a table, .dxf, .glb, .obj, .stl or .3mf",
            ),
            (
                shaped_table && (self.stack || !flat),
                "the heights and grid layouts hold one 2D generation",
            ),
            (base.is_some() && !format.is_print(), "only .stl and .3mf take a base plate"),
            (
                format.is_print() && self.style == Style::Struts && !self.stack,
                "struts join a 2D run's generations, so they need a time stack",
            ),
            (
                format.is_print() && self.least_joint() > 0.9 * self.step(),
                "a neck can be at most 0.9 of the pitch and of the layer height",
            ),
            (
                self.bands.is_some_and(|bands| !(1..=64).contains(&bands)),
                "a print has 1 to 64 bands",
            ),
            (one_each && self.count() > MOST_FILES, "the limit for one export is 1,000,000 files"),
            (
                self.count() > 1
                    && !(one_each || self.stack || format.holds(Holds::ManyGenerations)),
                "this format holds one generation",
            ),
        ];
        if let Some((_, reason)) = faults.into_iter().find(|(holds, _)| *holds) {
            return WriteError::refuse(reason);
        }
        self.check_size(format, start, self.frame(format, std::slice::from_ref(start))?)
    }

    fn per_file(&self) -> u64 {
        if self.numbering().is_some() { 1 } else { self.count() }
    }

    fn check_size(&self, format: Format, start: &Universe, frame: Frame) -> Result<(), WriteError> {
        let per_file = self.per_file();
        match format {
            Format::Pattern(format) => format.check(start, frame),
            Format::Workbook => workbook::check(
                &start.cropped(frame).or_else(WriteError::refuse)?,
                per_file,
                self.every,
            ),
            Format::Glb => glb::check(per_file),
            _ => Ok(()),
        }
    }

    /// A note for each option that is set, and that the format has no use for.
    fn unused_options(&self, format: Format) -> impl Iterator<Item = String> {
        let is_print = format.is_print();
        let is_pattern = matches!(format, Format::Pattern(_));
        let is_table = matches!(format, Format::Table(_));
        let options = [
            ("the component", self.component != Component::cube(), format.holds(Holds::Components)),
            ("the layout", self.layout != Layout::Points, is_table),
            ("the pitch", self.pitch != 1.0, !is_pattern),
            ("the choice of axes", self.axes != Axes::Grid, !is_pattern),
            ("the style", self.style != Style::Cubes, is_print),
            ("the neck", self.neck.is_some(), is_print),
            ("making one piece", self.one_piece, is_print),
            ("the number of bands", self.bands.is_some(), format == Format::ThreeMf),
        ];
        let unused = options.into_iter().filter(|&(_, is_set, is_used)| is_set && !is_used);
        let flat = (self.layer_height.is_some() && !self.stack)
            .then(|| "the layer height has no effect without a time stack".into());
        unused
            .map(move |(name, ..)| format!("{name} has no effect on .{}", format.extension()))
            .chain(flat)
    }

    /// Measures the print that [`write`](Self::write) would write first, and writes nothing.
    pub fn measure(
        &self,
        generations: impl IntoIterator<Item = Universe>,
    ) -> Result<Solid, WriteError> {
        let mut generations = generations.into_iter().peekable();
        let start = generations.peek().ok_or(WriteError::Cancelled)?;
        let export = self.for_world(start);
        export.check_options(start)?;
        let format = self.format()?;
        let (mut picked, frame) = self.picked(format, generations)?;
        let count = if self.stack { self.count() } else { 1 };
        let mut run = Generations::new(&export, format, frame, count, &mut picked)?;
        print::with(&mut run, print::PrintUse::OneBody, |print| print.measure(&mut |_| Ok(())))
    }

    /// Writes a run, which must give the generations in turn, and may leave out those that `every` skips.
    /// A run that ends early counts as cancelled.
    pub fn write(
        &self,
        generations: impl IntoIterator<Item = Universe>,
    ) -> Result<Report, WriteError> {
        // Asked before each generation, so that those which `every` skips can be cancelled too.
        let wanted = |_: &_| !self.cancel.load(Ordering::Relaxed);
        let mut generations = generations.into_iter().take_while(wanted).peekable();
        let start = &generations.peek().ok_or(WriteError::Cancelled)?.clone();
        let export = self.for_world(start);
        export.check_options(start)?;
        let targets = self.targets(start.generation());
        let mut staging = targets.stage(&self.guard)?;
        let mut report = Report { path: targets.first(), ..Report::default() };
        let format = self.format()?;
        let (mut picked, frame) = self.picked(format, generations)?;
        self.check_size(format, start, frame)?;
        if start.site().is_some_and(Site::has_limits) && !format.holds(Holds::Site) {
            let extension = format.extension();
            report
                .notes
                .push(format!("a .{extension} file does not keep the site; a .txt save does"));
        }
        report.notes.extend(self.unused_options(format));
        for _ in 0..self.count() / self.per_file() {
            let mut run = Generations::new(&export, format, frame, self.per_file(), &mut picked)?;
            report.solid = staging.write(&self.cancel, |out| write_file(format, &mut run, out))?;
            report.files += 1;
            report.lost = run.lost.or(report.lost).filter(|_| !self.stack);
            run.notes.retain(|note| !report.notes.contains(note));
            report.notes.append(&mut run.notes);
        }
        report.bytes = targets.commit(staging, &self.guard)?;
        Ok(report)
    }
}

fn write_file(
    format: Format,
    run: &mut Generations,
    out: &mut (impl Write + Seek),
) -> Result<Option<Solid>, WriteError> {
    if !format.holds(Holds::Settings) {
        let mut lost = Legend { generation: None, ..run.legend() };
        // A matrix has no coordinates of its own, so even a box's has to be placed.
        if let Format::Pattern(_) = format {
            (lost.origin, lost.pitch, lost.plot) = (Some(run.frame.origin), None, None);
        }
        run.lost = Some(lost);
    }
    match format {
        Format::Pattern(format) => {
            let (_, world) = run.next_world()?.ok_or(WriteError::Cancelled)?;
            let Export { comments, soup, .. } = run.export;
            match format {
                PatternFormat::Save => write_save(&world, comments, *soup, out)?,
                _ => run.notes.extend(format.write_in(run.frame, &world, comments, out)?),
            }
        }
        Format::Table(separator) => table::write(run, separator, out)?,
        Format::Workbook => workbook::write(run, out)?,
        Format::Dxf => dxf::write(run, out)?,
        Format::Glb => glb::write(run, out)?,
        Format::Stl => return stl::write(run, out).map(Some),
        Format::ThreeMf => return three_mf::write(run, out).map(Some),
        Format::Obj => obj::write(run, out)?,
        Format::Lif | Format::Gltf | Format::Ply => {
            return WriteError::refuse("this format is only read");
        }
    }
    Ok(None)
}
