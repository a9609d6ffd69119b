//! The gallery of new finds, and keeping the world in play under a name.

use bevy_egui::egui::{Button, DragValue, Key, TextEdit, Ui, vec2};
use voxlife::life::{Setup, Site};

use super::{
    presets::copy_button,
    tiles::Tiles,
    view::{PanelView, Shown},
    widgets::{heading, remark, row},
};
use crate::window::prelude::*;

#[derive(Default)]
pub struct Gallery {
    tiles: Tiles,
    /// Whether the world was 2D when the gallery was last filled by itself, and the plot that it had.
    filled_for: Option<(bool, Option<Site>)>,
    name: String,
}

impl Gallery {
    fn grid(&mut self, ui: &mut Ui, app: &mut Shown, playing: Option<&Setup>) {
        let game = app.game;
        let side = ((ui.available_width() - 12.0) / 3.0).floor();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            for tile in &game.discover.gallery {
                let is_playing = playing == Some(&tile.pick.setup);
                let button =
                    self.tiles.button(ui, side, &tile.pick.name, Some(&tile.frames), is_playing);
                if button.on_hover_text(tile.pick.setup.rule.in_words()).clicked() {
                    app.send(DiscoverAction::Play(tile.pick.clone()));
                }
            }
            for _ in
                (game.discover.gallery.len()..GALLERY_SIZE).filter(|_| game.discover.is_exploring)
            {
                self.tiles.button(ui, side, "searching…", None, false);
            }
        });
        if game.discover.gallery.is_empty() && !game.discover.is_exploring && !app.is_behind {
            remark(ui, "Nothing like this is worth a look.");
        }
    }

    fn keeping(&mut self, ui: &mut Ui, app: &mut Shown, setup: Setup) {
        let game = app.game;
        let kept = game.discover.kept_finds.iter().find(|pick| pick.setup == setup);
        let found =
            game.discover.gallery.iter().map(|tile| &tile.pick).find(|pick| pick.setup == setup);
        let mut pick = kept.or(found).cloned().unwrap_or_else(|| Pick {
            name: "my find".into(),
            setup: setup.clone(),
            best: game.world.now.generation().max(20),
            is_form: false,
        });
        ui.horizontal(|ui| {
            let field = TextEdit::singleline(&mut self.name).hint_text(&pick.name).char_limit(40);
            let field = ui.add(field.desired_width(if kept.is_some() { 66.0 } else { 130.0 }));
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let label = if kept.is_some() { "Rename" } else { "Keep" };
            let button = ui.button(label).on_hover_text("Keeps this world beside the presets");
            if kept.is_some() {
                let hint = "Takes it off the presets";
                app.button(ui, "Forget", hint, DiscoverAction::ForgetFind(pick.clone()));
            }
            if button.clicked() || is_entered {
                if !self.name.trim().is_empty() {
                    pick.name = std::mem::take(&mut self.name).trim().into();
                }
                app.send(DiscoverAction::KeepFind(pick));
            }
            copy_button(ui, app, setup);
        });
    }
}

fn floor_area(ui: &mut Ui, app: &mut Shown, plot: &Site) {
    row(ui, "Floor area", "Finds forms of about this area over all their floors; 0 is any", |ui| {
        let before = app.game.discover.floor_area.unwrap_or(0.0);
        let mut area = before;
        let unit = plot.unit().for_buildings().0.name();
        let spelled = |area: f64, _| if area > 0.0 { format!("{area:.0}") } else { "any".into() };
        let field =
            DragValue::new(&mut area).range(0.0..=1e9).speed(0.0).update_while_editing(false);
        ui.add_sized([70.0, 18.0], field.custom_formatter(spelled))
            .on_hover_text("Click, and type");
        ui.label(format!("{unit}²"));
        if area != before {
            app.send(DiscoverAction::WantFloorArea((area > 0.0).then_some(area)));
            app.send(DiscoverAction::Explore(None, app.settings.look.palette()));
        }
    });
}

impl PanelView for Gallery {
    fn show(&mut self, ui: &mut Ui, app: &mut Shown) {
        let game = app.game;
        let palette = app.settings.look.palette();
        let is_flat = game.world.now.is_flat();
        let plot = game.world.now.site().filter(|site| site.is_building_plot());
        let world = Some((is_flat, plot.cloned()));
        if self.filled_for != world {
            self.filled_for = world;
            app.send(DiscoverAction::Explore(None, palette));
        }
        let playing = game.world.source.soup().map(|soup| Setup::of(&game.world.now, soup));
        heading(ui, "Gallery", "rules found just now; click one to play it");
        ui.horizontal(|ui| {
            let hint = "Fills the gallery anew";
            app.button(ui, "Find others", hint, DiscoverAction::Explore(None, palette));
            let more = ui.add_enabled(playing.is_some(), Button::new("More like this one"));
            if more.on_hover_text("Fills the gallery with relatives of the world in play").clicked()
            {
                app.send(DiscoverAction::Explore(playing.clone(), palette));
            }
        });
        if let Some(plot) = plot {
            floor_area(ui, app, plot);
        }
        self.grid(ui, app, playing.as_ref());
        if let Some(setup) = playing {
            self.keeping(ui, app, setup);
        }
    }
}
