//! The built-in patterns.

use bevy_egui::egui::{RichText, TextEdit, Ui};
use voxlife::formats::Builtin;

use super::{
    view::{PanelView, Shown},
    widgets::{heading, remark},
};
use crate::window::prelude::*;

#[derive(Default)]
pub struct Library {
    search: String,
}

fn matches(builtin: &Builtin, search: &str) -> bool {
    let discoverer = builtin.discoverer().unwrap_or("");
    let text = [builtin.title(), builtin.kind(), builtin.description(), discoverer].join(" ");
    search.to_lowercase().split_whitespace().all(|word| text.to_lowercase().contains(word))
}

impl PanelView for Library {
    fn show(&mut self, ui: &mut Ui, app: &mut Shown) {
        heading(ui, "Library", "famous patterns, and finds from soups");
        let field = TextEdit::singleline(&mut self.search).hint_text("Search the library");
        ui.add(field.desired_width(ui.available_width() - 6.0));
        let found: Vec<_> =
            Builtin::all().iter().filter(|one| matches(one, &self.search)).collect();
        if found.is_empty() {
            ui.weak("No pattern matches.");
        }
        for kind in found.chunk_by(|a, b| a.kind() == b.kind()) {
            ui.label(RichText::new(kind[0].kind()).strong());
            for &builtin in kind {
                ui.horizontal(|ui| {
                    let open = Action::open(Input::Builtin(builtin));
                    app.button(ui, builtin.title(), "Open it in a world that suits it", open);
                    remark(ui, builtin.discoverer().unwrap_or(""));
                });
                ui.label(RichText::new(builtin.description()).size(11.5));
            }
        }
    }
}
