//! The bars of the rule and of the spawn percentage, with the forecast's marks under them.

use bevy_egui::egui::{
    self, Color32, Painter, PointerButton, Pos2, Rect, Response, RichText, Sense, Shape, Stroke,
    Ui, WidgetInfo, WidgetType, pos2, vec2,
};
use voxlife::{life::Counts, search::Fate};

use super::widgets::{BLUE, LABEL_WIDTH};
use crate::game::{Handling, SPAWN_MARKS, place_of_spawn, spawn_at, spawn_at_mark};

pub const LIVING: Color32 = Color32::from_rgb(110, 240, 120);
const BAR_HEIGHT: f32 = 18.0;
const MARKS_HEIGHT: f32 = 14.0;

/// Each fate has a shape of its own, so that colour is not needed to tell them apart.
pub fn paint_mark(painter: &Painter, at: Pos2, fate: Fate, is_current: bool) {
    let dimmed = |colour: Color32| if is_current { colour } else { colour.gamma_multiply(0.35) };
    let square = |size| Rect::from_center_size(at, size);
    painter.add(match fate {
        Fate::Empty => Shape::circle_filled(at, 1.2, dimmed(Color32::from_rgb(120, 132, 156))),
        Fate::Frozen => Shape::rect_filled(
            square(vec2(6.5, 2.0)),
            0.0,
            dimmed(Color32::from_rgb(150, 205, 255)),
        ),
        Fate::Living => {
            let corners = [vec2(0.0, -5.0), vec2(4.3, 4.5), vec2(-4.3, 4.5)].map(|step| at + step);
            Shape::convex_polygon(corners.into(), dimmed(LIVING), Stroke::NONE)
        }
        Fate::Full => {
            Shape::rect_filled(square(vec2(6.0, 6.0)), 0.0, dimmed(Color32::from_rgb(176, 124, 96)))
        }
    });
}

/// The forecast for one bar.
#[derive(Clone, Copy)]
pub struct Marks<'a> {
    pub fates: &'a [Fate],
    pub is_current: bool,
}

/// A bar of equal slots.
struct Bar {
    response: Response,
    track: Rect,
    slots: usize,
}

impl Bar {
    /// `value` goes under the name, at the left.
    fn new(
        ui: &mut Ui,
        name: &str,
        hint: &str,
        slots: usize,
        marks: Marks,
        value: impl FnOnce(&mut Ui),
    ) -> Self {
        let (whole, _) = ui.allocate_exact_size(
            vec2(ui.available_width() - 4.0, BAR_HEIGHT + MARKS_HEIGHT),
            Sense::hover(),
        );
        let (left, rect) = whole.split_left_right_at_x(whole.left() + LABEL_WIDTH);
        let mut labels =
            ui.new_child(egui::UiBuilder::new().max_rect(left.with_max_x(left.right() - 4.0)));
        labels.spacing_mut().item_spacing.y = 0.0;
        labels.label(name).on_hover_text(hint);
        value(&mut labels);
        let response = ui.interact(rect, ui.id().with(name), Sense::click_and_drag());
        response
            .widget_info(|| WidgetInfo::labeled(WidgetType::Slider, true, format!("{name} bar")));
        let bar = Self { response, track: rect.with_max_y(rect.top() + BAR_HEIGHT), slots };
        for (slot, &fate) in marks.fates.iter().enumerate().filter(|_| marks.fates.len() == slots) {
            let at = pos2(bar.slot(slot).center().x, rect.bottom() - MARKS_HEIGHT / 2.0 + 0.5);
            paint_mark(ui.painter(), at, fate, marks.is_current);
        }
        bar
    }

    fn slot(&self, index: usize) -> Rect {
        let width = self.track.width() / self.slots as f32;
        let left = self.track.left() + width * index as f32;
        Rect::from_x_y_ranges(left + 0.5..=left + width - 0.5, self.track.y_range())
    }

    fn place_of(&self, pointer: Pos2) -> f32 {
        ((pointer.x - self.track.left()) / self.track.width()).clamp(0.0, 1.0)
    }

    fn slot_of(&self, pointer: Pos2) -> usize {
        ((self.place_of(pointer) * self.slots as f32) as usize).min(self.slots - 1)
    }

