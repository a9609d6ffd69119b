//! The panel's style, and the controls that egui lacks.

use std::ops::RangeInclusive;

use bevy_egui::egui::{
    self, Color32, DragValue, InnerResponse, Rect, Response, RichText, Sense, Ui, WidgetInfo,
    WidgetType, pos2, vec2,
};
use voxlife::life::Counts;

pub const BLUE: Color32 = Color32::from_rgb(64, 156, 255);
pub const AMBER: Color32 = Color32::from_rgb(255, 196, 64);
pub const RED: Color32 = Color32::from_rgb(255, 120, 110);
const LABEL_WIDTH: f32 = 66.0;

pub fn style(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.global_style_mut(|style| {
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.slider_width = 162.0;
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
        let used = ui.label(label).on_hover_text(hint).rect.width();
        ui.add_space((LABEL_WIDTH - used - ui.spacing().item_spacing.x).max(0.0));
        controls(ui)
    });
    inner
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

/// A from-to range over a bar with one block for each count. Returns the range if it was changed.
pub fn count_range(
    ui: &mut Ui,
    name: &str,
    counts: Counts,
    most: u8,
    colour_of: impl Fn(u8) -> Color32,
) -> Option<RangeInclusive<u8>> {
    ui.spacing_mut().interact_size.x = 28.0;
    let span = counts.span().map(|span| [*span.start(), *span.end()].map(|count| count.min(most)));
    let [mut from, mut to] = span.unwrap_or_default();
    let number = |ui: &mut Ui, count: &mut u8| {
        let field = DragValue::new(count).range(0..=most).speed(0.1).update_while_editing(false);
        let field =
            if span.is_some() { field } else { field.custom_formatter(|_, _| "–".into()) };
        ui.add_sized([28.0, 18.0], field).changed()
    };
    let mut changed = number(ui, &mut from);
    to = to.max(from);

    let (rect, bar) = ui.allocate_exact_size(vec2(162.0, 18.0), Sense::click_and_drag());
    bar.widget_info(|| WidgetInfo::labeled(WidgetType::Slider, true, format!("{name} range")));
    let block = rect.width() / f32::from(most + 1);
    let count_at = |x: f32| (((x - rect.left()) / block) as u8).min(most);
    if let Some(pointer) = bar.interact_pointer_pos() {
        // The end further from the press stays put, so the other can be dragged past it.
        let pressed = count_at(ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer).x);
        let further = if span.is_none() {
            pressed
        } else if pressed.abs_diff(from) < pressed.abs_diff(to) || pressed < from {
            to
        } else {
            from
        };
        let anchor = ui.data_mut(|data| *data.get_temp_mut_or(bar.id, further));
        [from, to] = [anchor.min(count_at(pointer.x)), anchor.max(count_at(pointer.x))];
        changed |= span != Some([from, to]);
    } else {
        ui.data_mut(|data| data.remove::<u8>(bar.id));
    }
    for count in 0..=most {
        let left = rect.left() + block * f32::from(count);
        let inset = if counts.contains(count) { 0.0 } else { 5.5 };
        let shape = Rect::from_min_max(
            pos2(left, rect.top() + inset),
            pos2(left + block - 1.0, rect.bottom() - inset),
        );
        ui.painter().rect_filled(shape, 1.0, colour_of(count));
    }
    bar.on_hover_cursor(egui::CursorIcon::ResizeHorizontal);
    changed |= number(ui, &mut to);
    changed.then_some(from.min(to)..=to)
}
