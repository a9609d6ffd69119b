//! The panel, clicked as a user would, with no display, over a game that lags behind it.

use std::{collections::VecDeque, fs};

use egui_kittest::{Harness, kittest::Queryable};

use super::{tabs::WIDTH, *};
use crate::{
    game::{
        self, Action, DiscoverAction, FileAction, Game, Leaving, ObjectAction, Snapshot,
        WorldAction, tests::paint,
    },
    window::state::intent::Purpose,
};

/// The game takes each action this many frames late.
const LAG: u32 = 5;

struct Session {
    game: Game,
    panel: Panel,
    settings: Settings,
    edited: Edited,
    on_their_way: VecDeque<(u32, Action)>,
}

fn open(recipe: &str) -> Harness<'static, Session> {
    let show = |ui: &mut Ui, desk: &mut Session| {
        desk.on_their_way.iter_mut().for_each(|(age, _)| *age += 1);
        while let Some((_, action)) = desk.on_their_way.pop_front_if(|(age, _)| *age >= LAG) {
            match action {
                // The gallery would search for seconds.
                Action::Discover(DiscoverAction::Explore(..))
                | Action::Objects(ObjectAction::Spot(_)) => {}
                action => {
                    desk.game.after([action]);
                }
            }
        }
        let game = desk.game.settle();
        let is_behind = !desk.on_their_way.is_empty();
        let mut shown = Shown::new(&game, is_behind, &mut desk.settings, &mut desk.edited);
        desk.panel.show(ui, &mut shown);
        for intent in shown.intents {
            match intent {
                Intent::Game(action) => desk.on_their_way.push_back((0, action)),
                other => desk.panel.hear(&other),
            }
        }
    };
    let export = Export { axes: voxlife::formats::Axes::Cad, ..Export::new("") };
    let desk = Session {
        game: game::tests::game(recipe),
        panel: Panel::new(export),
        settings: Settings::default(),
        edited: Edited::default(),
        on_their_way: VecDeque::new(),
    };
    let mut harness = Harness::builder().with_size([1280.0, 720.0]).build_ui_state(show, desk);
    harness.run_steps(3);
    harness
}

/// The game once it has caught up.
fn caught_up(harness: &mut Harness<Session>) -> Snapshot {
    harness.run_steps(3 + LAG as usize);
    harness.state_mut().game.snapshot()
}

fn click(harness: &mut Harness<Session>, label: &str) {
    harness.get_all_by_label(label).next().unwrap().click_accesskit();
    caught_up(harness);
}

fn wait_for(harness: &mut Harness<Session>, words: &str) {
    for _ in 0..9 {
        caught_up(harness);
        if harness.query_by_label_contains(words).is_some() {
            return;
        }
        harness.state_mut().game.hear_from_a_job();
    }
    panic!("the window never said {words:?}");
}

#[test]
fn the_everyday_controls_show_at_1280_by_720_and_change_nothing_by_themselves() {
    for flags in
        ["size=48 seed=18446744073709551557 spawn=12.345", "GosperGliderGun", "preset=amoeba"]
    {
        let mut harness = open(flags);
        click(&mut harness, "More");
        for label in [
            "Pause",
            "Explode",
            "Range bar",
            "Survive bar",
            "Birth bar",
            "Spawn",
            "Size bar",
            "Speed bar",
            "Depth",
        ] {
            let rect = harness.get_by_label(label).rect();
            assert!(
                rect.bottom() < 720.0
                    && rect.right() < 1280.0
                    && rect.left() > 1280.0 - WIDTH - 9.0,
                "{label} is at {rect}"
            );
        }
        for tab in ["Discover", "Edit", "Look", "Files"] {
            click(&mut harness, tab);
        }
        assert!(!caught_up(&mut harness).world.can_undo, "{flags}");
    }
}

#[test]
fn a_click_on_the_birth_bar_changes_the_rule_at_once_and_keeps_the_cells() {
    let mut harness = open("GosperGliderGun");
    let bar = harness.get_by_label("Birth bar").rect();
    let at_count_8 = bar.right_center() - egui::vec2(2.0, 0.0);
    harness.drag_at(at_count_8);
    harness.drop_at(at_count_8);
    harness.run_steps(3);
    let game = caught_up(&mut harness);
    assert_eq!(
        (game.world.now.rule().to_string(), game.world.population),
        ("B345678/S23".into(), 36)
    );
}

#[test]
fn a_drag_ends_where_it_was_let_go_however_slow_the_frames() {
    for events_a_frame in 1..=5 {
        let mut harness = open("GosperGliderGun");
        let bar = harness.get_by_label("Birth bar").rect();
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
        let rule = caught_up(&mut harness).world.now.rule();
        assert_eq!(rule.to_string(), "B34567/S23", "{events_a_frame} events a frame");
    }
}

#[test]
fn the_library_is_searched_and_the_pencil_hides_the_panel() {
    let mut harness = open("size=8");
    click(&mut harness, "Discover");
    click(&mut harness, "Library");
    harness.get_all_by_role(egui::accesskit::Role::TextInput).last().unwrap().focus();
    harness.step();
    harness
        .get_all_by_role(egui::accesskit::Role::TextInput)
        .last()
        .unwrap()
        .type_text("conway 15");
    harness.run_steps(2);
    assert!(harness.query_by_label("Glider").is_none());
    click(&mut harness, "Pentadecathlon");
    assert_eq!(caught_up(&mut harness).world.population, 12);
    click(&mut harness, "Options");
    assert!(harness.query_by_label("Explode").is_none());
}

