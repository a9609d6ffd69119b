//! Jobs that write the world to files.

use std::{
    fs,
    io::BufWriter,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use voxlife::{
    cad::{Component, Export, Report},
    formats::{
        Axes, Format, Guard, PAUSED_MARK, PatternFormat, ReadOptions, StagedFile, Staging,
        WriteError, free_name, write_save,
    },
    life::{Soup, Universe},
};

use super::{ledger::LedgerEntry, tables::ExportedTable};
use crate::game::{
    FileAction,
    base::{ExportOrder, Lane, Notice, Outcome, Progress, Revision, WorldId, asking, saying, then},
    world::World,
};

const STEM: &str = "LifeGrid-Final";

pub struct WrittenFile {
    pub notice: Notice,
    /// The file, if it is one that opens as a world.
    pub opens: Option<PathBuf>,
    pub entry: LedgerEntry,
    pub table: Option<ExportedTable>,
    /// How to read back a table, a drawing or a solid that was written.
    pub reads_back: Option<ReadOptions>,
    /// The world that is saved here from now on.
    pub names: Option<WorldId>,
}

impl WrittenFile {
    fn outcome(self) -> Outcome {
        then(move |game| game.files.note_written(self, &mut game.play))
    }
}

fn drawings_of(world: &World) -> Vec<Revision> {
    world.timeline.drawings().map(|drawing| drawing.id).collect()
}

fn comments_of(world: &World, is_paused: bool) -> Vec<String> {
    let mark = is_paused.then(|| PAUSED_MARK.into());
    world.source.comments().iter().cloned().chain(mark).collect()
}

fn drawing_at(world: &World, generation: u64) -> Option<Revision> {
    let mut drawings = world.timeline.drawings();
    drawings.find(|drawing| drawing.universe.generation() == generation).map(|drawing| drawing.id)
}

/// Saves cells that would else be lost, as `STEM.txt`. It adds a number sooner than touch a file.
pub fn rescue(
    cells: &Universe,
    comments: &[String],
    soup: Option<Soup>,
    folder: &Path,
    stem: &str,
) -> Result<PathBuf> {
    let path = free_name(|number| match number {
        1 => folder.join(format!("{stem}.txt")),
        _ => folder.join(format!("{stem}-{number}.txt")),
    });
    let write = |out: &mut BufWriter<StagedFile>| {
        write_save(cells, comments, soup, out).map_err(WriteError::from)
    };
    Staging::write_one(&path, &Guard::default(), &Default::default(), write)
        .with_context(|| format!("cannot write {}", name_of(&path)))?;
    Ok(path)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// Writes one of a world's drawings.
pub fn save_drawing(world: &World, cells: &Universe, folder: &Path) -> Result<Outcome> {
    let generation = cells.generation();
    let stem = format!("LifeGrid-Drawn-at-{generation}");
    let path = rescue(cells, &comments_of(world, true), world.source.grew_from(), folder, &stem)?;
    let words = format!("Saved what you drew at generation {generation} as {}.", path.display());
    let holds = drawing_at(world, generation);
    Ok(saved(LedgerEntry { path, earlier: None, holds, settles: Vec::new() }, words))
}

fn saved(entry: LedgerEntry, words: String) -> Outcome {
    let (notice, opens) = (Notice::of_file(words, &entry.path), Some(entry.path.clone()));
    WrittenFile { notice, opens, entry, table: None, reads_back: None, names: None }.outcome()
}

/// The save key. An earlier save moves aside only once the new one is whole.
pub fn save(world: &World, folder: &Path, is_paused: bool, progress: &Progress) -> Result<Outcome> {
    let path = folder.join(format!("{STEM}.txt"));
    let write = || -> Result<Option<PathBuf>> {
        // Beside the name itself, and not beside a file that it links to.
        let mut staging = Staging::beside(&folder.join(STEM))?;
        let comments = comments_of(world, is_paused);
        staging.write(&progress.cancel, |out| {
            write_save(&world.now, &comments, world.source.grew_from(), out)
                .map_err(WriteError::from)
        })?;
        let earlier =
            path.is_file().then(|| free_name(|number| folder.join(format!("{STEM}-{number}.txt"))));
        if let Some(name) = &earlier {
            fs::rename(&path, name)?;
        }
        staging.commit(std::slice::from_ref(&path), &Guard::default())?;
        Ok(earlier)
    };
    let earlier = write().with_context(|| format!("cannot write {}", name_of(&path)))?;
    let generation = world.now.generation();
    let mut words = format!("Saved generation {generation} as {}.", path.display());
    if let Some(name) = &earlier {
        words += &format!(" The earlier save is now {}.", name_of(name));
    }
    let holds = drawing_at(world, generation);
    Ok(saved(LedgerEntry { path, earlier, holds, settles: drawings_of(world) }, words))
}

pub fn save_as(
    world: &World,
    path: PathBuf,
    is_paused: bool,
    progress: &Progress,
) -> Result<Outcome> {
    let mut export =
        Export { literal: true, comments: comments_of(world, is_paused), ..Export::new(path) };
    export.guard.overwrite = true;
    let from = world.now.generation();
    write(
        Lane::Save,
        world,
        ExportOrder { export, from, component: None },
        progress,
        [world.now.clone()],
    )
}

pub fn export(world: &World, mut order: ExportOrder, progress: &Progress) -> Result<Outcome> {
    order.export.comments = comments_of(world, false);
    let count = order.export.steps.saturating_add(1);
    let generations = world.timeline.replay_while(order.from, progress).zip(0..);
    let counted = generations.map(|(universe, done)| {
        progress.set(done, count);
        universe
    });
    write(Lane::Export, world, order, progress, counted)
}

fn write(
    lane: Lane,
    world: &World,
    order: ExportOrder,
    progress: &Progress,
    generations: impl IntoIterator<Item = Universe>,
) -> Result<Outcome> {
    let mut export = order.export.clone();
    export.cancel = progress.cancel.clone();

    export.soup = world.source.grew_from();
    if let Some(path) = &order.component {
        export.component = Component::from_stl(path).with_context(|| path.display().to_string())?;
        export.guard.inputs.push(path.clone());
    }
    let mut generations = generations.into_iter().peekable();
    let start = generations.peek().cloned().ok_or(WriteError::Cancelled)?;
    let error = match export.write(generations) {
        Ok(report) => {
            return Ok(written(lane, world, &export, &start, report).outcome());
        }
        Err(error) => error,
    };
    let offering_remedies = |notice| {
        export.remedies(&start).into_iter().fold(notice, |notice: Notice, remedy| {
            let mut order = order.clone();
            remedy.apply(&mut order.export);
            notice.offering(remedy.label(), FileAction::Export(Box::new(order)))
        })
    };
    let cannot_write = format!("cannot write {}", export.path.display());
    match error {
        WriteError::Exists(_) => Ok(asking(offering_remedies(Notice::info(format!(
            "{error}. Overwrite it, and any others of this export?"
        ))))),
        WriteError::Refused(_) => {
            Ok(saying(offering_remedies(Notice::error(format!("{cannot_write}: {error}")))))
        }
        _ => Err(error).context(cannot_write),
    }
}

fn written(
    lane: Lane,
    world: &World,
    export: &Export,
    start: &Universe,
    report: Report,
) -> WrittenFile {
    use PatternFormat::{Cells, Macrocell, Rle, Rle3, Save};
    let format = Format::of(&export.path);
    let files = match report.files {
        1 => report.path.display().to_string(),
        count => format!("{count} files as {}", export.path.display()),
    };
    let solid = report.solid.map(|solid| solid.to_string());
    let lost_rule = report.lost.and_then(|lost| lost.world.rule);
    let lost = lost_rule.map(|rule| format!("the file cannot hold the rule, which is {rule}"));
    let remarks: Vec<String> =
        [files].into_iter().chain(solid).chain(report.notes).chain(lost).collect();
    let holds_all_cells = format == Some(Format::Pattern(Save))
        || start.site().is_none()
            && matches!(format, Some(Format::Pattern(Macrocell | Rle | Rle3 | Cells)));
    let holds = drawing_at(world, start.generation()).filter(|_| holds_all_cells);
    let is_save = lane == Lane::Save && holds_all_cells;
    let settles = if is_save { drawings_of(world) } else { Vec::new() };
    let entry = LedgerEntry { path: report.path.clone(), earlier: None, holds, settles };
    let is_table = matches!(format, Some(Format::Table(_)));
    let reads_back = (is_table
        || format.is_some_and(|format| {
            format.holds(voxlife::formats::Holds::Components) || format.is_print()
        }))
    .then(|| ReadOptions {
        layout: is_table.then_some(export.layout),
        pitch: Some([export.pitch; 3]),
        axes: if is_table { export.axes } else { Axes::Cad },
        ..ReadOptions::default()
    });
    WrittenFile {
        notice: Notice::of_file(format!("Wrote {}.", remarks.join("; ")), &report.path),
        opens: matches!(format, Some(Format::Pattern(_) | Format::Workbook)).then_some(report.path),
        entry,
        table: ExportedTable::of(export, start).filter(|_| is_table),
        reads_back,
        names: is_save.then_some(world.id),
    }
}
