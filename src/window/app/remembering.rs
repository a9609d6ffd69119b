//! The view settings that last from one launch to the next.

use bevy::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::window::prelude::*;

/// Flags beat what was remembered, and are not remembered themselves.
pub fn plugin(remembered: ViewSettings) -> impl Fn(&mut App) {
    move |app| {
        let settings = recalled(&remembered).with(app.world().resource::<SceneOptions>());
        app.insert_resource(StoredView(lasting(&settings))).insert_resource(settings);
        app.add_systems(Last, remember.run_if(resource_changed::<Settings>));
    }
}

#[derive(Resource)]
struct StoredView(ViewSettings);

fn lasting(settings: &Settings) -> ViewSettings {
    serde_json::from_value(json!(settings)).unwrap_or_default()
}

/// A value that is missing or makes no sense keeps its default.
fn recalled(view: &ViewSettings) -> Settings {
    let mut sound = view.clone();
    sound.retain(|key, value| Settings::deserialize(json!({ key: value })).is_ok());
    let mut settings = Settings::deserialize(sound).unwrap_or_default();
    settings.hud_scale = settings.hud_scale.clamp(0.5, 3.0);
    settings.panel_scale = settings.panel_scale.clamp(0.75, 2.5);
    settings.picture_size = settings.picture_size.map(|side| side.clamp(16, 8192));
    settings
}

/// Only what changed is sent, so that two windows do not undo each other's choices.
fn remember(
    settings: Res<Settings>,
    mut written: ResMut<StoredView>,
    mut intents: MessageWriter<Intent>,
) {
    let mut changed = lasting(&settings);
    changed.retain(|key, value: &mut Value| written.0.get(key) != Some(value));
    if !changed.is_empty() {
        written.0.extend(changed.clone());
        intents.write(StoreAction::Remember(changed).into());
    }
}

#[test]
fn settings_come_back_and_nonsense_keeps_the_default() {
    let mut changed = Settings {
        look: crate::look::Look { hud: false, colour_blind: true, ..default() },
        hud_scale: 2.0,
        ..default()
    };
    let mut view = lasting(&changed);
    assert!(recalled(&view) == changed);
    view.insert("hud".into(), json!("perhaps"));
    changed.look.hud = true;
    assert!(recalled(&view) == changed);
}
