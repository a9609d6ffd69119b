//! The file dialog, and the questions that must be answered before work goes on.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, Align2, Context, Modal};
use egui_file_dialog::{DialogState, FileDialog, OpeningMode};
use voxlife::{cad::Export, formats::ReadOptions};

use super::{Panel, job::Order};
use crate::game::{Action, Input, Level, Merge};

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Open,
    SaveAs,
    ExportFolder,
    Component,
    Import(Merge),
    Link,
}

pub enum Question {
    Overwrite(PathBuf, Box<Order>),
    Quit,
    /// Save was chosen, and the window closes once that has worked.
    QuitWhenSaved,
}

#[derive(Default)]
pub struct Dialogs {
    files: Option<(Purpose, FileDialog)>,
    last_folder: Option<PathBuf>,
    pub question: Option<Question>,
}

impl Dialogs {
    pub fn is_open(&self) -> bool {
        self.files.is_some() || self.question.is_some()
    }
}

const SAVE_FORMATS: [(&str, &str); 11] = [
    ("Save file, keeps everything (.txt)", "txt"),
    ("RLE (.rle)", "rle"),
    ("Plain text (.cells)", "cells"),
    ("Golly 3D (.rle3)", "rle3"),
    ("Matrix (.jjba)", "jjba"),
    ("MagicaVoxel (.vox)", "vox"),
    ("Points (.csv)", "csv"),
    ("Workbook (.xlsx)", "xlsx"),
    ("Drawing (.dxf)", "dxf"),
    ("glTF (.glb)", "glb"),
    ("Solid (.stl)", "stl"),
];

impl Panel<'_> {
    pub(super) fn choose(&mut self, purpose: Purpose) {
        let folder = self
            .state
            .dialogs
            .last_folder
            .clone()
            .or_else(|| std::env::current_dir().ok())
            .unwrap_or_default();
        let title = match purpose {
            Purpose::Open => "Open a pattern, table or workbook",
            Purpose::SaveAs => "Save this generation",
            Purpose::ExportFolder => "Choose a folder to export to",
            Purpose::Component => "Choose an STL component",
            Purpose::Import(_) => "Choose the cells to bring in",
            Purpose::Link => "Choose the file to link",
        };
        let mut dialog = FileDialog::new()
            .title(title)
            .initial_directory(folder)
            .opening_mode(OpeningMode::AlwaysInitialDir);
        dialog = dialog
            .default_size([600.0, 360.0])
            .anchor(Align2::CENTER_CENTER, [0.0; 2])
            .show_devices(false)
            .show_removable_devices(false);
        match purpose {
            Purpose::SaveAs => {
                dialog = SAVE_FORMATS.iter().fold(dialog, |dialog, (name, extension)| {
                    dialog.add_save_extension(name, extension)
                });
                dialog =
                    dialog.default_file_name("world.txt").default_save_extension(SAVE_FORMATS[0].0);
                dialog.save_file();
            }
            Purpose::ExportFolder => dialog.pick_directory(),
            _ => dialog.pick_file(),
        }
        self.state.dialogs.files = Some((purpose, dialog));
    }

    fn chosen(&mut self, purpose: Purpose, path: PathBuf) {
        self.state.dialogs.last_folder = path.parent().map(PathBuf::from);
        match purpose {
            Purpose::Open => self.send(Action::Open(Input::File(path), ReadOptions::default())),
            Purpose::SaveAs => {
                let mut export = Export::new(path);
                // The dialog has asked already.
                export.overwrite = true;
                self.start_job(Order { export, from: self.game.universe.generation() });
            }
            Purpose::ExportFolder => {
                let stem = &mut self.state.export.stem;
                *stem = path
                    .join(Path::new(stem).file_name().unwrap_or_default())
                    .display()
                    .to_string();
            }
            Purpose::Component => self.use_component(&path),
            Purpose::Import(merge) => {
                self.send(Action::Import {
                    input: Input::File(path),
                    options: self.state.import.options.clone(),
                    merge,
                    generation: None,
                });
            }
            Purpose::Link => self.link(path),
        }
    }

    pub(super) fn ask_to_quit(&mut self) {
        self.quit = !self.game.unsaved && self.state.job.is_none();
        self.state.dialogs.question = (!self.quit).then_some(Question::Quit);
    }

    pub(super) fn dialogs(&mut self, context: &Context) {
        if let Some((purpose, mut dialog)) = self.state.dialogs.files.take() {
            dialog.update(context);
            match dialog.take_picked() {
                Some(path) => self.chosen(purpose, path),
                None => {
                    self.state.dialogs.files =
                        (*dialog.state() == DialogState::Open).then_some((purpose, dialog))
                }
            }
        }
        let Some(question) = self.state.dialogs.question.take() else { return };
        if matches!(question, Question::QuitWhenSaved) {
            let failed =
                self.game.notice.as_ref().is_some_and(|notice| notice.level == Level::Error);
            if !self.is_behind && !failed {
                self.ask_to_quit();
            }
            self.state.dialogs.question =
                self.state.dialogs.question.take().or(self.is_behind.then_some(question));
            return;
        }
        let (text, answers): (String, &[&str]) = match &question {
            Question::Overwrite(path, _) => (
                format!(
                    "{} exists already. Overwrite it, and any others of this export?",
                    path.display()
                ),
                &["Overwrite", "Cancel"],
            ),
            _ if self.game.unsaved_here => (
                "Your edits have not been saved.".into(),
                &["Save and quit", "Quit anyway", "Cancel"],
            ),
            _ if self.game.unsaved => (
                "The other mode's world has unsaved edits. M goes back to it.".into(),
                &["Quit anyway", "Cancel"],
            ),
            _ => ("An export is still running.".into(), &["Quit anyway", "Cancel"]),
        };
        let modal = Modal::new(egui::Id::new("question")).show(context, |ui| {
            ui.set_width(300.0);
            ui.label(text);
            ui.add_space(6.0);
            ui.horizontal(|ui| {
                answers
                    .iter()
                    .filter(|answer| ui.button(**answer).clicked())
                    .fold(None, |_, answer| Some(*answer))
            })
            .inner
        });
        match (modal.inner, question) {
            (Some("Overwrite"), Question::Overwrite(_, mut order)) => {
                order.export.overwrite = true;
                self.start_job(*order);
            }
            (Some("Save and quit"), _) => {
                self.send(Action::Save);
                self.state.dialogs.question = Some(Question::QuitWhenSaved);
            }
            (Some(answer), _) => self.quit = answer == "Quit anyway",
            (None, question) => {
                self.state.dialogs.question = (!modal.should_close()).then_some(question)
            }
        }
    }
}
