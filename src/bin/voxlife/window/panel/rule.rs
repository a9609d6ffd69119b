//! The rule's controls, and the colour legend.

use bevy_egui::egui::{self, ComboBox, RichText, Sense, Slider, TextEdit, Ui, vec2};
use voxlife::life::{Counts, Edges, Health, Neighbourhood, Preset, Rule};

use super::{
    view::{Pending, Shown, View},
    widgets::{BLUE, RED, choice, colour, count_range, heading, row},
};
use crate::game::Action;

const NEIGHBOURHOODS: [(Neighbourhood, &str); 5] = [
    (Neighbourhood::Moore, "All 26 around (Moore)"),
    (Neighbourhood::Faces, "6 faces"),
    (Neighbourhood::Edges, "12 edges"),
    (Neighbourhood::Corners, "8 corners"),
    (Neighbourhood::Hexahedral, "12 hexahedral"),
];

#[derive(Default)]
pub struct RuleControls {
    rule: Pending<Rule>,
    /// The rule's text while it is being typed.
    text: Option<String>,
}

impl View for RuleControls {
    fn show(&mut self, ui: &mut Ui, app: &mut Shown) {
        heading(ui, "Rule", "how many live neighbours a cell needs");
        let rule = self.rule.get(app.game.universe.rule(), app);
        self.presets(ui, app, rule);
        self.bars(ui, app, rule);
        self.details(ui, app, rule);
    }
}

impl RuleControls {
    fn set_rule(
        &mut self,
        app: &mut Shown,
        [survival, birth]: [Counts; 2],
        states: u16,
        shape: Neighbourhood,
    ) {
        let possible =
            |counts: Counts| counts.iter().filter(|&count| count <= shape.most()).collect();
        if let Ok(rule) = Rule::new(possible(survival), possible(birth), states, shape) {
            self.rule.set(rule, app, Action::SetRule);
        }
    }

    fn presets(&mut self, ui: &mut Ui, app: &mut Shown, rule: Rule) {
        row(ui, "Preset", "A rule with a random start that suits it", |ui| {
            let current = Preset::all()
                .iter()
                .find(|preset| preset.rule() == rule)
                .map_or("custom", Preset::name);
            ComboBox::from_id_salt("preset")
                .selected_text(current)
                .width(104.0)
                .height(400.0)
                .show_ui(ui, |ui| {
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                    for preset in Preset::all() {
                        if ui
                            .selectable_label(
                                preset.name() == current,
                                format!("{}: {}", preset.name(), preset.description()),
                            )
                            .clicked()
                        {
                            app.send(Action::UsePreset(preset));
                        }
                    }
                });
            self.rule_text(ui, app, rule);
        });
        if let Some(Err(error)) = self.text.as_ref().map(|text| text.parse::<Rule>()) {
            ui.label(RichText::new(error.to_string()).size(11.5).color(RED));
        }
    }

    fn bars(&mut self, ui: &mut Ui, app: &mut Shown, rule: Rule) {
        let most = app.game.universe.most_neighbours();
        let palette = app.settings.palette;
        let survival =
            row(ui, "Survive", "A live cell lives on with this many live neighbours", |ui| {
                count_range(ui, "Survive", rule.survival(), most, |count| {
                    colour(palette.of_count(rule, count, most))
                })
            });
        let birth =
            row(ui, "Birth", "An empty cell comes alive with this many live neighbours", |ui| {
                let unlit = ui.visuals().widgets.inactive.bg_fill;
                count_range(ui, "Birth", rule.birth(), most, |count| {
                    if rule.birth().contains(count) { BLUE } else { unlit }
                })
            });
        if survival.is_some() || birth.is_some() {
            let counts = [(survival, rule.survival()), (birth, rule.birth())]
                .map(|(new, old)| new.map_or(old, Iterator::collect));
            self.set_rule(app, counts, rule.states(), rule.neighbourhood());
        }
        row(
            ui,
            "Colours",
            "Each cube's colour shows its number of live neighbours, as in the Survive bar",
            |ui| {
                for (health, name) in [
                    (Health::Lonely, "too few"),
                    (Health::Surviving, "survives"),
                    (Health::Crowded, "too many"),
                ] {
                    let (swatch, _) = ui.allocate_exact_size(vec2(10.0, 10.0), Sense::hover());
                    ui.painter().rect_filled(swatch, 2.0, colour(palette.of_health(health)));
                    ui.label(RichText::new(name).size(12.0));
                }
            },
        );
    }

    /// Text is applied when typing ends, since a half-typed rule is often another rule.
    fn rule_text(&mut self, ui: &mut Ui, app: &mut Shown, rule: Rule) {
        let mut text = self.text.clone().unwrap_or_else(|| rule.to_string());
        let field =
            ui.add(TextEdit::singleline(&mut text).desired_width(ui.available_width() - 6.0));
        let field = field.on_hover_text(
            "Any rule, such as B3/S23 or survive/birth/states/neighbourhood. Enter applies it.",
        );
        let typed = field.lost_focus() && !ui.input(|input| input.key_pressed(egui::Key::Escape));
        match text.parse::<Rule>() {
            Ok(rule) if typed => self.rule.set(rule, app, Action::SetRule),
            Err(error) if typed => app.send(Action::Complain(error.to_string())),
            _ => {}
        }
        self.text = field.has_focus().then_some(text);
    }

    fn details(&mut self, ui: &mut Ui, app: &mut Shown, rule: Rule) {
        let mut states = rule.states();
        let mut shape = rule.neighbourhood();
        let mut edges = app.game.universe.edges();
        row(
            ui,
            "States",
            "With more than 2, a cell fades through dying states, drawn small and violet",
            |ui| {
                ui.add(
                    Slider::new(&mut states, 2..=256).logarithmic(true).update_while_editing(false),
                );
            },
        );
        row(ui, "Neighbourhood", "Which cells around a cell are counted", |ui| {
            let name = NEIGHBOURHOODS
                .iter()
                .find(|(other, _)| *other == shape)
                .map_or("", |(_, name)| name);
            ComboBox::from_id_salt("neighbourhood")
                .selected_text(name)
                .show_ui(ui, |ui| choice(ui, &mut shape, &NEIGHBOURHOODS));
        });
        if (states, shape) != (rule.states(), rule.neighbourhood()) {
            self.set_rule(app, [rule.survival(), rule.birth()], states, shape);
        }
        let hint = "Beyond dead edges nothing lives; wrapped edges join the opposite side";
        if row(ui, "Edges", hint, |ui| {
            choice(ui, &mut edges, &[(Edges::Dead, "Dead"), (Edges::Wrap, "Wrap")])
        }) {
            app.send(Action::SetEdges(edges));
        }
    }
}
