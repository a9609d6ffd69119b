//! The game's dealings with files: it starts the jobs, and knows which edits they have made safe.

pub mod ledger;
pub mod link;

pub mod reading;
pub mod saving;
pub mod tables;

use std::{collections::HashMap, fmt, path::PathBuf, sync::Arc};

use anyhow::Result;
use voxlife::{
    cad::Solid,
    formats::{Legend, ReadOptions},
};

use super::{
    base::{
        ExportOrder, Import, Input, Jobs, Lane, Merge, Notice, Progress, WorldId, saying, then,
    },
    world::{Play, World},
};
use ledger::Ledger;
use link::Link;
use saving::WrittenFile;
use tables::ExportedTable;

#[derive(Clone, Debug)]
pub enum FileAction {
    Open(Input, ReadOptions),
    /// Brings a file's cells in at the present generation, with the options that were last set.
    Bring(Input, Merge),
    Import(Import),
    ImportInstead(Import),
    SetImportOptions(ReadOptions),
    /// Makes the present generation follow a file, or no file.
    Link(Option<PathBuf>),
    Save,
    /// Writes the present generation to exactly this path, over any file that is there.
    SaveAs(PathBuf),
    Export(Box<ExportOrder>),
    /// Works out the print that this export would give, and writes nothing.
    Measure(Box<ExportOrder>),
    Write(Task),
}

/// Writing that only a front end knows how to do. It returns the file that it wrote.
#[derive(Clone)]
pub struct Task {
    pub lane: Lane,
    pub label: &'static str,
    pub work: Arc<dyn Fn(&Progress) -> Result<PathBuf> + Send + Sync>,
}

impl fmt::Debug for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.label)
    }
}

#[derive(Clone, Default)]
pub struct FilesView {
    pub import_options: ReadOptions,
    pub link: Option<Link>,
    /// The print that was last asked about, once it is measured, or why there is none.
    pub print: Option<Result<Solid, String>>,
}

#[derive(Default)]
pub struct Files {
    pub view: FilesView,
    /// Where the save key writes.
    pub folder: PathBuf,
    /// Files and tables that the store has yet to be told of.
    pub news: (Vec<PathBuf>, Vec<ExportedTable>),
    pub ledger: Ledger,
    /// The file that the user has named for each world.
    pub names: HashMap<WorldId, PathBuf>,
    /// Newest first.
    pub tables: Vec<ExportedTable>,
    /// Whether the layout, the pitch and the axes of `import_options` are the user's own word, and
    /// not those of the last export.
    pub are_options_chosen: bool,
}

pub fn save_as(jobs: &mut Jobs, world: &World, path: PathBuf, is_paused: bool) {
    let world = world.clone();
    jobs.start(Lane::Save, Some("Saving".into()), move |worker| {
        saving::save_as(&world, path, is_paused, &worker.progress)
    });
}

impl Files {
    pub fn apply(&mut self, action: FileAction, play: &mut Play, jobs: &mut Jobs) -> Result<()> {
        let world = play.world().clone();
        match action {
            FileAction::Open(input, options) => {
                let (options, deep_rule) = (self.opening(&input, options), play.worlds().deep_rule);
                let label = Some(format!("Reading {}", input.name()));
                jobs.replace(Lane::Read, label, move |_| {
                    Ok(reading::open(&input, &options, deep_rule))
                });
            }
            FileAction::Bring(input, merge) => {
                let options = self.importing(&input);
                self.import(jobs, &world, Import { input, options, merge, generation: None });
            }
            FileAction::Import(import) => self.import(jobs, &world, import),
            FileAction::ImportInstead(import) => {
                play.undo_last_change()?;
                self.import(jobs, play.world(), import);
            }
            FileAction::SetImportOptions(options) => self.set_import_options(options),
            FileAction::Link(path) => play.notices.say(self.link(jobs, &world, path)),
            FileAction::Save => {
                let is_paused = !std::mem::take(&mut play.pace.running);
                let folder = self.folder.clone();
                jobs.start(Lane::Save, Some("Saving".into()), move |worker| {
                    saving::save(&world, &folder, is_paused, &worker.progress)
                });
            }
            FileAction::SaveAs(path) => save_as(jobs, &world, path, !play.pace.running),
            FileAction::Export(mut order) => {
                order.export.guard.inputs.extend(world.source.path());
                jobs.start(Lane::Export, Some("Exporting".into()), move |worker| {
                    saving::export(&world, *order, &worker.progress)
                });
            }
            FileAction::Measure(order) => self.measure(jobs, world, *order),
            FileAction::Write(task) => {
                jobs.start(task.lane, Some(task.label.into()), move |worker| {
                    let file = (task.work)(&worker.progress)?;
                    Ok(saying(Notice::of_file(format!("Wrote {}.", file.display()), &file)))
                })
            }
        }
        Ok(())
    }

