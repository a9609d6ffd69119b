//! The title bar: the icon, the name of the file, and a mark for unsaved edits.

use bevy::{ecs::system::NonSendMarker, prelude::*, window::WindowCreated, winit::WINIT_WINDOWS};
use winit::window::Icon;

use crate::window::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_systems(Last, retitle.run_if(resource_changed::<PackedSnapshot>));
    app.add_systems(Update, set_icon.run_if(on_message::<WindowCreated>));
}

fn icon() -> Option<Icon> {
    let png = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/res/icon/voxlife.png"));
    let pixels = image::load_from_memory(png).ok()?.into_rgba8();
    Icon::from_rgba(pixels.to_vec(), pixels.width(), pixels.height()).ok()
}

/// Bevy has no setting for it. macOS and Wayland take it from the `.app` and the `.desktop` file.
fn set_icon(_: NonSendMarker) {
    WINIT_WINDOWS.with_borrow(|all| {
        for window in all.windows.values() {
            window.set_window_icon(icon());
        }
    });
}

fn title(game: &Snapshot) -> String {
    let saved = game.saves_to.clone().map(|path| Input::File(path).name());
    let opened = game.world.source.loaded().map(|loaded| loaded.name.clone());
    match (saved.or(opened), game.unsaved) {
        (Some(name), true) => format!("*{name} - voxlife"),
        (Some(name), false) => format!("{name} - voxlife"),
        (None, true) => "*untitled - voxlife".into(),
        (None, false) => "voxlife".into(),
    }
}

fn retitle(mut window: Single<&mut Window>, packed: Res<PackedSnapshot>) {
    let title = title(&packed.game);
    if window.title != title {
        window.title = title;
    }
}

#[test]
fn the_title_has_the_name_and_marks_unsaved_edits() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = crate::game::tests::game("size=9x9 spawn=0");
    assert_eq!(title(&game.snapshot()), "voxlife");
    let paint = |x| EditAction::Paint { cells: vec![[x, 1, 0]], alive: true };
    assert_eq!(title(&game.after([paint(1)])), "*untitled - voxlife");
    assert_eq!(
        title(&game.after([FileAction::SaveAs(folder.path().join("a.txt"))])),
        "a.txt - voxlife"
    );
    assert_eq!(title(&game.after([paint(2)])), "*a.txt - voxlife");
}
