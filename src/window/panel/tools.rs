//! The tools, and the stamp.

use bevy::math::IVec3;
use bevy_egui::egui::{ComboBox, Slider, Ui};
use voxlife::formats::{Builtin, ReadOptions};

use super::{
    selecting::{self, turning},
    view::Shown,
    widgets::{choice, heading, remark, row},
};
use crate::window::{
    prelude::*,
    state::stamp::{heading_in_words, rule_and_depth, suits},
};

pub fn tools(ui: &mut Ui, app: &mut Shown) {
    heading(ui, "Tool", "what a click in the world does (1 to 6)");
    let is_flat = app.world.now.is_flat();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.spacing_mut().button_padding.x = 5.0;
        choice(ui, &mut app.settings.tool, &Tool::ALL);
        ui.add_space(4.0);
        if ui.button("Clear").on_hover_text("Empty the world, to draw in it").clicked() {
            app.settings.tool =
                if app.settings.tool == Tool::Stamp { Tool::Stamp } else { Tool::Draw };
            app.send(EditAction::Clear);
        }
    });
    match app.settings.tool {
        Tool::View => {
            return remark(
                ui,
                "A drag moves the camera. A click blasts a random world, and never a drawing or a file.",
            );
        }
        Tool::Blast => {
            return remark(
                ui,
                "A click blows a crater in any world. With Shift it is not mirrored.",
            );
        }
        Tool::Stamp => stamp(ui, app),
        Tool::Select => selecting::selection(ui, app),
        Tool::Draw | Tool::Erase => super::site::brush(ui, app),
    }
    if !is_flat {
        cut(ui, app, "Work on", &[(Cut::Auto, "Faces")]);
    }
    let hint = match app.world.stack {
        Some(_) => "Press T to leave the time stack and edit.",
        None if is_flat => "Shift-drag pans, and right-drag tilts.",
        None => "Right-drag orbits, and Shift-drag pans.",
    };
    remark(ui, hint);
}

fn stamp(ui: &mut Ui, app: &mut Shown) {
    let setting @ (_, is_flat) = rule_and_depth(&app.world.now);
    row(ui, "Stamp", "A library pattern, or one pasted with Ctrl+V", |ui| {
        let name = app.settings.stamp.as_ref().map_or("", |stamp| &stamp.name).to_owned();
        let menu = ComboBox::from_id_salt("stamp").selected_text(&name).width(220.0);
        menu.truncate().height(420.0).show_ui(ui, |ui| {
            let (suited, others): (Vec<_>, _) =
                Builtin::all().iter().partition(|one| suits(one, setting));
            for (title, builtins) in [("For this rule", suited), ("For other rules", others)] {
                if !builtins.is_empty() {
                    remark(ui, title);
                }
                for builtin in builtins {
                    if ui.selectable_label(builtin.title() == name, builtin.title()).clicked() {
                        app.settings.stamp = Stamp::of_builtin(builtin);
                    }
                }
            }
        });
    });
    let Some(stamp) = &mut app.settings.stamp else { return };
    if let Some(shift) = stamp.heading {
        row(ui, "Heading", "The dots before the stamp show its path", |ui| {
            ui.label(heading_in_words(shift))
        });
    }
    if let Some(symmetry) = turning(ui, is_flat) {
        stamp.turn(symmetry);
    }
}

/// `others` are the cuts on offer besides the slices.
pub fn cut(ui: &mut Ui, app: &mut Shown, label: &str, others: &[(Cut, &str)]) {
    let sides = app.world.view.size().sides();
    let cut = &mut app.settings.cut;
    let own = cut.slice();
    let slices = [(0, "x"), (1, "y"), (2, "z")].map(|(axis, name)| {
        let new =
            Slice { axis, layer: sides[axis] / 2, is_alone: own.is_some_and(|own| own.is_alone) };
        (Cut::Slice(own.filter(|own| own.axis == axis).unwrap_or(new)), name)
    });
    let hint = "Auto opens the corner of a closed form. x, y and z cut up to a slice. Colours still count the hidden cells";
    row(ui, label, hint, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        choice(ui, cut, &[others, &slices].concat())
    });
    if let Cut::Slice(slice) = cut {
        row(ui, "Slice", "The slice's coordinate", |ui| {
            ui.add(Slider::new(&mut slice.layer, 0..=sides[slice.axis] - 1).smart_aim(false))
        });
        row(ui, "", "", |ui| ui.checkbox(&mut slice.is_alone, "Show only this slice"));
    }
}

/// However the stamp tool was chosen, it has a stamp that suits the rule, and knows its heading.
pub fn tend_stamp(app: &mut Shown) {
    if app.settings.tool != Tool::Stamp {
        return;
    }
    let setting = rule_and_depth(&app.world.now);
    let stamp = &mut app.settings.stamp;
    if stamp.as_ref().is_none_or(|stamp| stamp.is_offered && stamp.tried_under != Some(setting)) {
        *stamp = Stamp::offered_in(app.game);
    }
    if let Some(stamp) = stamp.as_mut().filter(|stamp| stamp.tried_under != Some(setting)) {
        stamp.try_under(setting);
    }
}

/// Pasted cells lie over the world, selected, until they are in place. With the stamp tool they are
/// the stamp. They open as a world only where that takes nothing away.
pub fn paste(text: Option<String>, app: &mut Shown) {
    let Some(text) = text.filter(|text| !text.trim().is_empty()) else {
        let complaint = "the clipboard has no text; copy a pattern's RLE, rows or code first";
        return app.send(Action::Complain(complaint.into()));
    };
    let input = Input::Pasted(text.into());
    let is_blank = app.world.population == 0
        && !app.world.timeline.is_handmade()
        && app.world.now.site().is_none();
    let is_editing = matches!(app.settings.tool, Tool::Select | Tool::Stamp);
    if !is_editing && (app.world.is_random_only || is_blank) {
        return app.send(Action::open(input));
    }
    if app.settings.tool != Tool::Stamp {
        app.settings.tool = Tool::Select;
        let middle = app.aim.map(|cell: IVec3| app.world.view.area.place(cell.as_i64vec3().into()));
        return app.send(EditAction::EditSelection(SelectionEdit::Paste(input, middle)));
    }
    let options = ReadOptions { rule: Some(app.world.now.rule()), ..ReadOptions::default() };
    match input.read(&options).map(|pattern| Stamp::new(input.name(), pattern.cells())) {
        Ok(Some(stamp)) => app.settings.stamp = Some(stamp),
        Ok(None) => app.send(Action::Complain("the pasted pattern has no live cells".into())),
        Err(error) => app.send(Action::Complain(error.to_string())),
    }
}
