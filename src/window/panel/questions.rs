//! The questions that must be answered before work goes on.

use bevy_egui::egui::{self, Context, DragValue, Modal, Ui};
use voxlife::{
    formats::{Format, ModelSize, ReadOptions, Up},
    life::Part,
};

use super::{
    view::Shown,
    widgets::{choice, length, remark, row},
};
use crate::window::prelude::*;

const USUAL_CELLS: u32 = 48;

/// The answer so far to a question about a model's size.
struct SizeAnswer {
    question: Revision,
    is_fitted: bool,
    cells: u32,
    /// Along X, Y and Z.
    pitch: [f64; 3],
    up: Up,
}

/// Cells as large as a room, in the unit that makes a model as large as a plot.
fn room_sized(model: ModelSize) -> Option<[f64; 3]> {
    const ROOM: [f64; 3] = [3.0, 3.0, 3.5];
    let longest = model.sides.into_iter().fold(0.0, f64::max);
    let scale =
        [1.0, 1000.0].into_iter().find(|scale| (20.0..400.0).contains(&(longest / scale)))?;
    Some(ROOM.map(|side| side * scale))
}

impl SizeAnswer {
    /// What comes into a world has most likely been out of it, and so keeps its pitch. `typed` is
    /// the pitch that the world in play has.
    fn usual(
        question: Revision,
        mut offer: Action,
        model: ModelSize,
        typed: Option<[f64; 3]>,
    ) -> Self {
        let is_site = matches!(
            offer,
            Action::Files(FileAction::Import(Import { merge: Merge::Site(Part::Room), .. }))
        );
        let is_opened = matches!(offer, Action::Files(FileAction::Open(..)));
        let (input, options) = offer.reading().unzip();
        let format = input.and_then(Input::path).and_then(Format::of);
        let chosen = options.and_then(|options| options.pitch);
        let pitch = if is_site { typed.or(chosen).or(room_sized(model)) } else { chosen };
        Self {
            question,
            is_fitted: pitch.is_none() && (is_site || is_opened),
            cells: USUAL_CELLS,
            pitch: pitch.unwrap_or([1.0; 3]),
            up: model.usual_up.unwrap_or(if format == Some(Format::Obj) { Up::Y } else { Up::Z }),
        }
    }

    fn ask_up(&mut self, ui: &mut Ui) {
        row(ui, "Up", "Z in CAD programs and slicers, and Y in most OBJ files", |ui| {
            choice(ui, &mut self.up, &[(Up::Z, "Z"), (Up::Y, "Y")])
        });
    }

    fn show(&mut self, ui: &mut Ui, model: ModelSize) {
        ui.horizontal(|ui| {
            ui.radio_value(&mut self.is_fitted, true, "Fit its longest side to");
            self.is_fitted |=
                ui.add(DragValue::new(&mut self.cells).range(1..=640).suffix(" cells")).changed();
        });
        ui.radio_value(&mut self.is_fitted, false, "Keep its size and its place");
        row(ui, "Pitch", "The width, depth and height of a cell, in the file's unit", |ui| {
            let was_even = self.pitch == [self.pitch[0]; 3];
            for axis in 0..3 {
                if length(ui, &mut self.pitch[axis]).changed() {
                    self.is_fitted = false;
                    if was_even && axis == 0 {
                        self.pitch = [self.pitch[0]; 3];
                    }
                }
            }
        });
        match model.up {
            Some(up) => self.up = up,
            None => self.ask_up(ui),
        }
        let longest = model.sides.into_iter().fold(0.0, f64::max);
        let pitch = if self.is_fitted { [longest / f64::from(self.cells); 3] } else { self.pitch };
        let [_, sides] = model.upright(Some(self.up));
        let [x, deep, high] = [0, 1, 2].map(|axis| (sides[axis] / pitch[axis]).round().max(1.0));
        remark(ui, &format!("About {x} cells wide, {high} high and {deep} deep."));
    }

    fn apply(&self, options: &mut ReadOptions) {
        options.up = Some(self.up);
        options.fit = self.is_fitted.then_some(self.cells);
        options.pitch = Some(if self.is_fitted { [self.pitch[0]; 3] } else { self.pitch });
    }
}

#[derive(Default)]
pub struct Questions(Option<SizeAnswer>);

impl Questions {
    pub fn show(&mut self, context: &Context, app: &mut Shown) {
        let Some(question) = &app.game.question else { return };
        self.0.take_if(|sizing| sizing.question != question.id);
        let modal = Modal::new(egui::Id::new("question")).show(context, |ui| {
            ui.set_width(300.0);
            ui.label(&question.text);
            ui.add_space(6.0);
            if let Some((model, (_, action))) = question.model.zip(question.offers.first()) {
                let sizing = self.0.get_or_insert_with(|| SizeAnswer::usual(question.id, action.clone(), model, app.world.now.plot().map(|plot| plot.pitch)));
let joins_world = matches!(action, Action::Files(FileAction::Import(import)) if import.merge != Merge::Site(Part::Room));
if joins_world && app.world.now.plot().is_some() { sizing.ask_up(ui) } else { sizing.show(ui, model) }
                ui.add_space(6.0);
            }
            ui.horizontal(|ui| {
                let chosen =
                    question.offers.iter().filter(|(label, _)| ui.button(*label).clicked()).last();
                (chosen.map(|(_, offer)| offer.clone()), ui.button("Cancel").clicked())
            })
            .inner
        });
        let is_dismissed = modal.should_close() || modal.inner.1;
        match modal.inner.0 {
            // A second click, before the game has caught up, must not answer twice.
            _ if app.is_behind => {}
            Some(mut offer) => {
                if let Some((sizing, (_, options))) = self.0.as_ref().zip(offer.reading()) {
                    sizing.apply(options);
                }
                app.send(offer);
            }
            None if is_dismissed => app.send(Action::Dismiss),
            None => {}
        }
    }
}
