//! The window's systems, run with no display and no graphics device.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
        mouse::MouseButtonInput,
        touch::TouchPhase,
    },
    prelude::*,
    time::{TimePlugin, TimeUpdateStrategy},
    window::WindowEvent,
};

use super::{
    connection::{self, GameConnection},
    draw::{Debris, DrawList, Layer, Lens, device::Device},
    input,
    scene::{self, Explosion, OrbitCamera, Stage, the},
    state::{
        Cut, Intent, PackedSnapshot, SceneOptions, Settings, Slice, Stamp, Tool, WindowAreas, phase,
    },
};
use crate::game::{self, Game, Input, Snapshot, WorldAction};

/// A paused window in which each frame takes 50 ms.
pub fn headless(recipe: &str) -> App {
    window_on(game::tests::game(recipe))
}

fn window_on(mut game: Game) -> App {
    game.apply(WorldAction::SetRunning(false));
    let (connection, packed) = GameConnection::start(game, || ());
    let mut app = App::new();
    app.insert_resource(SceneOptions { resolution: [1280, 720], ..default() });
    let device = Device {
        is_software: true,
        largest_buffer: 1 << 27,
        largest_picture: 8192,
        trial: default(),
    };
    app.insert_resource(device);
    app.insert_resource(connection).insert_resource(packed).init_resource::<Settings>();
    app.add_message::<WindowEvent>();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(50)));
    app.add_plugins((
        TimePlugin,
        bevy::state::app::StatesPlugin,
        phase::plugin,
        scene::plugin,
        connection::plugin,
        input::plugin,
    ));
    frames(&mut app, 1);
    app
}

fn frames(app: &mut App, count: u32) {
    for _ in 0..count {
        app.update();
        if let Some(packed) = app.world_mut().resource_mut::<GameConnection>().thread.settle() {
            app.insert_resource(packed);
        }
    }
}

fn key(app: &mut App, logical_key: Key, state: ButtonState) {
    let (key_code, window) = (KeyCode::F24, Entity::PLACEHOLDER);
    let input = KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window };
    app.world_mut().write_message(WindowEvent::from(input));
}

fn press(app: &mut App, letters: &str) {
    letters.chars().for_each(|letter| {
        key(app, Key::Character(letter.to_string().into()), ButtonState::Pressed)
    });
    frames(app, 2);
}

fn game(app: &App) -> &Snapshot {
    &app.world().resource::<PackedSnapshot>().game
}

fn eye(app: &mut App) -> Transform {
    Transform::from_matrix(app.world().resource::<Lens>().view_from_world.inverse())
}

#[test]
fn the_fixed_timer_steps_at_its_interval_and_waits_for_a_pause_or_an_explosion() {
    let mut app = headless("Glider");
    let steps_in_a_second = |app: &mut App| {
        let before = game(app).world.steps;
        frames(app, 20);
        game(app).world.steps - before
    };
    assert_eq!(steps_in_a_second(&mut app), 0);
    press(&mut app, "a");
    assert_eq!(steps_in_a_second(&mut app), 10);
    press(&mut app, "-");
    assert_eq!(steps_in_a_second(&mut app), 5);
    *the(&mut app) = Explosion::Priming;
    assert_eq!(steps_in_a_second(&mut app), 0);
    *the(&mut app) = Explosion::Whole;
    assert_eq!(steps_in_a_second(&mut app), 5, "ticks must not pile up");
    press(&mut app, "++++++++++");
    assert!(game(&app).world.pace.interval.is_zero() && steps_in_a_second(&mut app) >= 20);
}

#[test]
fn keys_reach_the_game_unless_the_panel_is_being_typed_in() {
    let mut app = headless("size=16 seed=1");
    press(&mut app, "nnNb");
    assert_eq!(game(&app).world.now.generation(), 2);
    press(&mut app, "m");
    assert_eq!(
        (game(&app).world.population, game(&app).world.now.rule().to_string()),
        (36, "B3/S23".into())
    );
    key(&mut app, Key::Control, ButtonState::Pressed);
    press(&mut app, "z");
    key(&mut app, Key::Control, ButtonState::Released);
    app.world_mut().resource_mut::<WindowAreas>().typing = true;
    press(&mut app, "nmo");
    assert_eq!((game(&app).world.now.generation(), game(&app).world.now.size().depth()), (2, 16));
    assert!(app.world().resource::<Settings>().panel);
}

