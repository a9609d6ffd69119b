//! The game's dealings with files: it starts the jobs, and knows which edits they have made safe.

pub mod ledger;
pub mod link;
pub mod outcome;
pub mod reading;
pub mod saving;
pub mod tables;

use std::{fmt, path::PathBuf, sync::Arc};

use anyhow::Result;
use voxlife::{
    cad::Solid,
    formats::{Legend, ReadOptions},
};

use super::{
    base::{ExportOrder, Import, Input, Jobs, Lane, Merge, Notice, Offer, Progress, Subject},
    world::{Play, World},
};
use ledger::Ledger;
use link::Link;
use outcome::{FileOutcome, Written};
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

/// Writing that only a front end knows how to do. It returns words for the user.
#[derive(Clone)]
pub struct Task {
    pub lane: Lane,
    pub label: &'static str,
    pub work: Arc<dyn Fn(&Progress) -> Result<String> + Send + Sync>,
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
    /// The import that is under way, which is repeated if the world changes before it ends.
    pub importing: Option<Import>,
    pub ledger: Ledger,
    /// Newest first.
    pub tables: Vec<ExportedTable>,
    /// Whether the layout, the pitch and the axes of `import_options` are the user's own word, and
    /// not those of the last export.
    pub are_options_chosen: bool,
}

pub fn save_as(jobs: &mut Jobs, world: &World, path: PathBuf) {
    let world = world.clone();
    jobs.start(Lane::Save, Some("Saving".into()), world.subject(), move |worker| {
        saving::save_as(&world, path, &worker.progress)
    });
}