#[test]
fn an_export_asks_before_overwriting_and_a_live_link_brings_the_edit_back() {
    let mut harness = open("Blinker");
    let folder = tempfile::tempdir().unwrap();
    let fifth = folder.path().join("life-0005.csv");
    fs::write(&fifth, "precious").unwrap();
    harness.state_mut().panel.hear(&Intent::Chosen(Purpose::ExportFolder, folder.path().into()));
    click(&mut harness, "Files");
    harness.get_by_value("Workbook that runs Life").click();
    harness.run_steps(2);
    click(&mut harness, "CSV point clouds");
    click(&mut harness, "Write files");
    wait_for(&mut harness, "exists already");
    assert_eq!(
        (fs::read_to_string(&fifth).unwrap().as_str(), fs::read_dir(&folder).unwrap().count()),
        ("precious", 1)
    );
    harness.run_steps(3);
    click(&mut harness, "Overwrite");
    wait_for(&mut harness, "Wrote 11 files");

    let game = &mut harness.state_mut().game;
    let at_five = game.after(vec![WorldAction::Step; 5]);
    game.after([FileAction::Link(Some(fifth.clone()))]);
    game.after(vec![WorldAction::Step; 4]);
    let exported = fs::read_to_string(&fifth).unwrap();
    fs::write(&fifth, exported.clone() + "3,").unwrap();
    wait_for(&mut harness, "line 4");
    assert_eq!(caught_up(&mut harness).world.now.generation(), 9);
    fs::write(&fifth, exported + "3,0,0\n").unwrap();
    wait_for(&mut harness, "Replaced the cells");
    let mut expected = at_five.world.now;
    expected.set([([3, 29, 0], 1)]);
    assert_eq!(caught_up(&mut harness).world.now, expected);
}

#[test]
fn a_notice_that_times_out_takes_no_newer_error_with_it() {
    for fails_meanwhile in [false, true] {
        let mut harness = open("Block");
        let _folder = harness.state_mut().game.saving_apart();
        caught_up(&mut harness);
        assert!(harness.state_mut().game.after([FileAction::Save]).notice.is_some());
        let has_timed_out = (0..1000).any(|_| {
            harness.step();
            !harness.state().on_their_way.is_empty()
        });
        assert!(has_timed_out);
        if fails_meanwhile {
            harness.state_mut().game.after([Action::open(game::Input::Pasted("OO\nO?".into()))]);
        }
        let left = caught_up(&mut harness).notice.map(|notice| notice.level);
        assert_eq!(left, fails_meanwhile.then_some(game::Level::Error));
    }
}

#[test]
fn quitting_asks_only_when_there_are_unsaved_edits() {
    let mut harness = open("Block");
    harness.state_mut().game.after([paint(&[[1, 1, 0]]), Action::Quit(Leaving::Asking)]);
    harness.run_steps(3);
    click(&mut harness, "Cancel");
    assert!(!caught_up(&mut harness).has_ended);
    click(&mut harness, "Undo");
    assert!(harness.state_mut().game.after([Action::Quit(Leaving::Asking)]).has_ended);
}

#[test]
fn changes_that_are_made_before_the_game_has_caught_up_all_count() {
    let mut harness = open("GosperGliderGun");
    for (bar, count) in [("Birth bar", 4.0), ("Survive bar", 1.0)] {
        let at = harness.get_by_label(bar).rect().lerp_inside([(count + 0.5) / 9.0, 0.5]);
        harness.drag_at(at);
        harness.drop_at(at);
        harness.step();
    }
    assert_eq!(caught_up(&mut harness).world.now.rule().to_string(), "B34/S123");
    for _ in 0..2 {
        harness.get_by_label("3D").click_accesskit();
        harness.step();
    }
    assert!(!caught_up(&mut harness).world.now.is_flat(), "a double click is one switch");
}

#[test]
fn the_play_tab_has_at_most_twelve_controls_and_none_of_them_moves() {
    use egui::accesskit::Role::{Button, CheckBox, ComboBox, Slider, TextInput};
    let mut places = Vec::new();
    for recipe in [
        "preset=bloom size=24 seed=1",
        "size=24 spawn=0 seed=1",
        "preset=amoeba size=24 seed=1",
        "Glider",
    ] {
        let mut harness = open(recipe);
        caught_up(&mut harness);
        let tabs = harness.get_by_label("Play").rect();
        let all = [Button, CheckBox, ComboBox, Slider, TextInput]
            .into_iter()
            .flat_map(|role| harness.query_all_by_role(role));
        let on_tab = all.filter(|node| {
            node.rect().top() > tabs.bottom() && node.rect().left() > 1280.0 - WIDTH
        });
        let explode = 1;
        // It shows only while the world does not live.
        let remedies = harness
            .query_all_by_label("Make it live")
            .filter(|node| node.rect().left() > 1280.0 - WIDTH)
            .count();
        assert!((9..=12).contains(&(on_tab.count() + explode - remedies)), "{recipe}");
        places.push(
            ["Range bar", "Birth bar", "Save a clip", "Speed bar", "More"]
                .map(|label| harness.get_by_label(label).rect()),
        );
    }
    assert!(places.iter().all(|same| *same == places[0]), "{places:?}");
}

#[test]
fn the_range_and_size_sliders_stop_at_round_values() {
    let mut harness = open("preset=bloom size=32x32x16 seed=1");
    for (bar, place) in [("Range bar", 0.24), ("Size bar", 0.2)] {
        let at = harness.get_by_label(bar).rect().lerp_inside([place, 0.4]);
        harness.drag_at(at);
        harness.drop_at(at);
        caught_up(&mut harness);
    }
    let world = caught_up(&mut harness).world.now;
    assert_eq!((world.rule().range(), world.size().sides()), (3, [48, 48, 24]));
}