#[test]
fn each_camera_returns_to_the_pose_that_it_last_had() {
    let mut app = headless("size=8 spawn=0");
    let home = eye(&mut app);
    app.world_mut()
        .write_message_batch([Intent::Orbit(Vec2::new(90.0, 20.0)), Intent::Zoom(2.0, None)]);
    frames(&mut app, 1);
    let moved = eye(&mut app);
    assert!(moved.translation.length() < home.translation.length() * 0.6);
    press(&mut app, "p");
    assert!(
        app.world().resource::<Lens>().orthographic == 1
            && eye(&mut app).rotation.abs_diff_eq(home.rotation, 1e-6)
    );
    press(&mut app, "p");
    assert_eq!(eye(&mut app), moved);

    press(&mut app, ".");
    frames(&mut app, 10);
    let front = the::<Stage>(&mut app).world_from_cell.transform_vector3(Vec3::NEG_Z).normalize();
    assert!(front.abs_diff_eq(*moved.back(), 1e-5), "the grid's front faces the camera");
}

#[test]
fn a_dropped_file_opens_and_a_bad_one_leaves_the_world_as_it_was() {
    let mut app = headless("size=8");
    let folder = tempfile::tempdir().unwrap();
    for text in ["bo$2bo$3o!", "OO\nO?"] {
        let path_buf = folder.path().join("dropped.txt");
        std::fs::write(&path_buf, text).unwrap();
        app.world_mut().write_message(WindowEvent::from(FileDragAndDrop::DroppedFile {
            window: Entity::PLACEHOLDER,
            path_buf,
        }));
        frames(&mut app, 1);
        assert_eq!(game(&app).world.population, 5);
    }
    assert!(game(&app).notice.as_ref().unwrap().text.contains("dropped.txt, line 2"));
}

#[test]
fn one_finger_orbits_and_two_pinch() {
    let mut app = headless("size=8 spawn=0");
    let touch = |app: &mut App, id, phase, x| {
        let (position, window) = (Vec2::new(x, 360.0), Entity::PLACEHOLDER);
        let input = TouchInput { phase, position, id, window, force: None };
        app.world_mut().write_message(WindowEvent::from(input));
        frames(app, 1);
        eye(app)
    };
    let home = touch(&mut app, 0, TouchPhase::Started, 500.0);
    let turned = touch(&mut app, 0, TouchPhase::Moved, 600.0);
    touch(&mut app, 1, TouchPhase::Started, 680.0);
    let pinched = touch(&mut app, 1, TouchPhase::Moved, 760.0);
    assert!(
        turned.rotation != home.rotation && pinched.rotation.abs_diff_eq(turned.rotation, 1e-6)
    );
    assert!(pinched.translation.length() < turned.translation.length() * 0.6);
}

#[test]
fn the_boxes_that_are_marched_hold_every_cell() {
    for flags in [
        "size=70x33x20 spawn=0.05",
        "size=130x9x40 spawn=20",
        "preset=amoeba",
        "size=200 spawn=0.6",
    ] {
        let mut app = headless(&format!("{flags} seed=1"));
        press(&mut app, if flags.contains("amoeba") { "nnn" } else { "" });
        let PackedSnapshot { game, volume } = app.world().resource::<PackedSnapshot>();
        let is_held = |cell: UVec3| {
            volume.boxes.iter().any(|[low, high]| cell.cmpge(*low).all() && cell.cmplt(*high).all())
        };
        assert!(
            game.world.population > 0
                && game.world.now.grid().cells().all(|(cell, _)| is_held(cell.into())),
            "{flags}"
        );
    }
}

#[test]
fn a_stamp_turns_without_mirroring_and_a_cut_keeps_its_slice() {
    let cells = |text: &str| Input::Pasted(text.into()).read(&default()).unwrap().cells().clone();
    let mut stamp = Stamp::new(String::new(), &cells("OOO\nO..")).unwrap();
    stamp.turn(voxlife::life::Symmetry::quarter_turn(2));
    assert_eq!(stamp.cells, cells("OO\n.O\n.O"));
    let shown = |axis, is_alone| Slice { axis, layer: 3, is_alone }.ends("9".parse().unwrap());
    assert_eq!(shown(0, false), [IVec3::ZERO, IVec3::new(3, 8, 8)]);
    assert_eq!(shown(2, true), [IVec3::new(0, 0, 3), IVec3::new(8, 8, 3)]);
}

