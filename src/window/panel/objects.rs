//! Lists of objects: those of the world in play, a hunt's finds, and the kept ones.

use bevy_egui::egui::{Button, Label, RichText, Ui, vec2};
use indicatif::HumanCount;
use voxlife::search::Kind;

use super::{
    tiles::Tiles,
    view::{PanelView, Shown},
    widgets::{AMBER, heading, remark},
};
use crate::window::prelude::*;

const COLUMNS: usize = 4;

/// Pictures in rows. The chosen one has its words and buttons under its row.
#[derive(Default)]
struct Cabinet {
    tiles: Tiles,
    chosen: Option<String>,
}

impl Cabinet {
    /// `buttons` is told whether the picture has just been clicked.
    fn show(
        &mut self,
        ui: &mut Ui,
        app: &mut Shown,
        specimens: &[Specimen],
        mut buttons: impl FnMut(&mut Ui, &mut Shown, &Specimen, bool),
    ) {
        let side = ((ui.available_width() - 16.0) / COLUMNS as f32).floor();
        for row in specimens.chunks(COLUMNS) {
            let mut is_clicked = false;
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
                for specimen @ Specimen { object, picture, .. } in row {
                    let is_chosen = self.chosen.as_deref() == Some(object.code());
                    let button =
                        self.tiles.button(ui, side, &caption(specimen), Some(picture), is_chosen);
                    if button.on_hover_text(format!("{}\n{object}", title_of(object))).clicked() {
                        self.chosen = Some(object.code().into());
                        is_clicked = true;
                    }
                }
            });
            if let Some(chosen) =
                row.iter().find(|one| self.chosen.as_deref() == Some(one.object.code()))
            {
                ui.add(Label::new(RichText::new(title_of(&chosen.object)).strong()).truncate());
                remark(ui, &chosen.object.to_string());
                ui.horizontal_wrapped(|ui| {
                    buttons(ui, app, chosen, is_clicked);
                    common_buttons(ui, app, chosen);
                });
                ui.add_space(4.0);
            }
        }
    }
}

fn caption(Specimen { object, count, .. }: &Specimen) -> String {
    let kind = match (object.speed(), object.kind()) {
        (Some(speed), _) => format!("➡ {}", speed.split(' ').next().unwrap_or_default()),
        (_, Kind::Oscillator) => format!("p{}", object.period()),
        _ => "still".into(),
    };
    match count {
        0 => kind,
        ..1000 => format!("{kind} ×{count}"),
        1000..1_000_000 => format!("{kind} ×{}k", count / 1000),
        _ => format!("{kind} ×{}M", count / 1_000_000),
    }
}

fn common_buttons(ui: &mut Ui, app: &mut Shown, Specimen { object, soup, .. }: &Specimen) {
    let hint = "Makes it the stamp; a click in the world puts one down";
    if ui.button("Stamp").on_hover_text(hint).clicked() {
        app.settings.stamp =
            object.grid().ok().and_then(|cells| Stamp::new(title_of(object), &cells));
        app.settings.tool = Tool::Stamp;
        app.send(Action::Inform(
            "Click in the world to stamp it. Q turns it, and the Edit tab has more.".into(),
        ));
    }
    let keep = app.game.objects.kept_objects.iter().all(|kept| kept.object != *object);
    let action = ObjectAction::KeepObject { object: object.clone(), soup: soup.clone(), keep };
    if keep {
        app.button(ui, "★ Keep", "Adds it to your kept objects, in the Library", action)
    } else {
        app.button(ui, "Forget", "Takes it off your kept objects", action)
    }
    let hint = "One word that any voxlife opens, also by paste";
    if ui.button("Copy code").on_hover_text(hint).clicked() {
        ui.ctx().copy_text(object.shared_code());
        app.send(Action::Inform(format!("Copied: {:.80}", object.shared_code())));
    }
}

fn opening_buttons(
    ui: &mut Ui,
    app: &mut Shown,
    Specimen { object, soup, .. }: &Specimen,
    is_clicked: bool,
) {
    if ui.button("Alone").on_hover_text("Opens it in a world of its own").clicked() || is_clicked {
        app.send(ObjectAction::OpenObject(object.clone(), None));
    }
    if soup.is_some() {
        let hint = "Opens the soup that made it";
        app.button(ui, "In its soup", hint, ObjectAction::OpenObject(object.clone(), soup.clone()));
    }
}

#[derive(Default)]
pub struct WorldObjects {
    cabinet: Cabinet,
    /// Each click on a picture goes on to the next of its kind.
    clicks: usize,
}

