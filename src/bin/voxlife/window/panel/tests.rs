//! The panel, clicked as a user would, over a real game and with no display.

use std::{fs, thread, time::Duration};

use egui_kittest::{Harness, kittest::Queryable};

use super::*;
use crate::{cli::WorldArgs, game::Game, window::tests::look};

struct Desk {
    game: Game,
    state: PanelState,
    settings: Settings,
    quit: bool,
}

fn open(flags: &str) -> Harness<'static, Desk> {
    let world = WorldArgs::of(flags);
    let game = Game::new(world.start().unwrap());
    let state = PanelState::new(&FileOptions::new(&world), &game.snapshot());
    let show = |ui: &mut Ui, desk: &mut Desk| {
        let (game, waker) = (desk.game.snapshot(), Waker::new(|| ()));
        desk.state.draft = Draft::of(&game);
        let mut panel = Panel::new(&game, &mut desk.state, &mut desk.settings, &waker);
        if ui.input(|input| input.key_pressed(egui::Key::Q)) {
            panel.ask_to_quit();
        }
        panel.show(ui);
        desk.quit |= panel.quit;
        for intent in panel.intents {
            if let Intent::Game(action) = intent {
                desk.game.apply(action);
            }
        }
    };
    let desk = Desk { game, state, settings: Settings::new(&look()), quit: false };
    let mut harness = Harness::builder().with_size([1280.0, 720.0]).build_ui_state(show, desk);
    harness.run_steps(3);
    harness
}

fn click(harness: &mut Harness<Desk>, label: &str) {
    harness.get_all_by_label(label).next().unwrap().click_accesskit();
    harness.run_steps(4);
}

fn wait_for(harness: &mut Harness<Desk>, words: &str) {
    for _ in 0..2000 {
        harness.step();
        if harness.query_by_label_contains(words).is_some() {
            return;
        }
        thread::sleep(Duration::from_millis(10));
    }
    panic!("the window never said {words:?}");
}

#[test]
fn the_everyday_controls_show_at_1280_by_720_and_change_nothing_by_themselves() {
    for flags in [
        "--size 48 --seed 18446744073709551557 --spawn 12.345",
        "GosperGliderGun",
        "--preset amoeba",
    ] {
        let harness = open(flags);
        for label in
            ["Pause", "Explode", "Survive range", "Birth range", "Depth", "Spawn", "Orthographic"]
        {
            let rect = harness.get_by_label(label).rect();
            assert!(
                rect.bottom() < 720.0
                    && rect.right() < 1280.0
                    && rect.left() > 1280.0 - WIDTH - 9.0,
                "{label} is at {rect}"
            );
        }
        assert!(!harness.state().game.snapshot().can_undo, "{flags}");
    }
}

#[test]
fn a_click_on_the_birth_bar_changes_the_rule_at_once_and_keeps_the_cells() {
    let mut harness = open("GosperGliderGun");
    let bar = harness.get_by_label("Birth range").rect();
    let at_count_8 = bar.right_center() - egui::vec2(2.0, 0.0);
    harness.drag_at(at_count_8);
    harness.drop_at(at_count_8);
    harness.run_steps(3);
    let game = harness.state().game.snapshot();
    assert_eq!((game.universe.rule().to_string(), game.population), ("B345678/S23".into(), 36));
}

#[test]
fn a_drag_ends_where_it_was_let_go_however_slow_the_frames() {
    for events_a_frame in 1..=5 {
        let mut harness = open("GosperGliderGun");
        let bar = harness.get_by_label("Birth range").rect();
        let at_count = |count: f32| bar.lerp_inside([(count + 0.5) / 9.0, 0.5]);
        let button = |count, pressed| egui::Event::PointerButton {
            pos: at_count(count),
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: default(),
        };
        let drag = [
            egui::Event::PointerMoved(at_count(5.0)),
            button(5.0, true),
            egui::Event::PointerMoved(at_count(7.0)),
            button(7.0, false),
            egui::Event::PointerMoved(egui::pos2(50.0, 400.0)),
        ];
        let mut pacer = pacing::Pacer::default();
        for arrived in drag.chunks(events_a_frame).chain([&[][..]; 3]) {
            harness.input_mut().events.extend_from_slice(arrived);
            pacer.pace(&mut harness.input_mut().events);
            harness.step();
        }
        let rule = harness.state().game.snapshot().universe.rule();
        assert_eq!(rule.to_string(), "B34567/S23", "{events_a_frame} events a frame");
    }
}

#[test]
fn the_library_is_searched_and_the_pencil_hides_the_panel() {
    let mut harness = open("--size 8");
    harness.state_mut().state.search = "conway 15".into();
    click(&mut harness, "Patterns and files");
    assert!(harness.query_by_label("Glider").is_none());
    click(&mut harness, "Pentadecathlon");
    assert_eq!(harness.state().game.snapshot().population, 12);
    click(&mut harness, "Options");
    assert!(harness.query_by_label("Explode").is_none());
}

#[test]
fn an_export_asks_before_overwriting_and_a_live_link_brings_the_edit_back() {
    let (mut harness, folder) = (open("Blinker"), tempfile::tempdir().unwrap());
    let fifth = folder.path().join("life-0005.csv");
    fs::write(&fifth, "precious").unwrap();
    harness.state_mut().state.export.stem = folder.path().join("life").display().to_string();
    click(&mut harness, "Export");
    click(&mut harness, "Write files");
    wait_for(&mut harness, "exists already");
    assert_eq!(
        (fs::read_to_string(&fifth).unwrap().as_str(), fs::read_dir(&folder).unwrap().count()),
        ("precious", 1)
    );
    harness.run_steps(3);
    click(&mut harness, "Overwrite");
    wait_for(&mut harness, "Wrote 11 files");

    let Desk { game, state, settings, .. } = harness.state_mut();
    (0..5).for_each(|_| game.apply(Action::Step));
    let at_five = game.snapshot();
    Panel::new(&at_five, state, settings, &Waker::new(|| ())).link(fifth.clone());
    (0..4).for_each(|_| game.apply(Action::Step));
    let exported = fs::read_to_string(&fifth).unwrap();
    fs::write(&fifth, exported.clone() + "3,").unwrap();
    wait_for(&mut harness, "line 4");
    assert_eq!(harness.state().game.snapshot().universe.generation(), 9);
    fs::write(&fifth, exported + "3,0,0\n").unwrap();
    wait_for(&mut harness, "Replaced the cells");
    let mut expected = at_five.universe;
    expected.set([3, 29, 0], 1);
    assert_eq!(harness.state().game.snapshot().universe, expected);
}

#[test]
fn quitting_asks_only_when_there_are_unsaved_edits() {
    let mut harness = open("Block");
    harness.state_mut().game.apply(Action::Paint { cells: vec![[1, 1, 0]], alive: true });
    harness.key_press(egui::Key::Q);
    harness.run_steps(3);
    click(&mut harness, "Cancel");
    assert!(!harness.state().quit);
    click(&mut harness, "Undo");
    harness.key_press(egui::Key::Q);
    harness.run_steps(2);
    assert!(harness.state().quit);
}
