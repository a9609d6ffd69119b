//! The file dialog.

use std::path::{self, PathBuf};

use bevy_egui::egui::{Align2, Key, Ui};
use egui_file_dialog::{DialogState, FileDialog, OpeningMode};
use voxlife::formats::FileType;

use super::{
    dialog_keys::DialogKeys,
    view::{PanelView, Shown},
};
use crate::{folders::Output, window::prelude::*};

#[derive(Default)]
pub struct FileChooser {
    open: Option<(Purpose, FileDialog)>,
    /// Whether the world is still to be stopped, so that what is saved is what was on screen.
    stops_world: bool,
    last_folder: Option<PathBuf>,
    keys: DialogKeys,
}

impl FileChooser {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }
}

fn dialog(purpose: Purpose, folder: PathBuf) -> FileDialog {
    let title = match purpose {
        Purpose::Open => "Open a pattern, table, mesh or picture",
        Purpose::SaveAs => "Save this generation",
        Purpose::SaveSelection => "Save the selected cells",
        Purpose::ExportFolder => "Choose a folder to export to",
        Purpose::Component => "Choose an STL component",
        Purpose::Import(Merge::Site(_)) => "Choose a mesh, a table or a picture",
        Purpose::Import(_) => "Choose the cells to bring in",
        Purpose::Link => "Choose the file to link",
    };
    let mut dialog = FileDialog::new()
        .title(title)
        .initial_directory(folder)
        .opening_mode(OpeningMode::AlwaysInitialDir)
        .default_size([600.0, 360.0])
        .anchor(Align2::CENTER_CENTER, [0.0; 2])
        // Elsewhere they are mount points of the system's own, and every disk is under the root.
        .show_devices(cfg!(windows))
        .show_removable_devices(cfg!(windows));
    match purpose {
        Purpose::SaveAs | Purpose::SaveSelection => {
            let name = |known: &FileType| format!("{} (.{})", known.title, known.extension);
            dialog = FileType::written()
                .fold(dialog, |dialog, known| {
                    dialog.add_save_extension(&name(known), known.extension)
                })
                .default_file_name("world.txt")
                .default_save_extension(&FileType::written().next().map(name).unwrap_or_default());
            dialog.save_file();
        }
        Purpose::ExportFolder => dialog.pick_directory(),
        _ => dialog.pick_file(),
    }
    dialog
}

fn answer(purpose: Purpose, path: PathBuf) -> Intent {
    match purpose {
        Purpose::Open => Action::open(Input::File(path)).into(),
        Purpose::SaveAs => FileAction::SaveAs(path).into(),
        Purpose::SaveSelection => EditAction::EditSelection(SelectionEdit::SaveAs(path)).into(),
        Purpose::Link => FileAction::Link(Some(path)).into(),
        Purpose::Import(merge) => FileAction::Bring(Input::File(path), merge).into(),
        Purpose::ExportFolder | Purpose::Component => Intent::Chosen(purpose, path),
    }
}

impl PanelView for FileChooser {
    fn hear(&mut self, intent: &Intent) {
        if let Intent::ChooseFile(purpose) = *intent {
            let folder = self
                .last_folder
                .clone()
                .or_else(|| path::absolute(Output::Documents.folder().join(".")).ok());
            self.keys = DialogKeys::default();
            self.stops_world = purpose == Purpose::SaveAs;
            self.open = Some((purpose, dialog(purpose, folder.unwrap_or_default())));
        }
    }

    fn show(&mut self, ui: &mut Ui, app: &mut Shown) {
        let Some((purpose, dialog)) = &mut self.open else { return };
        if std::mem::take(&mut self.stops_world) {
            app.send(WorldAction::SetRunning(false));
        }
        // The dialog's first Esc would only leave its text field.
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            self.open = None;
            return;
        }
        self.keys.pace(ui.ctx());
        dialog.update(ui.ctx());
        if let Some(path) = dialog.take_picked() {
            self.last_folder = path.parent().map(PathBuf::from);
            app.send(answer(*purpose, path));
        }
        self.open.take_if(|(_, dialog)| *dialog.state() != DialogState::Open);
    }
}