impl PanelView for WorldObjects {
    fn show(&mut self, ui: &mut Ui, app: &mut Shown) {
        let game = app.game;
        app.interest = Interest::All(app.settings.look.palette());
        heading(ui, "In endless space", "with no edge to touch");
        ui.label(game.objects.ending.as_deref().unwrap_or("Following it…"));
        heading(ui, "Objects", "in this world now; click one to go to it");
        let Some(inventory) = &game.objects.inventory else { return };
        self.cabinet.show(ui, app, &inventory.specimens, |ui, app, specimen, is_clicked| {
            self.clicks += usize::from(is_clicked);
            let selected =
                game.edit.selection.as_ref().and_then(|selection| selection.sighting.as_deref());
            let selected =
                selected.filter(|selected| selected.object == specimen.object && !is_clicked);
            let sighting =
                selected.unwrap_or(&specimen.sightings[self.clicks % specimen.sightings.len()]);
            let show = |follow| {
                EditAction::Select(Selecting::Shown { sighting: sighting.clone(), follow })
            };
            if is_clicked {
                app.send(show(false));
            }
            app.button(ui, "Follow", "Keeps it in the middle of the view", show(true));
            if ui.button("Keep only it").on_hover_text("Deletes all else").clicked() {
                app.send(show(false));
                app.send(EditAction::EditSelection(SelectionEdit::KeepOnly));
            }
        });
        let others = (inventory.other_cells > 0).then(|| {
            format!(
                "{} cells are in no object: they still change, or lean on an edge.",
                HumanCount(inventory.other_cells)
            )
        });
        let unlisted = (inventory.unlisted_kinds > 0)
            .then(|| format!("{} rarer kinds are not shown.", inventory.unlisted_kinds));
        for text in inventory.obstacle.map(String::from).into_iter().chain(unlisted).chain(others) {
            remark(ui, &text);
        }
    }
}

#[derive(Default)]
pub struct HuntView(Cabinet);

/// Rules whose soups are known to give spaceships.
const RICH_RULES: [&str; 4] = ["B5/S45", "B5/S56", "B5/S678", "B6/S567"];

impl PanelView for HuntView {
    fn show(&mut self, ui: &mut Ui, app: &mut Shown) {
        let game = app.game;
        let hunt = ObjectAction::Hunt(app.settings.look.palette());
        heading(ui, "Hunt", "runs small soups, and lists what they leave");
        ui.horizontal(|ui| {
            if game.objects.is_hunting {
                app.button(ui, "Stop", "Keeps what was found", ObjectAction::StopHunting);
            }
            let hunted_rule = game.objects.results.as_ref().map(|results| results.rule);
            let is_new = !game.objects.is_hunting
                || hunted_rule.is_some_and(|rule| rule != app.world.now.rule());
            let button = Button::new("Hunt under this rule").fill(ui.visuals().selection.bg_fill);
            if is_new && ui.add(button).clicked() {
                app.send(hunt.clone());
            }
        });
        let has_ships =
            game.objects.hunted().iter().any(|one| one.object.kind() == Kind::Spaceship);
        if let Some(results) = &game.objects.results {
            let [soups, unsettled] = [results.soups, results.unsettled].map(HumanCount);
            let (rule, kinds) = (results.rule.in_words(), results.kinds);
            remark(ui, &format!("{rule}: {soups} soups, {unsettled} given up, {kinds} kinds"));
            if let Some(halt) = &results.halt {
                ui.label(RichText::new(format!("The hunt ended: {halt}.")).color(AMBER));
            }
            self.0.show(ui, app, &results.specimens, opening_buttons);
        }
        if !has_ships && !game.world.now.is_flat() {
            remark(ui, "Most rules have no spaceships. These have:");
            ui.horizontal(|ui| {
                let clicked = RICH_RULES.into_iter().filter(|rule| ui.button(*rule).clicked());
                for rule in clicked.flat_map(str::parse) {
                    app.set_rule(rule);
                    app.send(hunt.clone());
                }
            });
        }
    }
}

#[derive(Default)]
pub struct KeptObjects(Cabinet);

impl PanelView for KeptObjects {
    fn show(&mut self, ui: &mut Ui, app: &mut Shown) {
        let kept = &app.game.objects.kept_objects;
        if !kept.is_empty() {
            heading(ui, "Kept objects", "click one to open it");
            self.0.show(ui, app, kept, opening_buttons);
        }
    }
}
