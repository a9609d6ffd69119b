//! Ways in which work could be lost.

use std::{fs, path::Path, sync::Arc};

use voxlife::{
    formats::{At, ReadOptions},
    life::{Rule, Soup, Universe},
};

use super::*;
use crate::game::{GameThread, Merge, files::Task};

const DRAWING: [[u32; 3]; 3] = [[1, 1, 0], [2, 1, 0], [2, 3, 0]];

fn opened(path: &Path) -> Universe {
    let mut pattern = Input::File(path.into()).read(&ReadOptions::default()).unwrap();
    pattern.universe(None, None, |_| Rule::LIFE).unwrap()
}

fn names(folder: impl AsRef<Path>) -> Vec<String> {
    let files = fs::read_dir(folder).unwrap();
    files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn saving_keeps_each_earlier_save_under_a_number() {
    let mut game = game("Glider");
    let folder = game.saving_apart();
    let actions = all![
        FileAction::Save,
        WorldAction::Step,
        FileAction::Save,
        WorldAction::Step,
        FileAction::Save,
    ];
    for action in actions.into_iter() {
        game.apply(action);
    }
    game.settle();
    for (name, generation) in [("-1", 0), ("-2", 1), ("", 2)] {
        let save = folder.path().join(format!("LifeGrid-Final{name}.txt"));
        assert_eq!(opened(&save).generation(), generation);
    }
    assert_eq!(names(&folder).len(), 3);
}

#[test]
fn quitting_at_once_in_any_way_finishes_the_save_and_leaves_no_stray_folder() {
    for leaving in [Some(Leaving::Asking), Some(Leaving::Anyway), Some(Leaving::Forced), None] {
        let mut game = game("preset=boil size=160");
        let folder = game.saving_apart();
        let (mut thread, start) = GameThread::start(game, |snapshot| snapshot, || ());
        thread.send(FileAction::Save);
        for leaving in leaving.into_iter() {
            thread.send(Action::Quit(leaving));
        }
        drop(thread);
        assert_eq!(names(&folder), ["LifeGrid-Final.txt"]);
        assert_eq!(opened(&folder.path().join("LifeGrid-Final.txt")), start.world.now);
    }
}

#[test]
fn a_save_that_fails_calls_off_the_quit() {
    let mut game = game("Glider");
    let folder = game.saving_apart();
    fs::create_dir(folder.path().join("LifeGrid-Final.txt")).unwrap();
    let failed = game.after([Action::SaveAndQuit]);
    assert!(!failed.has_ended && said(&failed).contains("cannot write LifeGrid-Final.txt"));
}

#[test]
fn braces_in_a_name_do_not_send_a_save_elsewhere() {
    let mut game = game("Glider");
    let parent = game.saving_apart();
    for folder in ["run{}", "run0000"] {
        fs::create_dir(parent.path().join(folder)).unwrap();
    }
    fs::write(parent.path().join("run0000/world.txt"), "precious").unwrap();
    game.files.folder = parent.path().join("run{}");
    game.after([FileAction::Save]);
    assert!(game.files.folder.join("LifeGrid-Final.txt").is_file());
    for name in ["run{}/world.txt", "run{}/world{}.txt"] {
        let saved = game.after([FileAction::SaveAs(parent.path().join(name))]);
        assert!(said(&saved).contains(name), "{}", said(&saved));
        assert_eq!(opened(&parent.path().join(name)), saved.world.now);
    }
    assert_eq!(fs::read(parent.path().join("run0000/world.txt")).unwrap(), b"precious");
    assert_eq!(names(&parent).len(), 2);
}

#[test]
fn a_save_secures_only_the_edits_that_it_holds() {
    let mut game = game("Block");
    let folder = game.saving_apart();
    game.apply(paint(&DRAWING[..1]));
    game.apply(FileAction::SaveAs(folder.path().join("world.txt")));
    game.apply(paint(&DRAWING));
    let asked = game.after([Action::Quit(Leaving::Asking)]);
    assert!(asked.unsaved && asked.question.is_some() && !asked.has_ended);
    assert!(!game.after([WorldAction::Undo]).unsaved, "this is what the file holds");
    assert!(
        game.after(all![WorldAction::Redo, FileAction::SaveAs(folder.path().join("a.stl"))])
            .unsaved
    );
    let earlier = all![WorldAction::Step, paint(&DRAWING), WorldAction::Back, FileAction::Save];
    assert!(!game.after(earlier).unsaved, "saved means saved, and the store has the later edit");
    assert!(game.after(all![WorldAction::Step, Action::SaveAndQuit]).has_ended);
}

#[test]
fn depth_1_brings_back_the_drawing() {
    let mut game = game("size=12");
    let drawn = game.after(all![WorldAction::SwitchMode, EditAction::Clear, paint(&DRAWING)]);
    let back = game.after(all![WorldAction::SwitchMode, resize("12x12x2"), resize("12x12x1")]);
    assert!(back.world.now == drawn.world.now && back.unsaved);
}

#[test]
fn moving_and_resizing_carry_the_edits_along() {
    for action in
        [WorldAction::Place(At::Centre), WorldAction::Enlarge, resize("70x70"), resize("60x60x9")]
    {
        let mut game = game("Block size=60x60");
        let moved = game.after(all![WorldAction::Step, paint(&DRAWING), action.clone()]);
        let cells: Vec<_> = moved.world.now.grid().live_cells().collect();
        let shape: Vec<_> =
            cells.iter().map(|[x, y, _]| [x - cells[0][0], y - cells[0][1]]).collect();
        assert_eq!(
            shape,
            [[0, 0], [1, 0], [1, 2], [9, 9], [10, 9], [9, 10], [10, 10]],
            "{action:?}"
        );
        assert!(moved.unsaved);
    }
    let mut game = game("size=30x30");
    game.after(all![EditAction::Clear, paint(&DRAWING), WorldAction::Step, resize("40x30")]);
    assert_eq!(
        game.after([WorldAction::Reset]).world.population,
        3,
        "the first drawing outlives a resize"
    );
}

#[test]
fn cells_that_are_still_to_come_outlive_a_new_size_position_or_seed() {
    let changes = [
        ("Block", resize("90x70")),
        ("Block", WorldAction::Place(At::Corner(30, 30, None))),
        ("Block", WorldAction::Enlarge),
        ("size=40x40 spawn=0", resize("50x40")),
        ("size=40x40 spawn=0", WorldAction::SetSoup(Soup::new(0.0, 5))),
        ("size=40x40 spawn=0", WorldAction::Reset),
    ];
    for (recipe, change) in changes {
        let mut game = game(&format!("{recipe} add=Blinker@50"));
        game.after([change.clone()]);
        assert_eq!(
            game.run_for(49).world.population + 3,
            game.run_for(1).world.population,
            "{change:?}"
        );
    }
    let refused = game("size=40x40 spawn=0 add=Blinker@50").after([resize("5x5")]);
    assert!(said(&refused).contains("still to come"));
}

#[test]
fn a_long_seek_shows_progress_can_be_cancelled_and_holds_up_no_save() {
    let mut game = game("preset=boil size=64");
    let folder = game.saving_apart();
    // A head so far away that no machine gets there.
    let world = &mut game.play.world_mut();
    Arc::make_mut(&mut world.timeline).reach(&world.now, 1 << 40);
    game.apply(WorldAction::Seek(1 << 40));
    game.apply(FileAction::Save);
    while game.jobs.is_busy(Lane::Save) {
        game.poll(game.play.clock.now());
    }
    let seeking = game.snapshot();
    assert_eq!(opened(&folder.path().join("LifeGrid-Final.txt")), seeking.world.now);
    assert!(seeking.activities[0].share.is_some_and(|share| share > 0.0));
    let stopped = game.after(seeking.activities[0].cancel.clone());
    assert!(stopped.activities.is_empty() && stopped.world.now == seeking.world.now);
}

#[test]
fn an_import_that_ends_after_an_edit_keeps_the_edit() {
    let mut game = game("Block size=30x30");
    let input = Input::Pasted("20,20\n21,20".into());
    game.apply(FileAction::Bring(input, Merge::Add));
    game.apply(paint(&DRAWING));
    assert_eq!(game.settle().world.population, 4 + 3 + 2);
}

#[test]
fn a_panic_on_the_games_thread_or_in_a_job_is_shown_and_loses_nothing() {
    let mut game = game("Block size=30x30");
    game.limit(Box::new(|size, _| if size.width() == 30 { Ok(()) } else { panic!("out of luck") }))
        .unwrap();
    let work = Arc::new(|_: &_| panic!("no luck either"));
    let task = Task { lane: Lane::Save, label: "", work };
    assert!(said(&game.after([FileAction::Write(task)])).contains("no luck either"));

    let (mut thread, _) = GameThread::start(game, |snapshot| snapshot, || ());
    thread.send(paint(&DRAWING));
    thread.send(resize("31x30"));
    let survived = thread.settle().unwrap();
    assert!(said(&survived).contains("out of luck") && survived.world.population == 7);
    thread.send(WorldAction::Undo);
    assert_eq!(thread.settle().unwrap().world.population, 4);
}

#[test]
fn a_save_keeps_the_random_start_and_reset_replays_it() {
    let mut game = game("preset=amoeba size=24 seed=5");
    let folder = game.saving_apart();
    let start = game.snapshot().world.now;
    let later = game.run_for(9).world.now;
    game.after([FileAction::Save]);
    let mut tomorrow = super::game("Block");
    let save = Input::File(folder.path().join("LifeGrid-Final.txt"));
    assert_eq!(tomorrow.after([Action::open(save)]).world.now, later);
    assert_eq!(tomorrow.after([WorldAction::Reset]).world.now, start);
    assert_eq!(tomorrow.run_for(9).world.now, later);
}
