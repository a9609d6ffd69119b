//! The large sliders of the Play tab, with the forecast as a band under them.

use bevy_egui::egui::{
    self, Color32, Mesh, Painter, PointerButton, Pos2, Rect, Response, RichText, Sense, Ui,
    WidgetInfo, WidgetType, pos2, vec2,
};
use voxlife::{life::Counts, search::Fate};

use super::widgets::{BLUE, LABEL_WIDTH};
use crate::window::prelude::*;

pub const LIVING: Color32 = Color32::from_rgb(96, 200, 124);
const BAR_HEIGHT: f32 = 20.0;
const BAND_HEIGHT: f32 = 4.0;
/// The pointer is on a handle within this many points of it.
const GRIP: f32 = 4.0;
pub const ROW_HEIGHT: f32 = 38.0;

/// What lives is bright and all else is dim, so that colour is not needed to tell them apart.
fn band_colour(fate: Fate) -> Color32 {
    match fate {
        Fate::Living => LIVING,
        Fate::Empty => Color32::from_rgb(30, 36, 51),
        _ => Color32::from_rgb(66, 74, 94),
    }
}

/// The forecast for one bar.
#[derive(Clone, Copy, Default)]
pub struct Marks<'a> {
    pub fates: &'a [Fate],
    /// That of the setting as it is.
    pub present: Option<Fate>,
    pub is_current: bool,
}

/// A track with its name at the left.
struct Bar {
    response: Response,
    track: Rect,
    painter: Painter,
    unlit: Color32,
}

impl Bar {
    /// `value` goes under the name.
    fn new(ui: &mut Ui, name: &str, hint: &str, value: impl FnOnce(&mut Ui)) -> Self {
        let (whole, _) =
            ui.allocate_exact_size(vec2(ui.available_width() - 6.0, ROW_HEIGHT), Sense::hover());
        let (left, rect) = whole.split_left_right_at_x(whole.left() + LABEL_WIDTH);
        let mut labels =
            ui.new_child(egui::UiBuilder::new().max_rect(left.with_max_x(left.right() - 4.0)));
        labels.spacing_mut().item_spacing.y = 0.0;
        labels.label(name).on_hover_text(hint);
        value(&mut labels);
        let response = ui.interact(rect, ui.id().with(name), Sense::click_and_drag());
        response
            .widget_info(|| WidgetInfo::labeled(WidgetType::Slider, true, format!("{name} bar")));
        let track = Rect::from_min_size(rect.min + vec2(0.0, 3.0), vec2(rect.width(), BAR_HEIGHT));
        Self {
            response,
            track,
            painter: ui.painter().clone(),
            unlit: ui.visuals().widgets.inactive.bg_fill,
        }
    }

    fn x_of(&self, place: f64) -> f32 {
        self.track.lerp_inside([place as f32, 0.0]).x
    }

    fn place_of(&self, pointer: Pos2) -> f64 {
        ((pointer.x - self.track.left()) / self.track.width()).clamp(0.0, 1.0).into()
    }

    fn pressed_place(&self) -> Option<f64> {
        self.response.interact_pointer_pos().map(|pointer| self.place_of(pointer))
    }

    fn handle(&self, place: f64) {
        let centre = pos2(self.x_of(place), self.track.center().y);
        self.painter.rect_filled(
            Rect::from_center_size(centre, vec2(6.0, BAR_HEIGHT)),
            2.5,
            Color32::WHITE,
        );
    }

    fn rail(&self, place: f64) {
        let rail = self.track.shrink2(vec2(0.0, 7.0));
        self.painter.rect_filled(rail, 3.0, self.unlit);
        self.painter.rect_filled(rail.with_max_x(self.x_of(place)), 3.0, BLUE);
        self.handle(place);
    }

    /// Between marks that stand for a stretch of settings, one fate fades into the next.
    fn band(&self, marks: Marks, count: usize, is_discrete: bool) {
        let mut mesh = Mesh::default();
        let top = self.track.bottom() + 3.0;
        let spread = if is_discrete { 0.5 } else { 0.1 };
        for (mark, &fate) in (0..).zip(marks.fates).filter(|_| marks.fates.len() == count) {
            let colour = band_colour(fate).gamma_multiply(if marks.is_current { 1.0 } else { 0.6 });
            for place in
                [0.5 - spread, 0.5 + spread].map(|within| (f64::from(mark) + within) / count as f64)
            {
                let first = mesh.vertices.len() as u32;
                mesh.colored_vertex(pos2(self.x_of(place), top), colour);
                mesh.colored_vertex(pos2(self.x_of(place), top + BAND_HEIGHT), colour);
                if first > 0 {
                    mesh.add_triangle(first - 2, first - 1, first);
                    mesh.add_triangle(first - 1, first, first + 1);
                }
            }
        }
        self.painter.add(mesh);
    }

