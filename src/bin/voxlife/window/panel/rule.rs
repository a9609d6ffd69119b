//! The rule's controls, and the colour legend.

use bevy_egui::egui::{self, ComboBox, DragValue, RichText, TextEdit, Ui};
use voxlife::life::{Counts, Neighbourhood, Rule};

use super::{
    bars::CountBar,
    outlook::marks,
    view::{Shown, View},
    widgets::{BLUE, RED, choice, colour, row},
};
use crate::game::{Action, Handling};

const NEIGHBOURHOODS: [(Neighbourhood, &str); 5] = [
    (Neighbourhood::Moore, "All (Moore)"),
    (Neighbourhood::Faces, "6 faces"),
    (Neighbourhood::Edges, "12 edges"),
    (Neighbourhood::Corners, "8 corners"),
    (Neighbourhood::Hexahedral, "12 hexahedral"),
];

#[derive(Default)]
pub struct RuleControls {
    /// The rule's text while it is being typed.
    text: Option<String>,
    handling: Handling,
    /// For each bar, where its drag began.
    presses: [Option<(u8, Counts, Handling)>; 2],
}

impl View for RuleControls {
    fn show(&mut self, ui: &mut Ui, app: &mut Shown) {
        let rule = app.rule();
        app.forecast = Some(self.handling);
        ui.horizontal(|ui| {
            self.rule_text(ui, app, rule);
            let mut single = self.handling == Handling::SingleCounts;
            ui.checkbox(&mut single, "Single counts").on_hover_text(
                "A click switches one count on or off, as a right-click always does",
            );
            self.handling = if single { Handling::SingleCounts } else { Handling::Ranges };
        });
        if let Some(Err(error)) = self.text.as_ref().map(|text| text.parse::<Rule>()) {
            ui.label(RichText::new(error.to_string()).size(11.5).color(RED));
        }
        self.bars(ui, app, rule);
    }
}

impl RuleControls {
    fn bars(&mut self, ui: &mut Ui, app: &mut Shown, rule: Rule) {
        let most = app.game.universe.most_neighbours();
        let palette = app.settings.palette;
        let unlit = ui.visuals().widgets.inactive.bg_fill;
        let survival = CountBar {
            name: "Survive",
            hint: "A live cell lives on with this many live neighbours",
            counts: rule.survival(),
            most,
            handling: self.handling,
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
        let survival =
            survival.show(ui, first, |count| colour(palette.of_count(rule, count, most)));
        let birth =
            birth.show(ui, second, |count| if rule.birth().contains(count) { BLUE } else { unlit });
        if survival.is_some() || birth.is_some() {
            let counts = [survival.unwrap_or(rule.survival()), birth.unwrap_or(rule.birth())];
            set_rule(app, counts, rule.states(), rule.neighbourhood());
        }
    }

    /// Text is applied when typing ends, since a half-typed rule is often another rule.
    fn rule_text(&mut self, ui: &mut Ui, app: &mut Shown, rule: Rule) {
        let mut text = self.text.clone().unwrap_or_else(|| rule.to_string());
        let field = ui.add(
            TextEdit::multiline(&mut text).desired_rows(1).return_key(None).desired_width(190.0),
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
                let is_deep = !app.game.universe.size().is_flat();
                Rule::doubt_about(&text)
                    .filter(|_| is_deep)
                    .into_iter()
                    .for_each(|doubt| app.send(Action::Inform(format!("Note: {doubt}."))));
            }
            Err(error) if typed => app.send(Action::Complain(error.to_string())),
            _ => {}
        }
        self.text = field.has_focus().then_some(text);
    }
}

fn set_rule(app: &mut Shown, counts: [Counts; 2], states: u16, shape: Neighbourhood) {
    let [survival, birth] =
        counts.map(|counts| counts.iter().filter(|&count| count <= shape.most()).collect());
    if let Ok(rule) = Rule::new(survival, birth, states, shape) {
        app.set_rule(rule);
    }
}

pub fn details(ui: &mut Ui, app: &mut Shown) {
    let rule = app.rule();
    let mut states = rule.states();
    let mut shape = rule.neighbourhood();
    row(ui, "States", "With more than 2, a cell fades through dying states", |ui| {
        ui.add(DragValue::new(&mut states).range(2..=256).speed(0.1).update_while_editing(false));
        ui.label("Neighbours").on_hover_text("Which cells around a cell are counted");
        let name = NEIGHBOURHOODS.iter().find(|(other, _)| *other == shape).map_or("", |row| row.1);
        ComboBox::from_id_salt("neighbourhood")
            .selected_text(name)
            .width(112.0)
            .show_ui(ui, |ui| choice(ui, &mut shape, &NEIGHBOURHOODS));
    });
    if (states, shape) != (rule.states(), rule.neighbourhood()) {
        set_rule(app, [rule.survival(), rule.birth()], states, shape);
    }
}