#[test]
fn while_the_game_lags_frames_go_on_no_key_is_lost_and_the_window_waits_to_close() {
    let mut game = game::tests::game("Glider size=30x30");
    let folder = game.saving_apart();
    let gate = Arc::new(Mutex::new(()));
    let in_game = gate.clone();
    let wait_at_gate =
        move |_, _| in_game.lock().map(drop).map_err(|_| anyhow::anyhow!("poisoned"));
    game.limit(Box::new(wait_at_gate)).unwrap();
    let mut app = window_on(game);

    let closed = gate.lock().unwrap();
    for letter in "rtntnsq".chars() {
        if letter == 'q' {
            key(&mut app, Key::Control, ButtonState::Pressed);
        }
        key(&mut app, Key::Character(letter.to_string().into()), ButtonState::Pressed);
        app.update();
        assert!(app.world().resource::<GameConnection>().is_behind && app.should_exit().is_none());
    }
    drop(closed);
    while app.should_exit().is_none() {
        app.update();
    }
    assert!(self::game(&app).world.stack.is_none(), "T was pressed twice");
    let save = std::fs::read_to_string(folder.path().join("LifeGrid-Final.txt")).unwrap();
    assert!(save.contains("#generation 2"));
}

#[test]
fn f_frames_the_cells_and_then_the_grid_home_undoes_all_and_zoom_stops_short_of_a_cube() {
    let mut app = headless("preset=amoeba seed=1 spawn=100");
    let zoom = |app: &mut App| the::<OrbitCamera>(app).shown.zoom;
    let home = eye(&mut app);
    press(&mut app, "f");
    assert!(zoom(&mut app) > 3.0);
    press(&mut app, "f");
    assert_eq!(eye(&mut app), home);
    for _ in 0..80 {
        key(&mut app, Key::PageUp, ButtonState::Pressed);
        frames(&mut app, 1);
    }
    let cell_from_world = the::<Stage>(&mut app).world_from_cell.inverse();
    let from_middle = cell_from_world.transform_point3(eye(&mut app).translation) - 32.0;
    assert!(zoom(&mut app) > 5.0 && from_middle.abs().max_element() > 5.5, "{from_middle}");
    key(&mut app, Key::ArrowUp, ButtonState::Pressed);
    app.world_mut().write_message(Intent::Orbit(Vec2::splat(50.0)));
    frames(&mut app, 9);
    key(&mut app, Key::Home, ButtonState::Pressed);
    frames(&mut app, 9);
    assert!(eye(&mut app) == home && the::<Stage>(&mut app).turn() == Quat::IDENTITY);
}

#[test]
fn follow_keeps_every_cell_in_view_in_every_frame() {
    for (recipe, keys) in [
        ("preset=amoeba seed=1", ""),
        ("preset=amoeba seed=2", "p"),
        ("RPentomino size=200x200", ""),
    ] {
        let mut app = headless(recipe);
        press(&mut app, keys);
        app.world_mut().resource_mut::<Settings>().look.follow = true;
        frames(&mut app, 60);
        assert!(the::<OrbitCamera>(&mut app).shown.zoom > 2.0, "{recipe}");
        for _ in 0..25 {
            app.world_mut().write_message(Intent::Orbit(Vec2::new(40.0, 3.0)));
            press(&mut app, "nnnn");
            let world_from_cell = the::<Stage>(&mut app).world_from_cell;
            let lens = app.world().resource::<Lens>();
            for cell in game(&app).world.now.grid().live_cells() {
                let middle = world_from_cell.transform_point3(UVec3::from(cell).as_vec3() + 0.5);
                let pixel = lens.pixel_of(middle).unwrap();
                assert_eq!(pixel, pixel.clamp(Vec2::ZERO, lens.size), "{recipe}");
            }
        }
    }
}

fn click(app: &mut App, from: Vec2, to: Vec2) {
    let window = Entity::PLACEHOLDER;
    for (position, state) in [(from, ButtonState::Pressed), (to, ButtonState::Released)] {
        let button = MouseButtonInput { button: MouseButton::Left, state, window };
        let moved = CursorMoved { window, position, delta: None };
        app.world_mut().write_message_batch([WindowEvent::from(moved), button.into()]);
        frames(app, 1);
    }
}

#[test]
fn a_click_blasts_a_random_world_but_a_file_only_with_the_blast_tool() {
    let middle = Vec2::new(640.0, 330.0);
    let mut app = headless("size=20 spawn=100");
    click(&mut app, middle, middle + 30.0);
    assert_eq!(game(&app).world.population, 8000, "a drag only orbits");
    click(&mut app, middle, middle);
    assert!(game(&app).world.population < 8000);

    let mut game = game::tests::game("Block");
    let full =
        Input::Pasted(format!("x=40,y=40,rule=B3/S23:P40,40\n{}!", "40o$".repeat(40)).into());
    game.after([game::Action::open(full)]);
    let mut app = window_on(game);
    click(&mut app, middle, middle);
    assert_eq!(self::game(&app).world.population, 1600);
    app.world_mut().resource_mut::<Settings>().tool = Tool::Blast;
    click(&mut app, middle, middle);
    assert!(self::game(&app).world.population < 1600);
}

