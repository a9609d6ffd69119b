//! The game's dealings with files: it starts the jobs, and knows which edits they have made safe.

pub mod ledger;
pub mod link;
pub mod reading;
pub mod saving;
pub mod tables;

use std::path::PathBuf;

use voxlife::{
    cad::Solid,
    formats::{Legend, ReadOptions},
};

use super::{
    base::{
        ids::Subject,
        input::Input,
        jobs::{Jobs, Lane, Worker},
        notice::Notice,
    },
    runtime::{
        action::{ExportOrder, Task},
        outcome::Outcome,
    },
    store::Shelf,
    world::{
        schedule::Merge,
        state::{World, Worlds},
    },
};
use ledger::Ledger;
use link::Link;
use reading::Import;
use tables::ExportedTable;

#[derive(Default)]
pub struct Files {
    /// Where the save key writes.
    pub folder: PathBuf,
    pub import_options: ReadOptions,
    pub link: Option<Link>,
    /// The print that was last asked about, once it is measured, or why there is none.
    pub print: Option<Result<Solid, String>>,
    /// The import that is under way, which is repeated if the world changes before it ends.
    pub importing: Option<Import>,
    pub ledger: Ledger,
    /// Newest first.
    pub tables: Vec<ExportedTable>,
    /// Whether the layout, the pitch and the axes of `import_options` are the user's own word, and
    /// not those of the last export.
    pub are_options_chosen: bool,
}

fn read(
    jobs: &mut Jobs<Outcome>,
    name: &str,
    subject: Subject,
    work: impl FnOnce(&Worker<Outcome>) -> anyhow::Result<Outcome> + Send + 'static,
) {
    jobs.replace(Lane::Read, Some(format!("Reading {name}")), subject, work);
}

pub fn open(jobs: &mut Jobs<Outcome>, worlds: &Worlds, input: Input, options: ReadOptions) {
    let deep_rule = worlds.deep_rule;
    read(jobs, &input.name(), worlds.shown.subject(), move |_| {
        Ok(reading::open(&input, &options, deep_rule))
    });
}

pub fn resume(jobs: &mut Jobs<Outcome>, path: PathBuf) {
    read(jobs, "the kept world", Subject::default(), move |_| {
        Ok(Outcome::Restored(Box::new(Shelf::restore(&path)?)))
    });
}

pub fn save_as(jobs: &mut Jobs<Outcome>, world: &World, path: PathBuf) {
    let world = world.clone();
    jobs.start(Lane::Save, Some("Saving".into()), world.subject(), move |worker| {
        saving::save_as(&world, path, &worker.progress)
    });
}

pub fn export(jobs: &mut Jobs<Outcome>, world: &World, mut order: ExportOrder) {
    let world = world.clone();
    order.export.guard.inputs.extend(world.source.loaded().and_then(|loaded| loaded.path.clone()));
    jobs.start(Lane::Export, Some("Exporting".into()), world.subject(), move |worker| {
        saving::export(&world, order, &worker.progress)
    });
}

pub fn run_task(jobs: &mut Jobs<Outcome>, world: &World, task: Task) {
    jobs.start(task.lane, Some(task.label.into()), world.subject(), move |worker| {
        Ok(Outcome::Say(Notice::info((task.work)(&worker.progress)?)))
    });
}

impl Files {
    /// The options that open a file: those of its export, if it is a table and none were chosen.
    pub fn opening(&self, input: &Input, mut options: ReadOptions) -> ReadOptions {
        if let Some(path) = input.path().filter(|_| options == ReadOptions::default()) {
            _ = self.tables.iter().any(|table| table.settle(path, &mut options));
        }
        options
    }

    /// The options that bring a file in. A file's own legend beats the last export's pitch.
    pub fn importing(&self, input: &Input) -> ReadOptions {
        let mut options = self.import_options.clone();
        let is_known = |path| self.tables.iter().any(|table| table.settle(path, &mut options));
        if !self.are_options_chosen && !input.path().is_some_and(is_known) {
            options.legend = options
                .pitch
                .take()
                .map(|pitch| Legend { pitch: Some(pitch), ..Legend::default() });
        }
        options
    }

    /// Gives each of a world's unsaved drawings a file, but for one that is being saved anyway.
    pub fn save_drawings(&self, jobs: &mut Jobs<Outcome>, world: &World, but_for: Option<u64>) {
        for drawing in self
            .ledger
            .unsaved(world)
            .filter(|drawing| Some(drawing.universe.generation()) != but_for)
        {
            let (world, cells, folder) =
                (world.clone(), drawing.universe.clone(), self.folder.clone());
            jobs.start(Lane::Save, Some("Saving".into()), world.subject(), move |worker| {
                saving::save_drawing(&world, &cells, &folder, &worker.progress)
            });
        }
    }

    pub fn save(&self, jobs: &mut Jobs<Outcome>, world: &World) {
        let world = world.clone();
        let folder = self.folder.clone();
        jobs.start(Lane::Save, Some("Saving".into()), world.subject(), move |worker| {
            saving::save(&world, &folder, &worker.progress)
        });
    }

    pub fn import(&mut self, jobs: &mut Jobs<Outcome>, world: &World, import: Import) {
        let world = world.clone();
        if let Some(link) =
            self.link.as_mut().filter(|link| import.input.path() == Some(&link.path))
        {
            link.options = Some(import.options.clone());
        }
        self.importing = Some(import.clone());
        read(jobs, &import.input.name(), world.subject(), move |worker| {
            Ok(import.run(&world, &worker.progress))
        });
    }

    pub fn set_import_options(&mut self, options: ReadOptions) {
        let lattice = |options: &ReadOptions| (options.layout, options.pitch, options.axes);
        self.are_options_chosen |= lattice(&options) != lattice(&self.import_options);
        self.import_options = options;
        self.link.iter_mut().for_each(|link| link.options = None);
    }

    pub fn measure(&mut self, jobs: &mut Jobs<Outcome>, world: &World, mut order: ExportOrder) {
        self.print = None;
        let world = world.clone();
        jobs.replace(Lane::Measure, None, world.subject(), move |worker| {
            order.export.cancel = worker.progress.cancel.clone();
            let solid =
                order.export.measure(world.timeline.replay_while(order.from, &worker.progress));
            Ok(Outcome::Measured(solid.map_err(|error| error.to_string())))
        });
    }

    pub fn link(
        &mut self,
        jobs: &mut Jobs<Outcome>,
        world: &World,
        path: Option<PathBuf>,
    ) -> Option<Notice> {
        jobs.cancel(|job| job.lane == Lane::Link);
        self.link = None;
        let path = path?;
        let generation = world.now.generation();
        let name = Input::File(path.clone()).name();
        jobs.start(Lane::Link, None, world.subject(), link::watch(path.clone()));
        self.link = Some(Link { path, generation, world: world.id, is_due: false, options: None });
        Some(Notice::info(format!(
            "Linked. Save {name} in another program, and generation {generation} follows."
        )))
    }

    /// A link waits while another world is in play, since undo or M may bring its own back.
    pub fn follow_link(&mut self, jobs: &mut Jobs<Outcome>, world: &World) {
        let is_due = |link: &&mut Link| link.is_due && link.world == world.id;
        let Some(link) = self.link.as_mut().filter(is_due) else { return };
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
