//! What floats over the scene: the pencil, notices, advice, progress and the cell under the pointer.

use bevy_egui::egui::{
    self, Align2, Area, Color32, Context, Frame, Order, ProgressBar, Rect, RichText, Sense, Shape,
    Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use super::{
    Panel,
    inspect::describe,
    widgets::{AMBER, BLUE, RED},
};
use crate::game::{Action, Level, Notice};

pub const PENCIL_ROOM: f32 = 36.0;
/// Errors stay until they are dismissed.
const SECONDS_TO_READ: f64 = 10.0;

/// The notice that is showing, and since when.
#[derive(Default)]
pub struct NoticeClock(Option<(Notice, f64)>);

fn pencil(ui: &mut Ui) -> egui::Response {
    let (rect, button) = ui.allocate_exact_size(vec2(28.0, 28.0), Sense::CLICK);
    button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, "Options"));
    ui.painter().rect_filled(
        rect,
        5.0,
        if button.hovered() {
            ui.visuals().widgets.hovered.bg_fill
        } else {
            ui.visuals().panel_fill
        },
    );
    let at = |along: f32, across: f32| {
        rect.center() + (vec2(1.0, -1.0) * along + vec2(1.0, 1.0) * across) * 0.72
    };
    let parts = [
        (vec![at(-7.0, -3.6), at(7.0, -3.6), at(7.0, 3.6), at(-7.0, 3.6)], BLUE),
        (vec![at(8.2, -3.6), at(12.0, -3.6), at(12.0, 3.6), at(8.2, 3.6)], BLUE),
        (vec![at(-13.5, 0.0), at(-8.0, -3.6), at(-8.0, 3.6)], Color32::from_rgb(180, 216, 255)),
    ];
    ui.painter()
        .extend(parts.map(|(points, fill)| Shape::convex_polygon(points, fill, Stroke::NONE)));
    button.on_hover_text("Options (O)")
}

impl Panel<'_> {
    pub(super) fn overlays(&mut self, context: &Context, free: Rect) {
        let corner =
            Area::new("pencil".into()).anchor(Align2::RIGHT_TOP, [-6.0, 5.0]).show(context, pencil);
        self.settings.panel ^= corner.inner.clicked();
        self.covered.push(corner.response.rect);

        let mut floor = free.bottom() - (free.height() * 0.06).max(30.0);
        let width = (free.width() - 40.0).clamp(120.0, 480.0);
        let mut card = |panel: &mut Self, id: &str, content: &mut dyn FnMut(&mut Self, &mut Ui)| {
            let area = Area::new(egui::Id::new(id))
                .pivot(Align2::CENTER_BOTTOM)
                .fixed_pos(pos2(free.center().x, floor))
                .fade_in(false);
            let shown = area.show(context, |ui| {
                ui.set_max_width(width);
                Frame::popup(ui.style()).inner_margin(9.0).show(ui, |ui| content(panel, ui));
            });
            floor = shown.response.rect.top() - 6.0;
            panel.covered.push(shown.response.rect);
        };
        if self.state.job.is_some() {
            card(self, "job", &mut Self::progress);
        }
        if self.has_fresh_notice(context) {
            card(self, "notice", &mut Self::notice);
        }
        if let Some(advice) = self.game.advice {
            card(self, "advice", &mut |panel, ui| {
                ui.label(RichText::new(advice).color(AMBER));
                panel.button(ui, "Reset", "Start again (R)", Action::Reset);
            });
        }

        if let Some(cell) = self
            .aim
            .and_then(|cell| self.game.universe.size().position(cell.to_array().map(i64::from)))
        {
            let [now, next] = describe(&self.game.universe, cell);
            let area = Area::new("inspector".into())
                .order(Order::Tooltip)
                .interactable(false)
                .fade_in(false);
            area.pivot(Align2::RIGHT_BOTTOM).fixed_pos(pos2(free.right() - 10.0, floor)).show(
                context,
                |ui| {
                    ui.set_max_width(width);
                    Frame::popup(ui.style()).show(ui, |ui| (ui.strong(now), ui.label(next)));
                },
            );
        }
    }

    fn has_fresh_notice(&mut self, context: &Context) -> bool {
        let now = context.input(|input| input.time);
        let clock = &mut self.state.notice_clock.0;
        if clock.as_ref().map(|(notice, _)| notice) != self.game.notice.as_ref() {
            *clock = self.game.notice.clone().map(|notice| (notice, now));
        }
        let Some((notice, since)) = clock else { return false };
        let patience =
            if notice.offers.is_empty() { SECONDS_TO_READ } else { 2.0 * SECONDS_TO_READ };
        if notice.level == Level::Info && now - *since > patience && !self.is_behind {
            self.send(Action::Say(None));
        }
        true
    }

    fn notice(&mut self, ui: &mut Ui) {
        let Some(notice) = &self.game.notice else { return };
        let text = RichText::new(&notice.text);
        ui.label(if notice.level == Level::Error { text.color(RED) } else { text });
        ui.horizontal_wrapped(|ui| {
            for (label, action) in &notice.offers {
                if ui.button(*label).clicked() {
                    self.send(action.clone());
                }
            }
            self.button(ui, "Dismiss", "Esc", Action::Say(None));
        });
    }

    fn progress(&mut self, ui: &mut Ui) {
        let Some(job) = &self.state.job else { return };
        ui.horizontal(|ui| {
            ui.add(ProgressBar::new(job.progress()).text("Exporting").desired_width(180.0));
            if ui.button("Cancel").clicked() {
                job.cancel();
            }
        });
        ui.ctx().request_repaint();
    }
}
