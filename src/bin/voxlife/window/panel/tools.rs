//! Drawing tools, and looking inside.

use bevy_egui::egui::{ComboBox, RichText, Slider, Ui};
use voxlife::formats::Builtin;

use super::{
    Panel,
    widgets::{choice, row},
};
use crate::{
    game::Action,
    window::settings::{Cut, Stamp, Tool},
};

fn stamp_of(builtin: &Builtin) -> Option<Stamp> {
    Stamp::new(builtin.title().into(), builtin.pattern().cells())
}

impl Panel<'_> {
    pub(super) fn tools(&mut self, ui: &mut Ui) {
        ui.separator();
        let is_flat = self.game.universe.size().is_flat();
        row(ui, "Mouse", "What a click in the world does (1 to 4)", |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            choice(
                ui,
                &mut self.settings.tool,
                &[
                    (Tool::Look, "Look"),
                    (Tool::Draw, "Draw"),
                    (Tool::Erase, "Erase"),
                    (Tool::Stamp, "Stamp"),
                ],
            );
            ui.add_space(4.0);
            if ui.button("Clear").on_hover_text("Empty the world, to draw in it").clicked() {
                self.settings.tool =
                    if self.settings.tool == Tool::Stamp { Tool::Stamp } else { Tool::Draw };
                self.send(Action::Clear);
            }
        });
        if self.settings.tool == Tool::Look {
            return;
        }
        if self.settings.tool == Tool::Stamp {
            self.stamp(ui, is_flat);
        }
        if !is_flat {
            self.cut(ui, "Draw on", "Faces");
        }
        let hint = match self.game.stack {
            Some(_) => "Press T to leave the time stack and draw.",
            None => "Right-drag orbits, and Shift-drag pans.",
        };
        ui.label(RichText::new(hint).size(11.5).weak());
    }

    fn stamp(&mut self, ui: &mut Ui, is_flat: bool) {
        if self.settings.stamp.is_none() {
            self.settings.stamp =
                Builtin::named(if is_flat { "Glider" } else { "Glider5766" }).and_then(stamp_of);
        }
        row(ui, "Stamp", "A library pattern, or one pasted with Ctrl+V", |ui| {
            let name = self.settings.stamp.as_ref().map_or("", |stamp| &stamp.name).to_owned();
            ComboBox::from_id_salt("stamp")
                .selected_text(&name)
                .width(100.0)
                .truncate()
                .height(360.0)
                .show_ui(ui, |ui| {
                    for builtin in Builtin::all() {
                        if ui.selectable_label(builtin.title() == name, builtin.title()).clicked() {
                            self.settings.stamp = stamp_of(builtin);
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
                if let (true, Some(stamp)) = (ui.button(label).clicked(), &mut self.settings.stamp)
                {
                    stamp.turn(axis);
                }
            }
        });
    }

    fn cut(&mut self, ui: &mut Ui, label: &str, whole: &str) {
        let (sides, cut) = (self.game.universe.size().sides(), &mut self.settings.cut);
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

    pub(super) fn inside(&mut self, ui: &mut Ui) {
        if self.game.universe.size().is_flat() {
            let hint = "Pile up the generations, with time as height (T)";
            self.switch(ui, "Time stack", hint, self.game.stack.is_some(), Action::ShowStack);
        } else {
            self.cut(ui, "Cut", "None");
        }
        let (label, births) = ("Show cells about to be born", self.game.next.is_some());
        self.switch(ui, label, "As small pink cubes", births, Action::ShowBirths);
        ui.label(
            RichText::new("Point at a cell to see what happens to it next, and why.")
                .size(11.5)
                .weak(),
        );
    }
}
