//! What floats over the scene: the pencil, notices, advice, progress and the cell under the pointer.

use bevy_egui::egui::{
    self, Align2, Area, Color32, Context, Frame, Order, ProgressBar, Rect, RichText, Sense, Shape,
    Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use super::{
    inspect::describe,
    outlook::revive_button,
    view::Shown,
    widgets::{AMBER, BLUE, RED},
};
use crate::window::prelude::*;

pub const PENCIL_ROOM: f32 = 36.0;
/// Errors stay until they are dismissed.
const SECONDS_TO_READ: f64 = 10.0;

#[derive(Default)]
pub struct Overlays {
    /// The notice that is showing, and since when.
    notice: Option<(Revision, f64)>,
}

/// egui places an area by its last size, so one that has changed is laid out again before it shows.
fn float(context: &Context, area: Area, content: impl FnOnce(&mut Ui)) -> Rect {
    let before = context.memory(|memory| memory.area_rect(area.layer().id));
    let rect = area.show(context, content).response.rect;
    if before.is_some_and(|before| (before.size() - rect.size()).length() > 1.0) {
        context.request_discard("a card changed size");
    }
    rect
}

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

impl Overlays {
    /// Returns the rectangles that take the pointer.
    pub fn show(&mut self, context: &Context, free: Rect, app: &mut Shown) -> Vec<Rect> {
        let game = app.game;
        let corner =
            Area::new("pencil".into()).anchor(Align2::RIGHT_TOP, [-6.0, 5.0]).show(context, pencil);
        app.settings.panel ^= corner.inner.clicked();
        let mut covered = vec![corner.response.rect];

        if let Some(marquee) = app.marquee {
            Area::new("marquee".into())
                .fixed_pos(marquee.min)
                .constrain(false)
                .interactable(false)
                .fade_in(false)
                .show(context, |ui| {
                    let (rect, _) = ui.allocate_exact_size(marquee.size(), Sense::hover());
                    ui.painter().rect(
                        rect,
                        0.0,
                        AMBER.gamma_multiply(0.1),
                        (1.0, AMBER),
                        egui::StrokeKind::Inside,
                    );
                });
        }
        // The HUD writes a verdict on up to two lines.
        let hud_share = if game.world.verdict.is_some() { 0.09 } else { 0.06 };
        let mut floor = free.bottom() - (free.height() * hud_share).max(30.0);
        let width = (free.width() - 40.0).clamp(120.0, 620.0);
        let mut card = |id: egui::Id, content: &mut dyn FnMut(&mut Ui)| {
            let area = Area::new(id).pivot(Align2::CENTER_BOTTOM).fade_in(false);
            let rect = float(context, area.fixed_pos(pos2(free.center().x, floor)), |ui| {
                ui.set_max_width(width);
                Frame::popup(ui.style()).inner_margin(9.0).show(ui, content);
            });
            floor = rect.top() - 6.0;
            covered.push(rect);
        };
        if !game.activities.is_empty() {
            card("activities".into(), &mut |ui| {
                for activity in &game.activities {
                    progress(ui, app, activity);
                }
            });
        }
        if let Some(shown) = &game.notice {
            self.expire(context, shown, app);
            card("notice".into(), &mut |ui| notice(ui, app, shown));
        }
        if let Some(advice) = game.world.advice {
            card("advice".into(), &mut |ui| {
                ui.horizontal(|ui| {
                    ui.label(RichText::new(advice).color(AMBER));
                    // Another seed seldom helps a setting that dies.
                    if game.world.source.soup().is_some() {
                        revive_button(ui, app);
                    } else {
                        app.button(ui, "Reset", "Start again (R)", WorldAction::Reset);
                        app.button(
                            ui,
                            "Use a random start",
                            "Undo brings this world back",
                            WorldAction::RandomStart,
                        );
                    }
                });
            });
        }
        explain(context, free, app);
        covered
    }

    fn expire(&mut self, context: &Context, notice: &Notice, app: &mut Shown) {
        let now = context.input(|input| input.time);
        self.notice.take_if(|(id, _)| *id != notice.id);
        let (_, since) = self.notice.get_or_insert((notice.id, now));
        // The panel keeps a button for Undo.
        let asks = notice
            .offers
            .iter()
            .any(|(_, offer)| !matches!(offer, Action::World(WorldAction::UndoChange)));
        let patience = SECONDS_TO_READ * if asks { 3.0 } else { 1.0 };
        let is_stale = notice.level == Level::Info && now - *since > patience;
        if is_stale && !app.is_behind && app.game.question.is_none() {
            app.send(Action::DismissNotice(notice.id));
        }
    }
}

/// Says what becomes of the cell under the pointer, beside its neighbours.
fn explain(context: &Context, free: Rect, app: &Shown) {
    let (Some(cell), Some(reach), Some(pointer)) =
        (app.aim, app.explained, context.pointer_latest_pos())
    else {
        return;
    };
    let place = app.world.view.area.place(cell.as_i64vec3().into());
    let Some([now, next]) = describe(&app.world.now, place) else { return };
    let letters = (free.height() / 40.0).clamp(14.0, 30.0);
    let gap = reach.clamp(22.0, free.height() / 4.0);
    let (pivot, at) = if pointer.y > free.center().y {
        (Align2::CENTER_BOTTOM, pointer - vec2(0.0, gap))
    } else {
        (Align2::CENTER_TOP, pointer + vec2(0.0, gap))
    };
    let area = Area::new("explanation".into()).order(Order::Tooltip).interactable(false);
    float(context, area.fade_in(false).pivot(pivot).fixed_pos(at).constrain_to(free), |ui| {
        ui.set_max_width(free.width() - 20.0);
        Frame::popup(ui.style()).inner_margin(9.0).show(ui, |ui| {
            ui.label(RichText::new(now).size(letters).strong());
            ui.label(RichText::new(next).size(letters));
        });
    });
}

fn notice(ui: &mut Ui, app: &mut Shown, notice: &Notice) {
    let text = RichText::new(&notice.text);
    ui.horizontal_wrapped(|ui| {
        ui.label(if notice.level == Level::Error { text.color(RED) } else { text });
        for (label, action) in &notice.offers {
            if ui.button(*label).clicked() {
                app.send(action.clone());
            }
        }
        if let Some(folder) = &notice.folder
            && ui.button("Open the folder").on_hover_text(folder.display().to_string()).clicked()
            && let Err(error) = open::that_detached(folder)
        {
            app.send(Action::Complain(format!("cannot open {}: {error}", folder.display())));
        }
        app.button(ui, "Dismiss", "Esc", Action::DismissNotice(notice.id));
    });
}

fn progress(ui: &mut Ui, app: &mut Shown, activity: &Activity) {
    ui.horizontal(|ui| {
        match activity.share {
            Some(share) => {
                ui.add(ProgressBar::new(share).desired_width(120.0).desired_height(10.0))
            }
            // A spinner would ask for every frame, and so starve the work that it shows.
            None => ui.label("⏳"),
        };
        ui.label(activity.words());
        if let Some(cancel) = activity.cancel.as_ref().filter(|_| ui.button("Cancel").clicked()) {
            app.send(cancel.clone());
        }
    });
}