    fn is_dragged(&self) -> bool {
        self.response.dragged() || self.response.drag_stopped()
    }

    fn is_on_handle(&self, place: f64, handle: f64) -> bool {
        (self.x_of(place) - self.x_of(handle)).abs() <= GRIP
    }

    /// Says what a click would set, and what that would give. Where `click` sets nothing new, it
    /// says what the `present` setting gives, as the forecast does.
    fn explain(self, marks: Marks, present: String, click: impl FnOnce(f64) -> Option<String>) {
        let Some(place) = self.response.hover_pos().map(|pointer| self.place_of(pointer)) else {
            return;
        };
        let (setting, fate) = match click(place).filter(|_| self.pressed_place().is_none()) {
            Some(other) => (
                format!("Click for {other}"),
                marks.fates.get(mark_at(place, marks.fates.len())).copied(),
            ),
            None => (present, marks.present),
        };
        let text = match fate.filter(|_| marks.is_current) {
            Some(fate) => format!("{setting}: {}", fate.in_words()),
            None => setting,
        };
        self.response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text(text);
    }
}

fn mark_at(place: f64, marks: usize) -> usize {
    ((place * marks as f64) as usize).min(marks.saturating_sub(1))
}

fn value_label(ui: &mut Ui, text: String) {
    ui.add(egui::Label::new(RichText::new(text).size(11.5).strong()).truncate());
}

/// One of the rule's two sets of counts.
pub struct CountBar<'a> {
    pub name: &'a str,
    pub hint: &'a str,
    pub counts: Counts,
    pub scale: CountScale,
    pub handling: Handling,
    pub marks: Marks<'a>,
}

/// Where a drag began, and on what.
pub type Press = Option<(u32, Counts, Handling)>;

impl CountBar<'_> {
    fn paint(&self, bar: &Bar, colour_of: impl Fn(u32) -> Option<Color32>) {
        let Self { counts, scale, .. } = *self;
        let (slots, gap) = if scale.is_discrete() {
            (scale.marks(), 0.5)
        } else {
            (bar.track.width() as usize / 2, -0.5)
        };
        for slot in 0..slots {
            let [left, middle, right] =
                [0.0, 0.5, 1.0].map(|within| (slot as f64 + within) / slots as f64);
            let count = scale.count_at(middle);
            let inset = if !counts.contains(count) {
                7.0
            } else if scale.is_discrete() {
                0.0
            } else {
                3.0
            };
            let rect = Rect::from_x_y_ranges(bar.x_of(left)..=bar.x_of(right), bar.track.y_range());
            bar.painter.rect_filled(
                rect.shrink2(vec2(gap, inset)),
                gap.max(0.0) * 2.0,
                colour_of(count).unwrap_or(bar.unlit),
            );
        }
        counts
            .runs()
            .flatten()
            .filter(|_| !scale.is_discrete())
            .for_each(|end| bar.handle(scale.place_of(end)));
        bar.band(self.marks, scale.marks(), scale.is_discrete());
    }

    /// Returns the counts if they were changed.
    pub fn show(
        self,
        ui: &mut Ui,
        press: &mut Press,
        colour_of: impl Fn(u32) -> Option<Color32>,
    ) -> Option<Counts> {
        let Self { name, hint, counts, scale, handling, marks } = self;
        let bar = Bar::new(ui, name, hint, |ui| {
            ui.spacing_mut().item_spacing.y = -2.0;
            value_label(ui, counts.in_words());
            ui.label(RichText::new(format!("of {}", scale.most)).size(10.5).weak());
        });
        self.paint(&bar, colour_of);
        // A click goes to the count that was forecast there, and leaves a handle where it is.
        let clicked = |counts: Counts, place: f64| {
            let mut ends = counts.runs().flatten().filter(|_| !scale.is_discrete());
            let held = ends.find(|&end| bar.is_on_handle(place, scale.place_of(end)));
            held.unwrap_or(scale.count_at_mark(mark_at(place, scale.marks())))
        };
        let place = bar.pressed_place();
        let dragged = place.map(|place| {
            let (origin, is_right) = ui.input(|input| {
                let right = PointerButton::Secondary;
                (
                    input.pointer.press_origin(),
                    input.pointer.button_down(right) || input.pointer.button_released(right),
                )
            });
            let handling =
                if is_right && scale.is_discrete() { Handling::SingleCounts } else { handling };
            let first = scale.count_at(origin.map_or(place, |origin| bar.place_of(origin)));
            let (from, before, handling) = *press.get_or_insert((first, counts, handling));
            let to = scale.count_at(place);
            match handling {
                Handling::Ranges if bar.is_dragged() => before.dragged(from, to),
                Handling::Ranges => handling
                    .click(before, clicked(before, origin.map_or(place, |at| bar.place_of(at)))),
                // A drag switches all that it crosses as it did the first.
                Handling::SingleCounts => (from.min(to)..=from.max(to))
                    .filter(|&count| before.contains(count) == before.contains(from))
                    .fold(before, Counts::toggled),
            }
        });
        press.take_if(|_| place.is_none());
        let hovered = bar.response.hover_pos().map(|pointer| bar.place_of(pointer));
        let other = hovered.map(|place| handling.click(counts, clicked(counts, place)));
        let in_words = |counts: Counts| format!("{name} {} of {}", counts.in_words(), scale.most);
        bar.explain(marks, in_words(counts), |_| {
            other.filter(|&other| other != counts).map(in_words)
        });
        dragged.filter(|&dragged| dragged != counts)
    }
}

