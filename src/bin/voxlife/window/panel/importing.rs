//! Bringing edited cells back, by hand or through a live link.

use std::path::PathBuf;

use bevy_egui::egui::{RichText, Ui};
use voxlife::formats::ReadOptions;

use super::{
    FileOptions, Panel,
    dialogs::Purpose,
    exporting::{AXES, AXES_HINT, LAYOUTS},
    job::Order,
    widgets::{AMBER, choice, length, row},
};
use crate::game::{Action, Link, Merge, Notice};

pub struct Form {
    pub options: ReadOptions,
    link: Option<Link>,
}

impl Form {
    pub fn new(files: &FileOptions) -> Self {
        Self { options: files.reading.clone(), link: None }
    }

    /// Gets ready to read back the table that was just written.
    pub fn follow(&mut self, Order { export, .. }: &Order) {
        let extension = export.path.extension().unwrap_or_default();
        if ["csv", "tsv", "xyz", "asc"].iter().any(|table| extension == *table) {
            let options = &mut self.options;
            (options.layout, options.pitch, options.axes) =
                (Some(export.layout), Some(export.pitch), export.axes);
        }
    }
}

impl Panel<'_> {
    pub(super) fn importing(&mut self, ui: &mut Ui) {
        let generation = self.game.universe.generation();
        ui.label(
            RichText::new(format!("At generation {generation}. Go to another with the timeline."))
                .size(11.5)
                .weak(),
        );
        ui.horizontal(|ui| {
            for (label, hint, purpose) in [
                ("Add…", "Adds a file's cells to these", Purpose::Import(Merge::Add)),
                ("Replace…", "Swaps all cells for a file's", Purpose::Import(Merge::Replace)),
                (
                    "Live link…",
                    "Whenever another program saves the file, the run returns here with its cells",
                    Purpose::Link,
                ),
            ] {
                if ui.button(label).on_hover_text(hint).clicked() {
                    self.send(Action::SetRunning(false));
                    self.choose(purpose);
                }
            }
        });
        let Form { options, link } = &mut self.state.import;
        if let Some(Link { path, generation, .. }) = link {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            ui.label(
                RichText::new(format!("{name} is linked to generation {generation}.")).color(AMBER),
            );
            link.take_if(|_| ui.button("Unlink").clicked());
        }
        row(ui, "Layout", "What a table's rows mean; Auto tells by content", |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            choice(ui, &mut options.layout, &[(None, "Auto")]);
            choice(ui, &mut options.layout, &LAYOUTS.map(|(layout, name)| (Some(layout), name)));
        });
        row(ui, "Pitch", "The distance between cells in the table", |ui| {
            length(ui, options.pitch.get_or_insert(1.0));
            ui.checkbox(&mut options.snap, "Snap")
                .on_hover_text("Round points that lie between cells");
        });
        row(ui, "Axes", AXES_HINT, |ui| choice(ui, &mut options.axes, &AXES));
    }

    pub(super) fn link(&mut self, path: PathBuf) {
        let (generation, waker) = (self.game.universe.generation(), self.waker.clone());
        let text = format!(
            "Linked. Save {} in another program, and generation {generation} follows.",
            path.file_name().unwrap_or_default().display()
        );
        self.state.import.link =
            Some(Link::new(path, generation, self.game.world_id, move || waker.wake()));
        self.send(Notice::info(text));
    }

    /// A link waits while another world is in play, since undo or M may bring its own back.
    pub(super) fn tend_link(&mut self) {
        let Form { options, link } = &self.state.import;
        if let Some(import) = link
            .as_ref()
            .filter(|link| link.world_id == self.game.world_id)
            .and_then(|link| link.poll(options))
        {
            self.send(import);
        }
    }
}
