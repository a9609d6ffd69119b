//! What a person drew goes only when they delete it, or when a file that they saved gives it back.

use std::{fs, sync::Arc};

use voxlife::{cad::Export, formats::Axes};

use super::{desk::Desk, *};
use crate::game::{Merge, base::requests::ExportOrder, files::Task};

/// It is gone a generation later.
const DRAWING: [[u32; 3]; 3] = [[1, 1, 0], [5, 1, 0], [2, 7, 0]];

#[test]
fn undoing_continue_keeps_the_kept_world() {
    let mut desk = Desk::new();
    desk.act(paint(&DRAWING));
    desk.relaunch(Leaving::Anyway, true);
    desk.act(WorldAction::Undo);
    desk.relaunch(Leaving::Asking, false);
    desk.resume(1);
    assert_eq!(desk.game.snapshot().world.population, 3);
}

#[test]
fn after_a_save_quitting_asks_nothing_and_the_store_keeps_the_drawing() {
    let mut desk = Desk::new();
    desk.act(paint(&DRAWING));
    let save = FileAction::SaveAs(desk.folder.path().join("a.txt"));
    let saved = desk.game.after(all![WorldAction::Step, save]);
    assert!(!saved.unsaved && saved.notice.unwrap().offers.is_empty());
    assert!(desk.game.after([Action::Quit(Leaving::Asking)]).has_ended);
    desk.relaunch(Leaving::Asking, true);
    assert!(!desk.game.snapshot().unsaved);
    assert_eq!(desk.game.after([WorldAction::Back]).world.population, 3);
    assert!(desk.game.after([paint(&[[9, 9, 0]])]).unsaved);
}

#[test]
fn saving_over_the_only_file_of_a_drawing_leaves_it_in_the_store() {
    let mut desk = Desk::new();
    let save = FileAction::SaveAs(desk.folder.path().join("a.txt"));
    desk.act(paint(&DRAWING));
    assert!(!desk.game.after([save.clone()]).unsaved);
    desk.relaunch(Leaving::Asking, true);
    assert!(!desk.game.after(all![WorldAction::Step, save]).unsaved);
    for _ in 0..8 {
        desk.relaunch(Leaving::Asking, false);
        desk.act(WorldAction::RandomStart);
    }
}

#[test]
fn a_world_keeps_the_name_of_its_save_and_opens_paused_if_it_was() {
    let folder = tempfile::tempdir().unwrap();
    for (name, is_running) in [("a.txt", false), ("b.txt", true), ("c.rle", false), ("d.mc", false)]
    {
        let (mut saver, path) = (game("Glider"), folder.path().join(name));
        assert_eq!(saver.snapshot().saves_to, None);
        let saved = saver
            .after(all![WorldAction::SetRunning(is_running), FileAction::SaveAs(path.clone())]);
        assert_eq!(saved.saves_to.as_ref(), Some(&path));
        let lossy = saver.after([FileAction::SaveAs(folder.path().join("a.csv"))]);
        assert_eq!(lossy.saves_to.as_ref(), Some(&path));
        assert!(
            said(&lossy).ends_with("cannot hold the rule, which is B3/S23."),
            "{}",
            said(&lossy)
        );
        assert!(!said(&saved).contains("cannot hold"), "{name}");
        let opened =
            saver.after(all![WorldAction::SetRunning(true), Action::open(Input::File(path))]);
        assert_eq!((opened.world.pace.running, opened.saves_to), (is_running, None), "{name}");
        assert_eq!(opened.world.source.comments(), saved.world.source.comments());
    }
}

#[test]
fn a_reset_drops_nothing_when_the_store_is_full() {
    for mends in [false, true] {
        let mut desk = Desk::new();
        desk.switch_store();
        desk.act(paint(&DRAWING));
        desk.act(WorldAction::Reset);
        assert!(said(&desk.game.snapshot()).contains("cannot be kept. Undo"));
        if mends {
            desk.switch_store();
        }
        desk.relaunch(Leaving::Asking, false);
        assert_eq!(desk.folder.path().join("LifeGrid-Drawn-at-0.txt").exists(), !mends);
    }
}

#[test]
fn a_quit_is_called_off_if_a_drawing_can_go_nowhere() {
    let mut desk = Desk::new();
    desk.switch_store();
    desk.game.files.folder = desk.folder.path().join("home/worlds/none");
    let asked =
        desk.game.after(all![paint(&DRAWING), WorldAction::Reset, Action::Quit(Leaving::Anyway)]);
    let question = asked.question.filter(|_| !asked.has_ended).unwrap();
    assert!(desk.game.after([question.offers[1].1.clone()]).has_ended);
}

#[test]
fn a_full_history_sets_the_drawing_aside() {
    let mut desk = Desk::new();
    desk.act(paint(&DRAWING));
    desk.game.play.set_history_budget(1);
    desk.game.run_for(20);
    assert!(desk.game.snapshot().world.timeline.first() > 0);
    desk.relaunch(Leaving::Asking, false);
}

#[test]
fn a_signal_does_not_wait_for_queued_stills() {
    let mut desk = Desk::new();
    desk.act(paint(&DRAWING));
    let work = Arc::new(|progress: &crate::game::base::jobs::Progress| {
        while !progress.is_cancelled() {
            std::thread::yield_now();
        }
        anyhow::bail!("cancelled")
    });
    (0..3).for_each(|_| {
        desk.game.apply(FileAction::Write(Task {
            lane: Lane::Still,
            label: "",
            work: work.clone(),
        }))
    });
    desk.game.apply(Action::Quit(Leaving::Forced));
    desk.relaunch(Leaving::Forced, false);
}

#[test]
fn a_table_comes_back_with_the_settings_of_its_export_also_after_a_relaunch() {
    let mut desk = Desk::new();
    desk.game.after(all![Action::open(Input::gosper_gun()), rule("B36/S23")]);
    for (name, pitch, axes) in [("a-{}.csv", 5.0, Axes::Cad), ("b-{}.csv", 2.0, Axes::Grid)] {
        let mut export = Export::new(desk.folder.path().join(name));
        (export.steps, export.pitch, export.axes) = (3, pitch, axes);
        desk.game.after([FileAction::Export(Box::new(ExportOrder {
            export,
            from: 0,
            component: None,
        }))]);
    }
    let second = desk.game.after([WorldAction::GoTo(2)]).world.now;
    let input = Input::File(desk.folder.path().join("a-0002.csv"));
    let replace = FileAction::Bring(input.clone(), Merge::Replace);
    let replaced = desk.game.after([replace]);
    assert!(said(&replaced).contains("Replaced") && replaced.world.now == second);
    desk.relaunch(Leaving::Anyway, false);
    assert_eq!(desk.game.after([Action::open(input)]).world.now, second);
    assert!(
        fs::read_to_string(desk.folder.path().join("home/settings.json"))
            .unwrap()
            .contains("pitch=5")
    );
}
