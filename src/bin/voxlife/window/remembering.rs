//! The view settings that last from one launch to the next.

use bevy::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use voxlife::life::Palette;

use super::{
    intent::Intent,
    settings::{SceneOptions, Settings},
};
use crate::game::{Action, ViewSettings};

/// Flags beat what was remembered, and are not remembered themselves.
pub fn plugin(remembered: ViewSettings) -> impl Fn(&mut App) {
    move |app| {
        let settings = recalled(&remembered).with(app.world().resource::<SceneOptions>());
        app.insert_resource(Written(lasting(&settings))).insert_resource(settings);
        app.add_systems(Last, remember.run_if(resource_changed::<Settings>));
    }
}

#[derive(Resource)]
struct Written(ViewSettings);

fn lasting(settings: &Settings) -> ViewSettings {
    let lasting = [
        ("panel", json!(settings.panel)),
        ("hud", json!(settings.hud)),
        ("hud_scale", json!(settings.hud_scale)),
        ("terrain", json!(settings.terrain)),
        ("outline", json!(settings.outline)),
        ("panel_scale", json!(settings.panel_scale)),
        ("growth", json!(settings.growth)),
        ("follow", json!(settings.follow)),
        ("picture_size", json!(settings.picture_size)),
        ("film_format", json!(settings.film_format)),
        ("hud_in_pictures", json!(settings.hud_in_pictures)),
        ("colouring", json!(settings.colouring)),
        ("colour_map", json!(settings.colour_map)),
        ("colour_blind", json!(settings.palette == Palette::ColourBlind)),
        ("orthographic", json!(settings.orthographic)),
    ];
    lasting.into_iter().map(|(key, value)| (key.into(), value)).collect()
}

/// A value that is missing or makes no sense keeps its default.
fn recalled(view: &ViewSettings) -> Settings {
    fn recall<T: DeserializeOwned>(view: &ViewSettings, key: &str, usual: T) -> T {
        view.get(key).and_then(|value| T::deserialize(value).ok()).unwrap_or(usual)
    }
    let usual = Settings::default();
    let colour_blind = recall(view, "colour_blind", false);
    Settings {
        panel: recall(view, "panel", usual.panel),
        hud: recall(view, "hud", usual.hud),
        hud_scale: recall(view, "hud_scale", usual.hud_scale).clamp(0.5, 3.0),
        terrain: recall(view, "terrain", usual.terrain),
        outline: recall(view, "outline", usual.outline),
        growth: recall(view, "growth", usual.growth),
        follow: recall(view, "follow", usual.follow),
        film_format: recall(view, "film_format", usual.film_format),
        hud_in_pictures: recall(view, "hud_in_pictures", usual.hud_in_pictures),
        colouring: recall(view, "colouring", usual.colouring),
        colour_map: recall(view, "colour_map", usual.colour_map),
        panel_scale: recall(view, "panel_scale", usual.panel_scale).clamp(0.75, 2.5),
        picture_size: recall(view, "picture_size", usual.picture_size)
            .map(|side| side.clamp(16, 8192)),
        palette: if colour_blind { Palette::ColourBlind } else { Palette::Classic },
        orthographic: recall(view, "orthographic", usual.orthographic),
        ..usual
    }
}

/// Only what changed is sent, so that two windows do not undo each other's choices.
fn remember(
    settings: Res<Settings>,
    mut written: ResMut<Written>,
    mut intents: MessageWriter<Intent>,
) {
    let mut changed = lasting(&settings);
    changed.retain(|key, value: &mut Value| written.0.get(key) != Some(value));
    if !changed.is_empty() {
        written.0.extend(changed.clone());
        intents.write(Action::Remember(changed).into());
    }
}

#[test]
fn settings_come_back_and_nonsense_keeps_the_default() {
    let changed =
        Settings { hud: false, hud_scale: 2.0, palette: Palette::ColourBlind, ..default() };
    let mut view = lasting(&changed);
    assert!(recalled(&view) == changed);
    view.insert("hud".into(), json!("perhaps"));
    assert!(recalled(&view) == Settings { hud: true, ..changed });
}
