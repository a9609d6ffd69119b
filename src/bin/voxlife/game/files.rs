//! The game's dealings with files: it starts the jobs, and knows which edits they have made safe.

use std::{collections::HashSet, path::PathBuf};

use voxlife::{cad::Solid, formats::ReadOptions};

use super::{
    action::{ExportOrder, Task},
    input::Input,
    jobs::{Jobs, Lane, Worker},
    link::{self, Link},
    notice::Notice,
    outcome::Outcome,
    reading::{self, Import},
    revision::{Revision, Subject},
    saving,
    schedule::Merge,
    store::{Keepsake, Shelf},
    world::{World, Worlds},
};

#[derive(Default)]
pub(super) struct Files {
    /// Where the save key writes.
    pub folder: PathBuf,
    pub import_options: ReadOptions,
    pub link: Option<Link>,
    /// The print that was last asked about, once it is measured, or why there is none.
    pub print: Option<Result<Solid, String>>,
    /// The import that is under way, which is repeated if the world changes before it ends.
    pub importing: Option<Import>,
    /// The changes by hand that a save file holds.
    pub saved: HashSet<Revision>,
}

fn read(
    jobs: &mut Jobs<Outcome>,
    name: &str,
    subject: Subject,
    work: impl FnOnce(&Worker<Outcome>) -> anyhow::Result<Outcome> + Send + 'static,
) {
    jobs.replace(Lane::Read, Some(format!("Reading {name}")), subject, work);
}

pub(super) fn open(jobs: &mut Jobs<Outcome>, worlds: &Worlds, input: Input, options: ReadOptions) {
    let deep_rule = worlds.deep_rule;
    read(jobs, &input.name(), worlds.shown.subject(), move |_| {
        Ok(reading::open(&input, &options, deep_rule))
    });
}

pub(super) fn resume(jobs: &mut Jobs<Outcome>, path: PathBuf) {
    read(jobs, "the kept world", Subject::default(), move |_| {
        Ok(Outcome::Restored(Box::new(Shelf::restore(&path)?)))
    });
}

pub(super) fn save_as(jobs: &mut Jobs<Outcome>, world: &World, path: PathBuf) {
    let world = world.clone();
    jobs.start(Lane::Save, Some("Saving".into()), world.subject(), move |worker| {
        saving::save_as(&world, path, &worker.progress)
    });
}

pub(super) fn export(jobs: &mut Jobs<Outcome>, world: &World, mut order: ExportOrder) {
    let world = world.clone();
    order.export.inputs.extend(world.source.loaded().and_then(|loaded| loaded.path.clone()));
    jobs.start(Lane::Export, Some("Exporting".into()), world.subject(), move |worker| {
        saving::export(&world, order, &worker.progress)
    });
}

pub(super) fn run_task(jobs: &mut Jobs<Outcome>, world: &World, task: Task) {
    jobs.start(task.lane, Some(task.label.into()), world.subject(), move |worker| {
        Ok(Outcome::Say(Notice::info((task.work)(&worker.progress)?)))
    });
}

impl Files {
    /// A world's last change by hand, unless a save file holds it.
    pub fn unsaved(&self, world: &World) -> Option<Revision> {
        world.timeline.handiwork().filter(|handiwork| !self.saved.contains(handiwork))
    }

    /// The same for the shown world and the parked one.
    pub fn unsaved_in(&self, worlds: &Worlds) -> [Option<Revision>; 2] {
        [Some(&worlds.shown), worlds.parked.as_ref()].map(|world| self.unsaved(world?))
    }

    /// Takes note of the edits of a kept world that had been saved.
    pub fn restore(&mut self, keepsake: &Keepsake) {
        let saved = keepsake.worlds.both().zip(keepsake.unsaved).filter(|(_, unsaved)| !unsaved);
        self.saved.extend(saved.filter_map(|(world, _)| world.timeline.handiwork()));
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
        let import = Import {
            input: Input::File(link.path.clone()),
            options: link.options.clone().unwrap_or_else(|| self.import_options.clone()),
            merge: Merge::Replace,
            generation: Some(link.generation),
        };
        self.import(jobs, world, import);
    }
}
