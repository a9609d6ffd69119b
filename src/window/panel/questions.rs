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
struct Sizing {
    question: Revision,
    is_fitted: bool,
    cells: u32,
    pitch: f64,
    /// The height of a cell, if it is not the pitch.
    storey: Option<f64>,
    up: Up,
}

impl Sizing {
    /// What comes into a world has most likely been out of it, and so keeps its pitch.
    fn usual(question: Revision, mut offer: Action) -> Self {
        let (input, options) = offer.reading().unzip();
        let format = input.and_then(Input::path).and_then(Format::of);
        let pitch = options.and_then(|options| options.pitch);
        Self {
            question,
            is_fitted: pitch.is_none()
                && matches!(
                    offer,
                    Action::Files(
                        FileAction::Open(..)
                            | FileAction::Import(Import { merge: Merge::Site(Part::Room), .. })
                    )
                ),
            storey: None,
            cells: USUAL_CELLS,
            pitch: pitch.unwrap_or(1.0),
            up: if format == Some(Format::Obj) { Up::Y } else { Up::Z },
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
        ui.horizontal(|ui| {
            ui.radio_value(&mut self.is_fitted, false, "Keep its place, at a pitch of");
            self.is_fitted &= !length(ui, &mut self.pitch).changed();
        });
        if !self.is_fitted {
            let mut storey = self.storey.unwrap_or(self.pitch);
            if row(ui, "Storey", "The height of a cell", |ui| length(ui, &mut storey)).changed() {
                self.storey = Some(storey);
            }
        }
        match model.up {
            Some(up) => self.up = up,
            None => self.ask_up(ui),
        }
        let longest = model.sides.into_iter().fold(0.0, f64::max);
        let pitch = if self.is_fitted { longest / f64::from(self.cells) } else { self.pitch };
        let [_, [x, y, z]] = model.upright(Some(self.up));
        let storey = self.storey.filter(|_| !self.is_fitted).unwrap_or(pitch);
        let [x, deep, high] =
            [x / pitch, y / pitch, z / storey].map(|cells| cells.round().max(1.0));
        remark(ui, &format!("About {x} cells wide, {high} high and {deep} deep."));
    }

    fn apply(&self, options: &mut ReadOptions) {
        options.up = Some(self.up);
        options.fit = self.is_fitted.then_some(self.cells);
        options.pitch = Some(self.pitch);
        options.pitches =
            self.storey.filter(|_| !self.is_fitted).map(|storey| [self.pitch, self.pitch, storey]);
    }
}

#[derive(Default)]
pub struct Questions(Option<Sizing>);

impl Questions {
    pub fn show(&mut self, context: &Context, app: &mut Shown) {
        let Some(question) = &app.game.question else { return };
        self.0.take_if(|sizing| sizing.question != question.id);
        let modal = Modal::new(egui::Id::new("question")).show(context, |ui| {
            ui.set_width(300.0);
            ui.label(&question.text);
            ui.add_space(6.0);
            if let Some((model, (_, action))) = question.model.zip(question.offers.first()) {
                let sizing = self.0.get_or_insert_with(|| Sizing::usual(question.id, action.clone()));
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
