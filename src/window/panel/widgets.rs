//! The panel's style, and the controls that egui lacks.

use bevy_egui::egui::{self, Color32, DragValue, InnerResponse, Response, RichText, Ui, vec2};

use crate::window::state::with_own_keys;

pub const BLUE: Color32 = Color32::from_rgb(64, 156, 255);
pub const AMBER: Color32 = Color32::from_rgb(255, 196, 64);
pub const RED: Color32 = Color32::from_rgb(255, 120, 110);
pub const LABEL_WIDTH: f32 = 66.0;

pub fn style(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.global_style_mut(|style| {
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.slider_width = 162.0;
        style.spacing.tooltip_width = 290.0;
        style.spacing.button_padding = vec2(6.0, 2.0);
        style.spacing.scroll = egui::style::ScrollStyle::thin();
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        visuals.panel_fill = Color32::from_rgb(22, 27, 39);
        visuals.window_fill = Color32::from_rgb(28, 34, 49);
        visuals.extreme_bg_color = Color32::from_rgb(12, 15, 24);
        visuals.selection.bg_fill = Color32::from_rgb(34, 96, 170);
        visuals.selection.stroke.color = Color32::WHITE;
        visuals.slider_trailing_fill = true;
        visuals.weak_text_color = Some(Color32::from_rgb(140, 152, 176));
        visuals.widgets.noninteractive.fg_stroke.color = Color32::from_rgb(196, 205, 222);
        visuals.widgets.noninteractive.bg_stroke.color = Color32::from_rgb(48, 57, 78);
        visuals.widgets.inactive.fg_stroke.color = Color32::from_rgb(222, 228, 240);
        for (look, lift) in [
            (&mut visuals.widgets.inactive, 0),
            (&mut visuals.widgets.hovered, 18),
            (&mut visuals.widgets.open, 8),
        ] {
            look.bg_fill = Color32::from_rgb(44 + lift, 53 + lift, 74 + lift);
            look.weak_bg_fill = look.bg_fill;
        }
    });
}

pub fn colour([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn heading(ui: &mut Ui, title: &str, explanation: &str) {
    if ui.cursor().top() > ui.max_rect().top() + 1.0 {
        ui.separator();
    }
    ui.horizontal(|ui| {
        ui.label(RichText::new(title).strong());
        ui.add(egui::Label::new(RichText::new(explanation).size(11.5).weak()).truncate());
    });
}

/// A remark in small, dim letters.
pub fn remark(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).size(11.5).weak());
}

/// Controls behind a label, which explains itself when pointed at.
pub fn row<T>(ui: &mut Ui, label: &str, hint: &str, controls: impl FnOnce(&mut Ui) -> T) -> T {
    let InnerResponse { inner, .. } = ui.horizontal(|ui| {
        let used = ui.label(label).on_hover_text(with_own_keys(hint)).rect.width();
        ui.add_space((LABEL_WIDTH - used - ui.spacing().item_spacing.x).max(0.0));
        controls(ui)
    });
    inner
}

/// A row that keeps its height whatever it holds.
pub fn fixed_row(
    ui: &mut Ui,
    height: f32,
    label: &str,
    hint: &str,
    controls: impl FnOnce(&mut Ui),
) {
    let (rect, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), egui::Sense::hover());
    row(&mut ui.new_child(egui::UiBuilder::new().max_rect(rect)), label, hint, controls);
}

/// A row of buttons of which one is chosen. Says whether the choice changed.
pub fn choice<T: PartialEq + Copy>(ui: &mut Ui, chosen: &mut T, options: &[(T, &str)]) -> bool {
    options.iter().fold(false, |changed, &(value, label)| {
        ui.selectable_value(chosen, value, label).changed() | changed
    })
}

/// A length in a file's units.
pub fn length(ui: &mut Ui, value: &mut f64) -> Response {
    ui.add(
        DragValue::new(value).range(0.001..=100_000.0).clamp_existing_to_range(false).speed(0.05),
    )
}
