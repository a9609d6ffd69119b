//! The forecast's legend, and what it says of the present setting.

use bevy_egui::egui::{RichText, Sense, Ui, vec2};
use voxlife::search::Fate;

use super::{
    bars::{LIVING, Marks, paint_mark},
    view::Shown,
    widgets::{AMBER, remark, row},
};
use crate::game::{Action, Basis, Forecast, Handling};

pub fn marks<'a>(app: &Shown<'a>, of: fn(&Forecast) -> &[Fate]) -> Marks<'a> {
    let fates = app.game.forecast.as_deref().map_or(&[][..], of);
    Marks { fates, is_current: app.game.is_forecast_current }
}

pub fn rescue_button(ui: &mut Ui, app: &mut Shown) {
    let hint = "Goes to the nearest setting that lives, and says what it changed";
    app.button(ui, "Make it live", hint, Action::Rescue);
}

/// Whether the rule lives, and no other end of its ranges does. That is usual with two states.
fn is_island(app: &Shown, forecast: &Forecast) -> bool {
    let rule = app.rule();
    let bars = [(rule.survival(), &forecast.survival), (rule.birth(), &forecast.birth)];
    let is_stuck = bars.into_iter().all(|(counts, fates)| {
        (0..).zip(fates).all(|(count, &fate)| {
            fate != Fate::Living || Handling::Ranges.click(counts, count) == counts
        })
    });
    is_stuck && forecast.present == Fate::Living && app.forecast == Some(Handling::Ranges)
}

pub fn legend(ui: &mut Ui, app: &mut Shown) {
    let hint =
        "The mark under each place of a bar shows what a click there gives, 200 generations on";
    row(ui, "Forecast", hint, |ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for fate in [Fate::Living, Fate::Frozen, Fate::Empty, Fate::Full] {
            let (place, _) = ui.allocate_exact_size(vec2(10.0, 12.0), Sense::hover());
            paint_mark(ui.painter(), place.center(), fate, true);
            ui.label(RichText::new(fate.name()).size(12.0));
            ui.add_space(6.0);
        }
    });
    row(ui, "", "", |ui| {
        let Some(Forecast { basis, present, .. }) = app.game.forecast.as_deref() else {
            return remark(ui, "Looking ahead…");
        };
        let colour = if *present == Fate::Living { LIVING } else { AMBER };
        let colour = if app.game.is_forecast_current { colour } else { colour.gamma_multiply(0.4) };
        ui.label(RichText::new(present.name()).color(colour));
        remark(
            ui,
            &match basis {
                Basis::Start => "from this start".into(),
                Basis::Cells => "from these cells".into(),
                Basis::Smaller(size) if size.is_flat() => {
                    format!("as a {}×{} soup", size.width(), size.height())
                }
                Basis::Smaller(size) if size.sides() == [size.width(); 3] => {
                    format!("as a {}³ soup", size.width())
                }
                Basis::Smaller(_) => "as a smaller soup".into(),
            },
        );
        if *present != Fate::Living && app.game.source.soup().is_some() {
            rescue_button(ui, app);
        }
    });
    let is_deep = !app.game.universe.size().is_flat();
    if app.game.forecast.as_deref().is_some_and(|forecast| is_deep && is_island(app, forecast)) {
        remark(ui, "No other range lives. Tick Single counts, or press Vary.");
    }
}
