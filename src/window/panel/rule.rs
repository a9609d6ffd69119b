//! The rule's controls.

use bevy_egui::egui::{self, ComboBox, DragValue, TextEdit, Ui};
use voxlife::life::{Neighbourhood, Rule};

use super::{
    bars::{CountBar, NotchBar, Press},
    outlook::marks,
    view::{PanelView, Pending, Shown},
    widgets::{BLUE, choice, colour, row},
};
use crate::window::prelude::*;

/// A longer range can be typed.
const LONGEST_ON_SLIDER: u32 = 10;
/// Range, Survive and Birth.
#[derive(Default)]
pub struct RuleBars {
    range: Pending<u32>,
    presses: [Press; 2],
}

impl PanelView for RuleBars {
    fn show(&mut self, ui: &mut Ui, app: &mut Shown) {
        self.range(ui, app);
        self.counts(ui, app);
    }
}

impl RuleBars {
    fn range(&mut self, ui: &mut Ui, app: &mut Shown) {
        let range = self.range.get(app.rule().range(), app);
        let in_words =
            |range: u32| if range == 1 { "1 cell".into() } else { format!("{range} cells") };
        let bar = NotchBar {
            name: "Range",
            hint: "How far a cell looks for neighbours. Survive and Birth grow with it",
            value: in_words(range),
            notches: LONGEST_ON_SLIDER as usize,
            notch: range.min(LONGEST_ON_SLIDER) as usize - 1,
        };
        let pressed =
            bar.show(ui, |notch| format!("Range {}", notch + 1)).map(|notch| notch as u32 + 1);
        if let Some(pressed) = pressed.filter(|&pressed| pressed != range) {
            self.range.set(pressed, app, WorldAction::SetRange);
        }
    }

    fn counts(&mut self, ui: &mut Ui, app: &mut Shown) {
        let rule = app.rule();
        let scale = CountScale { most: rule.neighbourhood().most_in(app.world.now.size()) };
        let handling = if scale.is_discrete() { app.edited.handling } else { Handling::Ranges };
        app.forecast = Some(handling);
        let palette = app.settings.look.palette();
        let survival = CountBar {
            name: "Survive",
            hint: "A live cell lives on with this many live neighbours",
            counts: rule.survival(),
            scale,
            handling,
            marks: marks(app, |forecast| &forecast.survival),
        };
        let birth = CountBar {
            name: "Birth",
            hint: "An empty cell comes alive with this many live neighbours",
            counts: rule.birth(),
            marks: marks(app, |forecast| &forecast.birth),
            ..survival
        };
        let [first, second] = &mut self.presses;
        let survival = survival
            .show(ui, first, |count| Some(colour(palette.of_count(rule, count, scale.most))));
        let birth = birth.show(ui, second, |count| rule.birth().contains(count).then_some(BLUE));
        if survival.is_some() || birth.is_some() {
            app.set_rule(
                rule.with_counts(
                    survival.unwrap_or(rule.survival()),
                    birth.unwrap_or(rule.birth()),
                ),
            );
        }
    }
}

/// The rule as text, and all of it that has no slider.
#[derive(Default)]
pub struct RuleDetails {
    /// The rule's text while it is being typed.
    text: Option<String>,
}

impl PanelView for RuleDetails {
    fn show(&mut self, ui: &mut Ui, app: &mut Shown) {
        let rule = app.rule();
        row(ui, "Rule", "The rule as other programs write it", |ui| self.rule_text(ui, app, rule));
        states_and_neighbours(ui, app, rule);
        row(ui, "", "", |ui| {
            let mut single = app.edited.handling == Handling::SingleCounts;
            let is_discrete = CountScale { most: app.world.now.most_neighbours() }.is_discrete();
            ui.add_enabled(is_discrete, egui::Checkbox::new(&mut single, "Single counts"))
                .on_hover_text("A click switches one count on or off, as a right-click always does")
                .on_disabled_hover_text("For range 1. At a longer range, type a list of counts");
            app.edited.handling = if single { Handling::SingleCounts } else { Handling::Ranges };
            let hint = "A relative of this rule (Shift+D)";
            app.button(ui, "Vary", hint, DiscoverAction::Surprise { related: true });
        });
    }
}

impl RuleDetails {
    /// Text is applied when typing ends, since a half-typed rule is often another rule.
    fn rule_text(&mut self, ui: &mut Ui, app: &mut Shown, rule: Rule) {
        let mut text = self.text.clone().unwrap_or_else(|| rule.to_string());
        let field = ui.add(
            TextEdit::multiline(&mut text)
                .desired_rows(1)
                .return_key(None)
                .desired_width(ui.available_width() - 10.0),
        );
        let is_entered = field.has_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        if is_entered {
            field.surrender_focus();
        }
        let field = field.on_hover_text(
            "Any rule, such as B3/S23 or survive/birth/states/neighbourhood. Enter applies it.",
        );
        let is_left = field.lost_focus() && !ui.input(|input| input.key_pressed(egui::Key::Escape));
        let typed = self.text.is_some() && (is_entered || is_left);
        match text.parse::<Rule>() {
            Ok(rule) if typed => {
                app.set_rule(rule);
                let is_deep = !app.world.now.is_flat();
                Rule::doubt_about(&text)
                    .filter(|_| is_deep)
                    .into_iter()
                    .for_each(|doubt| app.send(Action::Inform(format!("Note: {doubt}."))));
            }
            Err(error) if typed => app.send(Action::Complain(error.to_string())),
            Err(error) if field.has_focus() => field.show_tooltip_text(error.to_string()),
            _ => {}
        }
        self.text = field.has_focus().then_some(text);
    }
}

fn states_and_neighbours(ui: &mut Ui, app: &mut Shown, rule: Rule) {
    let size = app.world.now.size();
    let (mut states, mut shape) = (rule.states(), rule.neighbourhood());
    let named = |shape: Neighbourhood| (shape, shape.name(size.is_flat()));
    let shapes: Vec<_> = shape.alternatives(size.is_flat()).into_iter().map(named).collect();
    row(ui, "States", "With more than 2, a cell fades through dying states", |ui| {
        ui.add(DragValue::new(&mut states).range(2..=256).speed(0.1).update_while_editing(false));
        ui.label("Neighbours").on_hover_text("Which cells around a cell are counted");
        let name = shape.name(size.is_flat());
        ComboBox::from_id_salt("neighbourhood")
            .selected_text(name)
            .width(104.0)
            .show_ui(ui, |ui| choice(ui, &mut shape, &shapes));
    });
    if (states, shape) != (rule.states(), rule.neighbourhood()) {
        let counted = if shape.is_wide() && shape != rule.neighbourhood() {
            rule.rescaled(shape, size).unwrap_or(rule)
        } else {
            rule
        };
        let [survival, birth] =
            [counted.survival(), counted.birth()].map(|counts| counts.up_to(shape.most()));
        if let Ok(rule) = Rule::new(survival, birth, states, shape) {
            app.set_rule(rule);
        }
    }
}
