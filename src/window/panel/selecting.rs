//! The Select tool's controls.

use bevy_egui::egui::{DragValue, Label, Ui};
use voxlife::life::{Place, Symmetry, minus};

use super::{
    view::Shown,
    widgets::{remark, row},
};
use crate::window::prelude::*;

fn summary(selection: &Selection) -> String {
    match (&selection.sighting, &selection.cells) {
        (Some(sighting), _) => title_of(&sighting.object),
        (None, Some(cells)) => match cells.count() {
            one if one == 1_u8.into() => "1 cell".into(),
            count => format!("{count} cells"),
        },
        (None, None) => "all in the box".into(),
    }
}

/// A field for each axis. Returns the values if one was changed.
fn fields(ui: &mut Ui, label: &str, hint: &str, before: Place, axes: usize) -> Option<Place> {
    let shown = before.map(|at| at as f64);
    let mut values = shown;
    row(ui, label, hint, |ui| {
        for (value, name) in values.iter_mut().zip(["x ", "y ", "z "]).take(axes) {
            ui.add(
                DragValue::new(value)
                    .prefix(name)
                    .speed(0.2)
                    .max_decimals(0)
                    .update_while_editing(false),
            );
        }
    });
    (values != shown).then(|| [0, 1, 2].map(|i| before[i] + (values[i] - shown[i]).round() as i128))
}

pub fn selection(ui: &mut Ui, app: &mut Shown) {
    let game = app.game;
    let is_flat = game.world.now.is_flat();
    let edit = EditAction::EditSelection;
    let Some(selection) = &game.edit.selection else {
        remark(ui, "Click an object, or drag a box around some cells.");
        ui.horizontal(|ui| {
            app.button(ui, "Select all", "Ctrl+A", EditAction::Select(Selecting::All));
            app.button(ui, "Paste", "Adds the clipboard's cells (Ctrl+V)", Intent::Paste);
        });
        return;
    };
    row(ui, "Selected", "Drag it to move it, or press the arrows", |ui| {
        ui.add(Label::new(summary(selection)).truncate())
    });
    let [min, max] = selection.corners;
    let axes = if is_flat { 2 } else { 3 };
    let moved = fields(ui, "Move to", "Moves the cells, so that their corner is here", min, axes);
    let from = fields(ui, "Box from", "Selects all in a box from this cell", min, axes);
    let to = fields(ui, "Box to", "Selects all in a box to this cell", max, axes);
    if let Some(to) = moved.filter(|_| !app.is_behind) {
        app.send(edit(SelectionEdit::Move(minus(to, min))));
    }
    if from.or(to).is_some() {
        app.send(EditAction::Select(Selecting::Box([from.unwrap_or(min), to.unwrap_or(max)])));
    }
    if let Some(symmetry) = turning(ui, is_flat) {
        app.send(edit(SelectionEdit::Turn(symmetry)));
    }
    row(ui, "", "", |ui| {
        app.button(ui, "Copy", "As text that Golly reads too (Ctrl+C)", edit(SelectionEdit::Copy));
        app.button(ui, "Cut", "Ctrl+X", edit(SelectionEdit::Cut));
        app.button(ui, "Paste", "Ctrl+V", Intent::Paste);
        app.button(ui, "Delete", "Delete", edit(SelectionEdit::Delete));
    });
    row(ui, "", "", |ui| {
        app.button(ui, "Keep only it", "Deletes all else", edit(SelectionEdit::KeepOnly));
        app.button(ui, "Crop", "Shrinks the world to it", edit(SelectionEdit::Crop));
        let hint = "Writes just these cells";
        app.button(ui, "Save it…", hint, Intent::ChooseFile(Purpose::SaveSelection));
    });
}

/// The buttons that turn and mirror, and the one that was clicked.
pub fn turning(ui: &mut Ui, is_flat: bool) -> Option<Symmetry> {
    let turns: &[_] = if is_flat {
        &[(2, "A quarter turn")]
    } else {
        &[(0, "About x"), (1, "About y"), (2, "About z")]
    };
    let mirrors =
        &[(0, "Left–right"), (1, "Up–down"), (2, "Near–far")][..if is_flat { 2 } else { 3 }];
    let mut clicked = |label, hint, axes: &[(usize, &str)]| {
        row(ui, label, hint, |ui| {
            axes.iter().filter(|(_, name)| ui.button(*name).clicked()).last().map(|(axis, _)| *axis)
        })
    };
    let turn = clicked("Turn", "A quarter turn (Q)", turns).map(Symmetry::quarter_turn);
    clicked("Mirror", "Swaps two sides", mirrors).map(Symmetry::mirror).or(turn)
}
