//! Opening, pasting and saving, and the library of patterns.

use std::path::PathBuf;

use bevy::prelude::Resource;
use bevy_egui::egui::{RichText, ScrollArea, TextEdit, Ui};
use voxlife::formats::{Axes, Builtin, Layout, ReadOptions};

use super::{Panel, dialogs::Purpose};
use crate::{
    cli::WorldArgs,
    game::{Action, Input, Notice},
    window::{
        intent::Intent,
        settings::{Stamp, Tool},
    },
};

/// What the command line says about files, which the panel's forms start from.
#[derive(Resource)]
pub struct FileOptions {
    pub(super) reading: ReadOptions,
    pub(super) layout: Layout,
    pub(super) pitch: f64,
    pub(super) axes: Axes,
    pub(super) inputs: Vec<PathBuf>,
}

impl FileOptions {
    pub fn new(world: &WorldArgs) -> Self {
        let (writing, reading, inputs) = (&world.writing, world.read_options(), world.inputs());
        Self {
            reading,
            inputs,
            layout: writing.layout,
            pitch: writing.pitch,
            axes: writing.axes.unwrap_or(Axes::Cad),
        }
    }
}

impl Panel<'_> {
    pub(super) fn files(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            self.button(ui, "Open…", "Or drop a file on the window (Ctrl+O)", Intent::ChooseFile);
            self.button(ui, "Paste", "A pattern copied as text (Ctrl+V)", Intent::Paste);
            self.button(ui, "Save", "Stop, and write LifeGrid-Final.txt (S)", Action::Save);
            if ui.button("Save as…").on_hover_text("This generation, in any format").clicked() {
                self.send(Action::SetRunning(false));
                self.choose(Purpose::SaveAs);
            }
        });
        ui.add(
            TextEdit::singleline(&mut self.state.search)
                .hint_text("Search the library")
                .desired_width(ui.available_width() - 6.0),
        );
        let wanted = self.state.search.to_lowercase();
        let matches = |builtin: &&Builtin| {
            let text = [
                builtin.title(),
                builtin.kind(),
                builtin.description(),
                builtin.discoverer().unwrap_or(""),
            ]
            .join(" ")
            .to_lowercase();
            wanted.split_whitespace().all(|word| text.contains(word))
        };
        let found: Vec<&'static Builtin> = Builtin::all().iter().filter(matches).collect();
        ScrollArea::vertical()
            .id_salt("library")
            .max_height(230.0)
            .min_scrolled_height(230.0)
            .auto_shrink(false)
            .show(ui, |ui| {
                if found.is_empty() {
                    ui.weak("No pattern matches.");
                }
                for kind in found.chunk_by(|a, b| a.kind() == b.kind()) {
                    ui.label(RichText::new(kind[0].kind()).strong());
                    for &builtin in kind {
                        ui.horizontal(|ui| {
                            self.button(
                                ui,
                                builtin.title(),
                                "Open it in a world that suits it",
                                Action::Open(Input::Builtin(builtin), ReadOptions::default()),
                            );
                            ui.label(
                                RichText::new(builtin.discoverer().unwrap_or("")).size(11.0).weak(),
                            );
                        });
                        ui.label(RichText::new(builtin.description()).size(11.5));
                    }
                }
            });
    }

    /// Pasted text opens as a world, or with the stamp tool becomes the stamp.
    pub(super) fn paste(&mut self, text: Option<String>) {
        let Some(text) = text.filter(|text| !text.trim().is_empty()) else {
            return self.send(Notice::error(
                "the clipboard has no text; copy a pattern's RLE or rows first",
            ));
        };
        let (input, mut options) = (Input::Pasted(text.into()), ReadOptions::default());
        if self.settings.tool != Tool::Stamp {
            return self.send(Action::Open(input, options));
        }
        options.rule = Some(self.game.universe.rule());
        match input.read(&options).map(|pattern| Stamp::new(input.name(), pattern.cells())) {
            Ok(Some(stamp)) => self.settings.stamp = Some(stamp),
            Ok(None) => self.send(Notice::error("the pasted pattern has no live cells")),
            Err(error) => self.send(Notice::error(error.to_string())),
        }
    }
}
