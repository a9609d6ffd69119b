//! Jobs that write the world to files.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use voxlife::{
    cad::{Component, Export, Report},
    formats::{Axes, Format, PatternFormat, ReadOptions, Staging, WriteError, write_save},
    life::Universe,
};

use super::{
    action::{Action, ExportOrder},
    jobs::Progress,
    notice::Notice,
    outcome::{Outcome, Written},
    world::World,
};

const STEM: &str = "LifeGrid-Final";

/// The save key. The earlier save moves aside only once the new one is whole.
pub(super) fn save(world: &World, folder: &Path, progress: &Progress) -> Result<Outcome> {
    let target = folder.join(format!("{STEM}.txt"));
    let write = || -> Result<Option<String>> {
        // Beside the name itself, and not beside a file that it links to.
        let mut staging = Staging::beside(&folder.join(STEM))?;
        let World { now, source, .. } = world;
        staging.write(&progress.cancel, |out| {
            write_save(now, source.comments(), source.grew_from(), out).map_err(WriteError::Io)
        })?;
        let mut names = (1_u64..).map(|number| format!("{STEM}-{number}.txt"));
        let is_free = |name: &String| folder.join(name).symlink_metadata().is_err();
        let kept = target.is_file().then(|| names.find(is_free)).flatten();
        kept.iter().try_for_each(|name| fs::rename(&target, folder.join(name)))?;
        staging.commit([target.clone()])?;
        Ok(kept)
    };
    let kept = write().with_context(|| format!("cannot write {STEM}.txt"))?;
    let earlier = kept.map(|name| format!(" The earlier save is now {name}.")).unwrap_or_default();
    let generation = world.now.generation();
    Ok(Outcome::Written(Written {
        notice: Notice::info(format!("Saved generation {generation} as {STEM}.txt.{earlier}")),
        opens: Some(target),
        secures: world.timeline.handiwork_at(generation),
        reads_back: None,
    }))
}

pub(super) fn save_as(world: &World, path: PathBuf, progress: &Progress) -> Result<Outcome> {
    let mut export = Export::new(path);
    export.literal = true;
    export.overwrite = true;
    let from = world.now.generation();
    write(world, ExportOrder { export, from, component: None }, progress, [world.now.clone()])
}

pub(super) fn export(world: &World, order: ExportOrder, progress: &Progress) -> Result<Outcome> {
    let count = order.export.steps.saturating_add(1);
    let generations = world.timeline.replay_while(order.from, progress).zip(0..);
    let counted = generations.map(|(universe, done)| {
        progress.set(done, count);
        universe
    });
    write(world, order, progress, counted)
}

fn write(
    world: &World,
    order: ExportOrder,
    progress: &Progress,
    generations: impl IntoIterator<Item = Universe>,
) -> Result<Outcome> {
    let mut export = order.export.clone();
    export.cancel = progress.cancel.clone();
    export.comments = world.source.comments().to_vec();
    export.soup = world.source.grew_from();
    if let Some(path) = &order.component {
        export.component = Component::from_stl(path).with_context(|| path.display().to_string())?;
        export.inputs.push(path.clone());
    }
    let mut generations = generations.into_iter().peekable();
    let start = generations.peek().cloned().ok_or(WriteError::Cancelled)?;
    let error = match export.write(generations) {
        Ok(report) => return Ok(Outcome::Written(written(world, &export, order.from, report))),
        Err(error) => error,
    };
    let offering_remedies = |notice| {
        export.remedies(&start).into_iter().fold(notice, |notice: Notice, remedy| {
            let mut order = order.clone();
            remedy.apply(&mut order.export);
            notice.offering(remedy.label(), Action::Export(Box::new(order)))
        })
    };
    let cannot_write = format!("cannot write {}", export.path.display());
    match error {
        WriteError::Exists(_) => Ok(Outcome::Ask(offering_remedies(Notice::info(format!(
            "{error}. Overwrite it, and any others of this export?"
        ))))),
        WriteError::Refused(_) => {
            Ok(Outcome::Say(offering_remedies(Notice::error(format!("{cannot_write}: {error}")))))
        }
        _ => Err(error).context(cannot_write),
    }
}

fn written(world: &World, export: &Export, from: u64, report: Report) -> Written {
    let format = Format::of(&export.path);
    let files = match report.files {
        1 => report.path.display().to_string(),
        count => format!("{count} files as {}", export.path.display()),
    };
    let solid = report.solid.map(|solid| solid.to_string());
    let remarks: Vec<String> = [files].into_iter().chain(solid).chain(report.notes).collect();
    let is_save = format == Some(Format::Pattern(PatternFormat::Save));
    let is_table = matches!(format, Some(Format::Table(_)));
    let reads_back = (is_table || matches!(format, Some(Format::Dxf | Format::Glb | Format::Stl)))
        .then(|| {
            let mut options = ReadOptions::default();
            options.layout = is_table.then_some(export.layout);
            options.pitch = Some(export.pitch);
            options.axes = if is_table { export.axes } else { Axes::Cad };
            options
        });
    Written {
        notice: Notice::info(format!("Wrote {}.", remarks.join("; "))),
        opens: matches!(format, Some(Format::Pattern(_) | Format::Workbook)).then_some(report.path),
        secures: world.timeline.handiwork_at(from).filter(|_| is_save),
        reads_back,
    }
}