#[test]
fn a_closed_form_is_cut_open_unless_the_user_has_chosen() {
    let corner = |app: &mut App| {
        frames(app, 70);
        the::<Stage>(app).shown.corner
    };
    let mut app = headless("size=20 spawn=100 rule=0-26/26/2/M");
    press(&mut app, "n");
    // The camera starts to the right, above and in front.
    assert_eq!(corner(&mut app), Some([IVec3::new(10, 0, 0), IVec3::new(19, 9, 9)]));
    app.world_mut().resource_mut::<Settings>().cut = Cut::None;
    assert_eq!(corner(&mut app), None);
    let mut open = headless("preset=amoeba seed=1");
    press(&mut open, "n");
    assert_eq!(corner(&mut open), None);
}

/// The cubes of the grid and of the terrain, once they are in the air.
fn exploded(app: &mut App) -> Vec<Debris> {
    press(app, "e");
    while app.world().resource::<DrawList>().debris.is_empty() {
        frames(app, 1);
    }
    app.world().resource::<DrawList>().debris.clone()
}

#[test]
fn every_cube_of_the_grid_and_of_the_terrain_flies_an_arc_away_from_the_origin() {
    let mut app = headless("size=20 spawn=100");
    let [grid, terrain] = &exploded(&mut app)[..] else { panic!("two things explode") };
    assert!(grid.cubes.len() == 8000 && terrain.is_glass && terrain.cubes.len() > 100);
    assert!(!app.world().resource::<DrawList>().layers.contains_key(&Layer::Terrain));
    for cubes in [&grid.cubes, &terrain.cubes] {
        let mut outer = cubes.iter().filter(|cube| cube.centre.xz().length() > 0.3);
        assert!(outer.all(|cube| cube.centre.xz().dot(cube.velocity.xz()) > 0.0));
        assert!(cubes.iter().all(|cube| cube.velocity.y > 0.0));
    }
}

#[test]
fn of_too_many_cubes_those_in_sight_fly_and_on_a_card_all_do() {
    let mut app = headless("size=48 spawn=100");
    let cell_from_world = the::<Stage>(&mut app).world_from_cell.inverse();
    let cubes = exploded(&mut app).remove(0).cubes;
    let near_a_face = cubes.iter().filter(|cube| {
        let cell = cell_from_world.transform_point3(cube.centre);
        cell.x > 46.0 || cell.y < 2.0 || cell.z < 2.0
    });
    assert!(cubes.len() < 20_000 && near_a_face.count() * 2 > cubes.len());

    let mut app = headless("preset=bloom seed=1");
    app.world_mut().resource_mut::<Device>().is_software = false;
    assert_eq!(exploded(&mut app)[0].cubes.len() as u64, game(&app).world.population);
}

#[test]
fn a_fixed_core_stands_through_the_explosion() {
    let mut app = headless("preset=tower size=20x30x20 seed=1");
    let world = &game(&app).world;
    let fixed = world.now.site().unwrap().held_cells().unwrap().population();
    let loose = world.population - fixed;
    assert_eq!(exploded(&mut app)[0].cubes.len() as u64, loose);
    assert!(app.world().resource::<DrawList>().layers.contains_key(&Layer::Solids));
}

#[test]
fn an_endless_flat_world_fills_the_view_and_a_drag_takes_its_cells_along() {
    let mut app = headless("Block");
    frames(&mut app, 3);
    let pixel_of = |app: &mut App, place: [i128; 3]| {
        let cell = game(app).world.view.area.cell(place).map(|at| at as f32);
        let point = the::<Stage>(app).world_from_cell.transform_point3(cell.into());
        app.world().resource::<Lens>().pixel_of(point).unwrap()
    };
    let area = game(&app).world.view.area;
    let [first, last] = area.corners().map(|corner| pixel_of(&mut app, corner));
    assert!(first.cmple(Vec2::ZERO).all() && last.cmpge(Vec2::new(1280.0, 720.0)).all());
    let layers = &app.world().resource::<DrawList>().layers;
    assert!(!layers.contains_key(&Layer::Terrain) && layers[&Layer::Outline].mesh.is_empty());

    let block = game(&app).world.now.extent().unwrap()[0];
    let before = pixel_of(&mut app, block);
    click(&mut app, Vec2::new(300.0, 300.0), Vec2::new(437.0, 251.0));
    frames(&mut app, 3);
    let moved = pixel_of(&mut app, block);
    assert!(moved.distance(before + Vec2::new(137.0, -49.0)) < 0.5, "{before} {moved}");
    app.world_mut().write_message(Intent::Zoom(1.7, Some(moved)));
    frames(&mut app, 3);
    assert!(pixel_of(&mut app, block).distance(moved) < 0.5);
}
