//! The presets and the kept finds, chosen by picture, and the buttons that find new rules.

use std::{collections::HashMap, sync::Arc};

use bevy_egui::egui::{Button, Popup, PopupCloseBehavior, RectAlign, ScrollArea, Ui, vec2};
use include_dir::{Dir, include_dir};
use voxlife::life::{Preset, Setup};

use super::{
    tiles::Tiles,
    view::{PanelView, Shown},
};
use crate::{console::options_of, thumbnail::Thumbnail, window::prelude::*};

const SIDE: f32 = 104.0;

#[derive(Default)]
pub struct Presets {
    tiles: Tiles,
    shows_all: bool,
    built_in: HashMap<&'static str, Option<Arc<Vec<Thumbnail>>>>,
}

/// The picture that `.ci/pictures` has made of a preset.
fn built_in_picture(preset: &Preset) -> Option<Arc<Vec<Thumbnail>>> {
    static PICTURES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/presets");
    let file = PICTURES.get_file(format!("{}.png", preset.name()))?;
    let picture = image::load_from_memory(file.contents()).ok()?.into_rgb8();
    let size = [picture.width() as usize, picture.height() as usize];
    Some(Arc::new(vec![Thumbnail {
        size,
        pixels: picture.pixels().map(|pixel| pixel.0).collect(),
    }]))
}

/// What can be done with a find besides playing it.
pub fn copy_button(ui: &mut Ui, app: &mut Shown, setup: Setup) {
    if ui.button("Copy command").on_hover_text("A command line that opens this world").clicked() {
        ui.ctx().copy_text(format!("voxlife {}", options_of(&setup)));
        app.send(Action::Inform("Copied the command.".into()));
    }
}

impl Presets {
    fn kept_find(&mut self, ui: &mut Ui, app: &mut Shown, pick: &Pick) {
        let tile = app.game.discover.pictures.iter().find(|tile| tile.pick == *pick);
        let is_playing = app.world.now.rule() == pick.setup.rule;
        let (name, frames) = (format!("★ {}", pick.name), tile.map(|tile| &tile.frames));
        let button = self.tiles.button(ui, SIDE, &name, frames, is_playing);
        if button.on_hover_text(format!("Your find: {}", pick.setup.rule.in_words())).clicked() {
            app.send(DiscoverAction::Play(pick.clone()));
            ui.close();
        }
    }

    fn preset(&mut self, ui: &mut Ui, app: &mut Shown, preset: &'static Preset) {
        let setup = preset.setup(1);
        let tile = app.game.discover.pictures.iter().find(|tile| tile.pick.setup == setup);
        let is_playing = app.world.now.rule() == preset.rule();
        let built_in =
            self.built_in.entry(preset.name()).or_insert_with(|| built_in_picture(preset));
        let frames = tile.map(|tile| &tile.frames).or(built_in.as_ref());
        let button = self.tiles.button(ui, SIDE, preset.name(), frames, is_playing);
        if button.on_hover_text(preset.summary()).clicked() {
            app.send(WorldAction::UsePreset(preset));
            ui.close();
        }
    }

    fn picker(&mut self, ui: &mut Ui, app: &mut Shown) {
        let room = ui.ctx().content_rect().size();
        let columns = ((room.x - 60.0) / (SIDE + 4.0)).clamp(2.0, 6.0).floor();
        ui.set_width(columns * (SIDE + 4.0) + 6.0);
        let shows_all = self.shows_all;
        let presets: Vec<_> =
            Preset::in_menu_order().filter(|preset| shows_all || preset.is_featured()).collect();
        let rows = ((presets.len() + app.game.discover.kept_finds.len()) as f32 / columns).ceil();
        let height = (room.y - 110.0).min(rows * (SIDE + 20.0)).max(120.0);
        ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
                for pick in &app.game.discover.kept_finds {
                    self.kept_find(ui, app, pick);
                }
                for preset in presets {
                    self.preset(ui, app, preset);
                }
            });
        });
        self.shows_all ^=
            ui.button(if shows_all { "Fewer presets" } else { "More presets" }).clicked();
    }
}

impl PanelView for Presets {
    fn show(&mut self, ui: &mut Ui, app: &mut Shown) {
        let rule = app.world.now.rule();
        let kept = app.game.discover.kept_finds.iter().find(|pick| pick.setup.rule == rule);
        let preset = Preset::in_menu_order().find(|preset| preset.rule() == rule).map(Preset::name);
        let name = kept.map(|pick| pick.name.as_str()).or(preset).unwrap_or("custom");
        ui.horizontal(|ui| {
            let label = format!("Preset: {name}");
            let button = ui.add_sized([138.0, 20.0], Button::new(label).right_text("⏷").truncate());
            if button.clicked() {
                app.send(DiscoverAction::DrawPictures(app.settings.look.palette()));
            }
            Popup::from_toggle_button_response(&button)
                .align(RectAlign::LEFT)
                .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
                .show(|ui| self.picker(ui, app));
            let hint = "A new living rule (D)";
            app.button(ui, "Surprise me", hint, DiscoverAction::Surprise { related: false });
            let hint = "Back to the first screen. Undo brings this world back";
            if ui.button("Start over").on_hover_text(hint).clicked() {
                (app.settings.tool, app.settings.cut) = Default::default();
                app.send(WorldAction::StartOver);
                app.send(Intent::Home);
            }
        });
        ui.add_space(4.0);
    }
}

#[test]
fn every_preset_of_the_menu_comes_with_a_picture_of_something() {
    for preset in Preset::in_menu_order() {
        let frames = built_in_picture(preset)
            .unwrap_or_else(|| panic!("run .ci/pictures for {}", preset.name()));
        let lit = frames[0].pixels.iter().filter(|pixel| pixel.iter().any(|&part| part > 90));
        assert!(lit.count() > 100, "{}", preset.name());
    }
}