    /// Says what a click would set, and what that would give.
    fn explain(self, marks: Marks, setting: impl FnOnce(usize) -> String) {
        let Some(slot) = self.response.hover_pos().map(|pointer| self.slot_of(pointer)) else {
            return;
        };
        let fate = marks.fates.get(slot).filter(|_| marks.is_current);
        let text =
            setting(slot) + &fate.map(|fate| format!(": {}", fate.name())).unwrap_or_default();
        self.response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text(text);
    }
}

pub fn spelled(counts: Counts) -> String {
    counts.span().map_or("none".into(), |_| counts.to_string())
}

/// One of the rule's two sets of counts.
pub struct CountBar<'a> {
    pub name: &'a str,
    pub hint: &'a str,
    pub counts: Counts,
    pub most: u8,
    pub handling: Handling,
    pub marks: Marks<'a>,
}

impl CountBar<'_> {
    /// Returns the counts if they were changed. `press` holds where a drag began, and on what.
    pub fn show(
        self,
        ui: &mut Ui,
        press: &mut Option<(u8, Counts, Handling)>,
        colour_of: impl Fn(u8) -> Color32,
    ) -> Option<Counts> {
        let Self { name, hint, counts, most, handling, marks } = self;
        let bar = Bar::new(ui, name, hint, usize::from(most) + 1, marks, |ui| {
            ui.add(egui::Label::new(RichText::new(spelled(counts)).size(11.5).strong()).truncate());
        });
        for count in 0..=most {
            let inset = if counts.contains(count) { 0.0 } else { 5.5 };
            ui.painter().rect_filled(
                bar.slot(count.into()).shrink2(vec2(0.0, inset)),
                1.0,
                colour_of(count),
            );
        }
        let pointer = bar.response.interact_pointer_pos();
        let dragged = pointer.map(|pointer| {
            let (origin, is_right) = ui.input(|input| {
                let right = PointerButton::Secondary;
                let is_right =
                    input.pointer.button_down(right) || input.pointer.button_released(right);
                (input.pointer.press_origin(), is_right)
            });
            let handling = if is_right { Handling::SingleCounts } else { handling };
            let first = bar.slot_of(origin.unwrap_or(pointer)) as u8;
            let (from, before, handling) = *press.get_or_insert((first, counts, handling));
            let to = bar.slot_of(pointer) as u8;
            match handling {
                Handling::Ranges => before.dragged(from, to),
                // A drag switches all that it crosses as it did the first.
                Handling::SingleCounts => (from.min(to)..=from.max(to))
                    .filter(|&count| before.contains(count) == before.contains(from))
                    .fold(before, Counts::toggled),
            }
        });
        press.take_if(|_| pointer.is_none());
        bar.explain(marks, |slot| {
            format!("{name} {}", spelled(handling.click(counts, slot as u8)))
        });
        dragged.filter(|&dragged| dragged != counts)
    }
}

/// A click goes to a mark's own percentage, and a drag anywhere between.
pub fn spawn_bar(ui: &mut Ui, percent: &mut f64, marks: Marks) {
    let bar =
        Bar::new(ui, "Spawn", "The share of cells that start alive", SPAWN_MARKS, marks, |ui| {
            ui.spacing_mut().interact_size.y = 14.0;
            ui.spacing_mut().button_padding.y = 0.0;
            let field = egui::DragValue::new(percent).range(0.0..=100.0).suffix("%").speed(0.1);
            ui.add(field.update_while_editing(false));
        });
    if let Some(pointer) = bar.response.interact_pointer_pos() {
        *percent = match bar.response.dragged() || bar.response.drag_stopped() {
            true => spawn_at(bar.place_of(pointer).into()),
            false => spawn_at_mark(bar.slot_of(pointer)),
        };
    }
    let rail = bar.track.shrink2(vec2(0.0, 6.0));
    let handle = pos2(rail.lerp_inside([place_of_spawn(*percent) as f32, 0.0]).x, rail.center().y);
    ui.painter().rect_filled(rail, 2.0, ui.visuals().widgets.inactive.bg_fill);
    ui.painter().rect_filled(rail.with_max_x(handle.x), 2.0, BLUE);
    ui.painter().rect_filled(
        Rect::from_center_size(handle, vec2(5.0, BAR_HEIGHT)),
        2.0,
        Color32::WHITE,
    );
    bar.explain(marks, |slot| format!("Spawn {}%", spawn_at_mark(slot)));
}