    fn note_written(&mut self, written: WrittenFile, play: &mut Play) {
        let WrittenFile { notice, opens, entry, table, reads_back, names } = written;
        self.names.extend(names.map(|world| (world, entry.path.clone())));
        self.ledger.enter(entry);
        if let Some(ReadOptions { layout, pitch, axes, .. }) = reads_back {
            let rest = self.view.import_options.clone();
            self.set_import_options(ReadOptions { layout, pitch, axes, ..rest });
            self.are_options_chosen = false;
        }
        self.tables.splice(..0, table.clone());
        self.news.0.extend(opens);
        self.news.1.extend(table);
        play.notices.say(notice);
    }

    /// The options that open a file: those of its export, if it is a table and none were chosen.
    pub fn opening(&self, input: &Input, mut options: ReadOptions) -> ReadOptions {
        if let Some(path) = input.path().filter(|_| options == ReadOptions::default()) {
            for table in &self.tables {
                if table.settle(path, &mut options) {
                    break;
                }
            }
        }
        options
    }

    /// The options that bring a file in. A file's own legend beats the last export's pitch.
    pub fn importing(&self, input: &Input) -> ReadOptions {
        let mut options = self.view.import_options.clone();
        let is_known = |path| self.tables.iter().any(|table| table.settle(path, &mut options));
        if !self.are_options_chosen && !input.path().is_some_and(is_known) {
            let pitch = options.pitch.take();
            options.legend =
                pitch.map(|[pitch, ..]| Legend { pitch: Some(pitch), ..Legend::default() });
        }
        options
    }

    /// Gives a file to each of a world's drawings that has none, but for one that is being saved anyway.
    pub fn save_drawings(&self, jobs: &mut Jobs, world: &World, but_for: Option<u64>) {
        let unfiled = self.ledger.unfiled(world);
        for drawing in unfiled.filter(|drawing| Some(drawing.universe.generation()) != but_for) {
            let (world, cells, folder) =
                (world.clone(), drawing.universe.clone(), self.folder.clone());
            jobs.start(Lane::Save, Some("Saving".into()), move |_| {
                saving::save_drawing(&world, &cells, &folder)
            });
        }
    }

    fn import(&mut self, jobs: &mut Jobs, world: &World, import: Import) {
        let world = world.clone();
        if let Some(link) =
            self.view.link.as_mut().filter(|link| import.input.path() == Some(&link.path))
        {
            link.options = Some(import.options.clone());
        }

        let label = Some(format!("Reading {}", import.input.name()));
        jobs.replace(Lane::Read, label, move |worker| {
            Ok(reading::import(&import, &world, &worker.progress))
        });
    }

    pub fn set_import_options(&mut self, options: ReadOptions) {
        let lattice = |options: &ReadOptions| (options.layout, options.pitch, options.axes);
        self.are_options_chosen |= lattice(&options) != lattice(&self.view.import_options);
        self.view.import_options = options;
        if let Some(link) = &mut self.view.link {
            link.options = None;
        }
    }

    pub fn measure(&mut self, jobs: &mut Jobs, world: World, mut order: ExportOrder) {
        self.view.print = None;
        jobs.replace(Lane::Measure, None, move |worker| {
            order.export.cancel = worker.progress.cancel.clone();
            let solid =
                order.export.measure(world.timeline.replay_while(order.from, &worker.progress));
            let print = solid.map_err(|error| error.to_string());
            Ok(then(|game| game.files.view.print = Some(print)))
        });
    }

    pub fn link(
        &mut self,
        jobs: &mut Jobs,
        world: &World,
        path: Option<PathBuf>,
    ) -> Option<Notice> {
        jobs.cancel(|job| job.lane == Lane::Link);
        self.view.link = None;
        let path = path?;
        let generation = world.now.generation();
        let name = Input::File(path.clone()).name();
        jobs.start(Lane::Link, None, link::watch(path.clone()));
        self.view.link =
            Some(Link { path, generation, world: world.id, is_due: false, options: None });
        Some(Notice::info(format!(
            "Linked. Save {name} in another program, and generation {generation} follows."
        )))
    }

    /// A link waits while another world is in play, since undo or M may bring its own back.
    pub fn follow_link(&mut self, jobs: &mut Jobs, world: &World) {
        let is_due = |link: &&mut Link| link.is_due && link.world == world.id;
        let Some(link) = self.view.link.as_mut().filter(is_due) else { return };
        link.is_due = false;
        let (input, chosen, generation) =
            (Input::File(link.path.clone()), link.options.clone(), link.generation);
        let import = Import {
            options: chosen.unwrap_or_else(|| self.importing(&input)),
            input,
            merge: Merge::Replace,
            generation: Some(generation),
        };
        self.import(jobs, world, import);
    }
}