impl Files {
    pub fn apply(&mut self, action: FileAction, play: &mut Play, jobs: &mut Jobs) -> Result<()> {
        let (world, subject) = (play.world().clone(), play.world().subject());
        match action {
            FileAction::Open(input, options) => {
                let (options, deep_rule) = (self.opening(&input, options), play.worlds.deep_rule);
                let label = Some(format!("Reading {}", input.name()));
                jobs.replace(Lane::Read, label, subject, move |_| {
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
            FileAction::Link(path) => play.notice = self.link(jobs, &world, path),
            FileAction::Save => {
                play.pace.running = false;
                let folder = self.folder.clone();
                jobs.start(Lane::Save, Some("Saving".into()), subject, move |worker| {
                    saving::save(&world, &folder, &worker.progress)
                });
            }
            FileAction::SaveAs(path) => save_as(jobs, &world, path),
            FileAction::Export(mut order) => {
                order.export.guard.inputs.extend(world.source.path());
                jobs.start(Lane::Export, Some("Exporting".into()), subject, move |worker| {
                    saving::export(&world, *order, &worker.progress)
                });
            }
            FileAction::Measure(order) => self.measure(jobs, world, *order),
            FileAction::Write(task) => {
                jobs.start(task.lane, Some(task.label.into()), subject, move |worker| {
                    Ok(FileOutcome::Say(Notice::info((task.work)(&worker.progress)?)))
                })
            }
        }
        Ok(())
    }

    /// Takes in what a job gave. It began on `subject`.
    pub fn take(
        &mut self,
        outcome: FileOutcome,
        lane: Lane,
        subject: Subject,
        play: &mut Play,
        jobs: &mut Jobs,
    ) -> Result<()> {
        match outcome {
            FileOutcome::Say(notice) => play.say(notice),
            FileOutcome::Ask(question) => play.question = Some(question),
            FileOutcome::Opened(start, input, options) => {
                // Most rules dissolve a solid before it has been seen.
                play.pace.running &= options.up.is_none();
                let path = input.path().map(PathBuf::from);
                let notice = Notice::of_notes(&start.notes).map(|notice| {
                    notice.offering_readings(&start.choices, &Offer::Open(input, options))
                });
                play.install(World::new(*start))?;
                self.news.0.extend(path);
                notice.into_iter().for_each(|notice| play.also_say(notice));
            }
            FileOutcome::Imported { universe, pauses, notice } => {
                let import = self.importing.take();
                if subject == play.world().subject() {
                    play.pace.running &= !pauses;
                    play.edit(universe, true);
                    play.also_say(notice);
                } else if let Some(import) = import.filter(|_| subject.world == play.world().id) {
                    self.import(jobs, play.world(), import);
                }
            }
            FileOutcome::Sited(world, notice) => match self.importing.take() {
                Some(import) if subject != play.world().subject() => {
                    self.import(jobs, play.world(), import)
                }
                _ => {
                    play.install(*world)?;
                    notice.into_iter().for_each(|notice| play.also_say(notice));
                }
            },
            FileOutcome::LinkSaved => self.view.link.iter_mut().for_each(|link| link.is_due = true),
            FileOutcome::Written(written) => {
                self.note_written(*written, lane == Lane::Save && !jobs.is_busy(Lane::Save), play)
            }
            FileOutcome::Measured(print) => self.view.print = Some(print),
        }
        Ok(())
    }

    fn note_written(&mut self, written: Written, is_last_save: bool, play: &mut Play) {
        let Written { mut notice, opens, entry, table, reads_back } = written;
        self.ledger.enter(entry);
        if let Some(left) = self.ledger.unsaved(play.world()).next().filter(|_| is_last_save) {
            let generation = left.universe.generation();
            let text = format!("What you drew at generation {generation} is in no file yet.");
            notice =
                Notice::info(text).offering("Save it too", Offer::SaveDrawings).after(Some(notice));
        }
        if let Some(ReadOptions { layout, pitch, axes, .. }) = reads_back {
            let rest = self.view.import_options.clone();
            self.set_import_options(ReadOptions { layout, pitch, axes, ..rest });
            self.are_options_chosen = false;
        }
        self.tables.splice(..0, table.clone());
        self.news.0.extend(opens);
        self.news.1.extend(table);
        play.say(notice);
    }

    /// The options that open a file: those of its export, if it is a table and none were chosen.
    pub fn opening(&self, input: &Input, mut options: ReadOptions) -> ReadOptions {
        if let Some(path) = input.path().filter(|_| options == ReadOptions::default()) {
            _ = self.tables.iter().any(|table| table.settle(path, &mut options));
        }
        options
    }

    /// The options that bring a file in. A file's own legend beats the last export's pitch.
    pub fn importing(&self, input: &Input) -> ReadOptions {
        let mut options = self.view.import_options.clone();
        let is_known = |path| self.tables.iter().any(|table| table.settle(path, &mut options));
        if !self.are_options_chosen && !input.path().is_some_and(is_known) {
            let pitch = options.pitch.take();
            options.legend = pitch.map(|pitch| Legend { pitch: Some(pitch), ..Legend::default() });
        }
        options
    }

    /// Gives each of a world's unsaved drawings a file, but for one that is being saved anyway.
    pub fn save_drawings(&self, jobs: &mut Jobs, world: &World, but_for: Option<u64>) {
        let unsaved = self.ledger.unsaved(world);
        for drawing in unsaved.filter(|drawing| Some(drawing.universe.generation()) != but_for) {
            let (world, cells, folder) =
                (world.clone(), drawing.universe.clone(), self.folder.clone());
            jobs.start(Lane::Save, Some("Saving".into()), world.subject(), move |worker| {
                saving::save_drawing(&world, &cells, &folder, &worker.progress)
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
        self.importing = Some(import.clone());
        let label = Some(format!("Reading {}", import.input.name()));
        jobs.replace(Lane::Read, label, world.subject(), move |worker| {
            Ok(reading::import(&import, &world, &worker.progress))
        });
    }

    pub fn set_import_options(&mut self, options: ReadOptions) {
        let lattice = |options: &ReadOptions| (options.layout, options.pitch, options.axes);
        self.are_options_chosen |= lattice(&options) != lattice(&self.view.import_options);
        self.view.import_options = options;
        self.view.link.iter_mut().for_each(|link| link.options = None);
    }

    pub fn measure(&mut self, jobs: &mut Jobs, world: World, mut order: ExportOrder) {
        self.view.print = None;
        jobs.replace(Lane::Measure, None, world.subject(), move |worker| {
            order.export.cancel = worker.progress.cancel.clone();
            let solid =
                order.export.measure(world.timeline.replay_while(order.from, &worker.progress));
            Ok(FileOutcome::Measured(solid.map_err(|error| error.to_string())))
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
        jobs.start(Lane::Link, None, world.subject(), link::watch(path.clone()));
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
