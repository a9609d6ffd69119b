//! The options panel and all else made with egui. It reads a snapshot and emits intents.

mod bars;
mod dialog_keys;
mod dialogs;
mod exporting;
mod files;
mod filming;
mod gallery;
mod importing;
mod inspect;
mod library;
mod look;
mod objects;
mod outlook;
mod overlays;
mod pacing;
mod presets;
mod printing;
mod questions;
mod rule;
mod running;
mod selecting;
mod site;
mod tabs;
#[cfg(test)]
mod tests;
mod tiles;
mod tools;
mod typing;
mod view;
mod widgets;
mod world;

use bevy::{asset::AssetEventSystems, ecs::message::MessageCursor, prelude::*};
use bevy_egui::{
    EguiClipboard, EguiContexts, EguiPlugin, EguiPostUpdateSet, EguiPrimaryContextPass,
    egui::{self, Ui},
};
use voxlife::cad::Export;

use super::{
    connection::GameConnection,
    prelude::*,
    scene::{Aim, Status},
};
use tabs::Panel;
use view::{Edited, Shown};

/// The export form starts from `export`.
pub fn plugin(export: Export) -> impl Fn(&mut App) {
    move |app| {
        app.add_plugins((EguiPlugin::default(), pacing::plugin, typing::plugin));
        // Otherwise the panel blinks out for a frame whenever its font texture grows.
        let output = EguiPostUpdateSet::PostProcessOutput;
        app.configure_sets(PostUpdate, output.before(AssetEventSystems));
        app.insert_resource(Panel::new(export.clone()));
        app.add_systems(EguiPrimaryContextPass, show_panel);
    }
}

/// The panel, and all that floats, with room for its shadow.
fn painted(context: &egui::Context, taken: &tabs::Taken) -> Vec<egui::Rect> {
    let whole = context.viewport_rect();
    if taken.has_dialog {
        return vec![whole];
    }
    let floating = context.memory(|memory| {
        let layers = memory.areas().visible_layer_ids().into_iter();
        let layers = layers.filter(|layer| layer.order != egui::Order::Background);
        layers.filter_map(|layer| memory.area_rect(layer.id)).collect::<Vec<_>>()
    });
    let free = whole.with_max_x(taken.free.right());
    let floating = floating.into_iter().map(|rect| rect.expand(20.0).intersect(free));
    floating.chain([whole.with_min_x(free.right())]).collect()
}

fn show_panel(
    mut contexts: EguiContexts,
    mut clipboard: ResMut<EguiClipboard>,
    mut intents: ResMut<Messages<Intent>>,
    mut unheard: Local<MessageCursor<Intent>>,
    mut edited: Local<Edited>,
    mut panel: ResMut<Panel>,
    mut settings: ResMut<Settings>,
    mut areas: ResMut<WindowAreas>,
    packed: Res<PackedSnapshot>,
    connection: Res<GameConnection>,
    aim: Res<Aim>,
    status: Res<Status>,
) -> Result {
    let context = contexts.ctx_mut()?.clone();
    let mut changed = settings.clone();
    let mut shown = Shown::new(&packed.game, connection.is_behind, &mut changed, &mut edited);
    shown.aim = aim.cell;
    shown.explained = aim.explained.map(|pixels| pixels / context.pixels_per_point());
    shown.marquee = aim.marquee.map(|rect| {
        let [min, max] = [rect.min, rect.max]
            .map(|pixel| (pixel / context.pixels_per_point()).to_array().into());
        egui::Rect::from_min_max(min, max)
    });
    shown.is_recording = *status == Status::Recording;
    for intent in unheard.read(&intents) {
        match intent {
            Intent::Paste => tools::paste(clipboard.get_text(), &mut shown),
            _ => panel.hear(intent),
        }
    }
    // The panel leaves at least as much to the scene as it takes.
    let window_width = context.viewport_rect().width() * context.zoom_factor();
    let most = (window_width / (2.0 * tabs::WIDTH) * 4.0).floor().max(4.0) / 4.0;
    // A slider must not move under the pointer that drags it.
    if !context.egui_is_using_pointer() {
        context.set_zoom_factor(shown.settings.panel_scale.min(most));
    }
    let whole = egui::UiBuilder::new()
        .layer_id(egui::LayerId::background())
        .max_rect(context.viewport_rect());
    let taken = panel.show(&mut Ui::new(context.clone(), "window".into(), whole), &mut shown);

    let scale = context.pixels_per_point();
    let pixels = |rect: egui::Rect| {
        Rect::new(rect.min.x * scale, rect.min.y * scale, rect.max.x * scale, rect.max.y * scale)
    };
    let blocked = taken.has_dialog || egui::Popup::is_any_open(&context);
    areas.set_if_neq(WindowAreas {
        scale: scale / context.zoom_factor(),
        painted: painted(&context, &taken).into_iter().map(pixels).collect(),
        free: pixels(taken.free),
        pencil: if shown.settings.panel { 0.0 } else { overlays::PENCIL_ROOM * scale },
        covered: taken.covered.iter().copied().map(pixels).collect(),
        blocked,
        typing: blocked || context.egui_wants_keyboard_input(),
        ..WindowAreas::whole(pixels(context.viewport_rect()).size().round())
    });
    intents.write_batch(shown.intents);
    settings.set_if_neq(changed);
    Ok(())
}
