//! What the forecast says of the present setting.

use bevy_egui::egui::{Label, RichText, Ui};
use voxlife::search::Fate;

use super::{
    bars::{LIVING, Marks},
    view::Shown,
    widgets::{AMBER, fixed_row, remark},
};
use crate::window::prelude::*;

pub fn marks<'a>(app: &Shown<'a>, of: fn(&Forecast) -> &[Fate]) -> Marks<'a> {
    let forecast = app.game.discover.forecast.as_deref();
    Marks {
        fates: forecast.map_or(&[], of),
        present: forecast.map(|forecast| forecast.present),
        is_current: app.game.discover.is_forecast_current,
    }
}

pub fn revive_button(ui: &mut Ui, app: &mut Shown) {
    let hint = "Keeps what you last changed, and moves something else until the world lives";
    app.button(ui, "Make it live", hint, DiscoverAction::Revive);
}

fn basis_in_words(basis: Basis) -> String {
    match basis {
        Basis::Start | Basis::Cells => "This world, 200 generations on".into(),
        Basis::Smaller(size) => format!("A random start of {size}, 200 generations on"),
    }
}

/// One row, whatever it says, so that nothing below it moves.
pub fn verdict(ui: &mut Ui, app: &mut Shown) {
    let hint = "The band under a slider is green where a click gives a world that lives";
    fixed_row(ui, 20.0, "Forecast", hint, |ui| {
        let Some(Forecast { basis, present, .. }) = app.game.discover.forecast.as_deref() else {
            return remark(ui, "Looking ahead…");
        };
        let colour = if *present == Fate::Living { LIVING } else { AMBER };
        let colour =
            if app.game.discover.is_forecast_current { colour } else { colour.gamma_multiply(0.4) };
        ui.add(Label::new(RichText::new(present.in_words()).color(colour)))
            .on_hover_text(basis_in_words(*basis));
        if *present != Fate::Living && app.world.source.soup().is_some() {
            revive_button(ui, app);
        } else {
            remark(ui, "Aim for the green bands.");
        }
    });
}