/// A click goes to a mark's own percentage, and a drag anywhere between.
pub fn spawn_bar(ui: &mut Ui, percent: &mut f64, marks: Marks) {
    let bar = Bar::new(ui, "Spawn", "The share of cells that start alive", |ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        ui.spacing_mut().button_padding.y = 0.0;
        let field = egui::DragValue::new(percent).range(0.0..=100.0).suffix("%").speed(0.1);
        ui.add(field.update_while_editing(false));
    });
    let before = *percent;
    let clicked = |place: f64| {
        if bar.is_on_handle(place, place_of_spawn(before)) {
            before
        } else {
            spawn_at_mark(mark_at(place, SPAWN_MARKS))
        }
    };
    if let Some(place) = bar.pressed_place() {
        // An empty start is of no use on the way to somewhere else. It can be typed.
        *percent = if bar.is_dragged() { spawn_at(place).max(0.1) } else { clicked(place) };
    }
    let other = bar.response.hover_pos().map(|pointer| clicked(bar.place_of(pointer)));
    bar.rail(place_of_spawn(*percent));
    bar.band(marks, SPAWN_MARKS, false);
    let in_words = |percent: f64| format!("Spawn {percent}%");
    bar.explain(marks, in_words(*percent), |_| {
        other.filter(|other| other != percent).map(in_words)
    });
}

/// A slider with a few places to stop.
pub struct NotchBar<'a> {
    pub name: &'a str,
    pub hint: &'a str,
    pub value: String,
    pub notches: usize,
    /// The one that is nearest to the value.
    pub notch: usize,
}

impl NotchBar<'_> {
    /// Returns the notch that is pressed. `label` gives the words for one.
    pub fn show(self, ui: &mut Ui, label: impl Fn(usize) -> String) -> Option<usize> {
        let Self { name, hint, value, notches, notch } = self;
        let present = format!("{name} {value}");
        let bar = Bar::new(ui, name, hint, |ui| value_label(ui, value));
        let last = (notches - 1) as f64;
        let place_of = |notch: usize| 0.015 + 0.97 * notch as f64 / last;
        for x in (0..notches).map(|notch| bar.x_of(place_of(notch))) {
            bar.painter.circle_filled(
                pos2(x, bar.track.bottom() + 3.0),
                1.3,
                bar.unlit.gamma_multiply(1.8),
            );
        }
        bar.rail(place_of(notch));
        let notch_at = |place: f64| (place * last).round() as usize;
        let pressed = bar.pressed_place().map(notch_at);
        bar.explain(Marks::default(), present, |place| {
            Some(notch_at(place)).filter(|&other| other != notch).map(label)
        });
        pressed
    }
}
