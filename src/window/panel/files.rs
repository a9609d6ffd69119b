//! Opening and saving, recent files, and the worlds that the store keeps.

use bevy_egui::egui::{Align, Button, Layout, RichText, Ui};
use indicatif::HumanDuration;
use voxlife::formats::harmless;

use super::{
    view::Shown,
    widgets::{AMBER, heading, remark},
};
use crate::window::prelude::*;

pub fn open_and_save(ui: &mut Ui, app: &mut Shown) {
    ui.horizontal(|ui| {
        let open = Intent::ChooseFile(Purpose::Open);
        app.button(ui, "Open…", "Or drop a file on the window (Ctrl+O)", open);

        let hint = "Asks for a name once, and then saves there (Ctrl+S)";
        app.button(ui, "Save", hint, Intent::save(app.game));
        app.button(
            ui,
            "Save as…",
            "This generation, in any format",
            Intent::ChooseFile(Purpose::SaveAs),
        );
        if app.game.unsaved {
            ui.label(RichText::new("unsaved").size(11.5).color(AMBER));
        }
    });
    ui.horizontal(|ui| {
        app.button(ui, "Paste", "A pattern copied as text (Ctrl+V)", Intent::Paste);
        super::site::load(ui, app);
    });
}

pub fn recent(ui: &mut Ui, app: &mut Shown) {
    if !app.game.store.recent.is_empty() {
        heading(ui, "Recent files", "");
    }
    for path in &app.game.store.recent {
        let input = Input::File(path.clone());
        let button = ui.add(Button::new(input.name()).truncate());
        if button.on_hover_text(harmless(&path.to_string_lossy())).clicked() {
            app.send(Action::open(input));
        }
    }
}

pub fn kept(ui: &mut Ui, app: &mut Shown) {
    if !app.game.store.kept.is_empty() {
        heading(ui, "Kept worlds", "as you left them");
    }
    for world in app.game.store.kept.iter() {
        if ui.add(Button::new(&world.title).truncate()).clicked() {
            app.send(StoreAction::Resume(world.path.clone()));
        }
        ui.horizontal(|ui| {
            let age = HumanDuration(world.kept_at.elapsed().unwrap_or_default());
            remark(ui, &format!("{age} ago{}", if world.unsaved { ", unsaved edits" } else { "" }));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add_space(6.0);
                ui.menu_button(RichText::new("Delete…").size(11.5), |ui| {
                    let discard = StoreAction::Discard(world.path.clone());
                    app.button(ui, "Delete for good", "This cannot be undone", discard);
                });
            });
        });
    }
}
