//! Drawing tools and stamps.

use bevy_egui::egui::{ComboBox, Slider, Ui};
use voxlife::formats::{Builtin, ReadOptions};

use super::{
    view::Shown,
    widgets::{choice, heading, remark, row},
};
use crate::{
    game::{Action, Input},
    window::settings::{Cut, Stamp, Tool},
};

fn stamp_of(builtin: &Builtin) -> Option<Stamp> {
    Stamp::new(builtin.title().into(), builtin.pattern().cells())
}

pub fn tools(ui: &mut Ui, app: &mut Shown) {
    heading(ui, "Draw", "in the world, with the mouse");
    let is_flat = app.game.universe.size().is_flat();
    row(ui, "Mouse", "What a click in the world does (1 to 4)", |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        choice(
            ui,
            &mut app.settings.tool,
            &[
                (Tool::Look, "Look"),
                (Tool::Draw, "Draw"),
                (Tool::Erase, "Erase"),
                (Tool::Stamp, "Stamp"),
            ],
        );
        ui.add_space(4.0);
        if ui.button("Clear").on_hover_text("Empty the world, to draw in it").clicked() {
            app.settings.tool =
                if app.settings.tool == Tool::Stamp { Tool::Stamp } else { Tool::Draw };
            app.send(Action::Clear);
        }
    });
    if app.settings.tool == Tool::Look {
        return;
    }
    if app.settings.tool == Tool::Stamp {
        stamp(ui, app, is_flat);
    }
    if !is_flat {
        cut(ui, app, "Draw on", "Faces");
    }
    let hint = match app.game.stack {
        Some(_) => "Press T to leave the time stack and draw.",
        None => "Right-drag orbits, and Shift-drag pans.",
    };
    remark(ui, hint);
}

fn stamp(ui: &mut Ui, app: &mut Shown, is_flat: bool) {
    row(ui, "Stamp", "A library pattern, or one pasted with Ctrl+V", |ui| {
        let name = app.settings.stamp.as_ref().map_or("", |stamp| &stamp.name).to_owned();
        ComboBox::from_id_salt("stamp")
            .selected_text(&name)
            .width(100.0)
            .truncate()
            .height(360.0)
            .show_ui(ui, |ui| {
                for builtin in Builtin::all() {
                    if ui.selectable_label(builtin.title() == name, builtin.title()).clicked() {
                        app.settings.stamp = stamp_of(builtin);
                    }
                }
            });
    });
    row(ui, "Turn", "A quarter turn (Q)", |ui| {
        let axes: &[_] = if is_flat {
            &[(2, "A quarter turn")]
        } else {
            &[(0, "About x"), (1, "About y"), (2, "About z")]
        };
        for &(axis, label) in axes {
            if let (true, Some(stamp)) = (ui.button(label).clicked(), &mut app.settings.stamp) {
                stamp.turn(axis);
            }
        }
    });
}

pub fn cut(ui: &mut Ui, app: &mut Shown, label: &str, whole: &str) {
    let sides = app.game.universe.size().sides();
    let cut = &mut app.settings.cut;
    let mut axis = cut.map(|cut| cut.axis);
    let options = [(None, whole), (Some(0), "Slice x"), (Some(1), "y"), (Some(2), "z")];
    if row(
        ui,
        label,
        "Cuts the grid away up to a slice; colours still count the hidden cells",
        |ui| choice(ui, &mut axis, &options),
    ) {
        *cut = axis.map(|axis| Cut {
            axis,
            layer: sides[axis] / 2,
            slice_only: cut.is_some_and(|cut| cut.slice_only),
        });
    }
    if let Some(cut) = cut {
        row(ui, "Slice", "The slice's coordinate", |ui| {
            ui.add(Slider::new(&mut cut.layer, 0..=sides[cut.axis] - 1).smart_aim(false))
        });
        row(ui, "", "", |ui| ui.checkbox(&mut cut.slice_only, "Show only this slice"));
    }
}

/// The stamp tool, however it was chosen, starts with a glider.
pub fn choose_first_stamp(app: &mut Shown) {
    if app.settings.tool == Tool::Stamp && app.settings.stamp.is_none() {
        let is_flat = app.game.universe.size().is_flat();
        app.settings.stamp =
            Builtin::named(if is_flat { "Glider" } else { "Glider5766" }).and_then(stamp_of);
    }
}

/// Pasted text opens as a world, or with the stamp tool becomes the stamp.
pub fn paste(text: Option<String>, app: &mut Shown) {
    let Some(text) = text.filter(|text| !text.trim().is_empty()) else {
        let complaint = "the clipboard has no text; copy a pattern's RLE or rows first";
        return app.send(Action::Complain(complaint.into()));
    };
    let input = Input::Pasted(text.into());
    if app.settings.tool != Tool::Stamp {
        return app.send(Action::open(input));
    }
    let mut options = ReadOptions::default();
    options.rule = Some(app.game.universe.rule());
    match input.read(&options).map(|pattern| Stamp::new(input.name(), pattern.cells())) {
        Ok(Some(stamp)) => app.settings.stamp = Some(stamp),
        Ok(None) => app.send(Action::Complain("the pasted pattern has no live cells".into())),
        Err(error) => app.send(Action::Complain(error.to_string())),
    }
}
