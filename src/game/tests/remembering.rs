//! The store.

use std::{fs, path::Path};

use serde_json::json;

use super::*;

const DRAWING: [[u32; 3]; 3] = [[1, 1, 0], [2, 1, 0], [2, 3, 0]];

fn launch(recipe: &str, home: &Path) -> Game {
    let mut game = game(recipe);
    game.remember_in(home);
    game
}

fn resumed(home: &Path) -> Game {
    let mut game = launch("size=8", home);
    game.resume();
    game
}

fn remember(key: &str) -> Action {
    StoreAction::Remember([(key.into(), json!(true))].into_iter().collect()).into()
}

#[test]
fn an_edited_world_comes_back_whole_after_a_crash() {
    let home = tempfile::tempdir().unwrap();
    let mut game = launch("size=12 seed=1", home.path());
    let deep = game.run_for(2).world.now;
    game.after(all![WorldAction::SwitchMode, paint(&DRAWING)]);
    game.run_for(7);
    let left = game.after(all![paint(&DRAWING), rule("B36/S23"), WorldAction::Seek(3)]).world.now;
    game.after_seconds(30);
    let edited = game.after([WorldAction::Seek(7)]).world.now;
    drop(game);

    let mut next = resumed(home.path());
    let back = next.snapshot();
    assert!(back.world.now == left && back.unsaved && !back.world.pace.running);
    assert_eq!(next.after([WorldAction::Seek(7)]).world.now, edited);
    assert_eq!(next.after([WorldAction::Reset]).world.population, 36);
    assert_eq!(next.after([WorldAction::SwitchMode]).world.now, deep);
}

#[test]
fn two_windows_keep_their_own_worlds_and_each_others_settings() {
    let home = tempfile::tempdir().unwrap();
    let mut first = launch("Block", home.path());
    let mut second = launch("Glider", home.path());
    first.after([paint(&DRAWING), remember("first")]);
    first.after_seconds(30);
    assert!(
        launch("Toad", home.path()).snapshot().store.kept.is_empty(),
        "it is still being played"
    );
    second.after(all![paint(&DRAWING), remember("second"), Action::Quit(Leaving::Forced)]);
    drop((first, second));

    let mut third = launch("Toad", home.path());
    assert_eq!(third.view_settings().len(), 2);
    let kept = third.snapshot().store.kept;
    let opened = kept.iter().map(|world| third.after([StoreAction::Resume(world.path.clone())]));
    assert_eq!(opened.map(|world| world.world.population).collect::<Vec<_>>(), [8, 7]);
}

#[test]
fn a_bare_launch_offers_the_last_world_and_does_not_bury_it() {
    let home = tempfile::tempdir().unwrap();
    launch("Block", home.path()).after(all![paint(&DRAWING), Action::Quit(Leaving::Anyway)]);
    for accepts in [false, false, true] {
        let mut game = launch("size=8", home.path());
        game.offer_to_continue();
        let offer =
            game.after([WorldAction::Advance { steps: 3, within: Duration::MAX }]).notice.unwrap();
        assert!(offer.text.contains("Block") && offer.text.contains("unsaved"));
        if accepts {
            assert_eq!(game.after([offer.offers[0].1.clone()]).world.population, 7);
        }
        game.after([Action::Quit(Leaving::Anyway)]);
    }
    assert_eq!(
        launch("Toad", home.path()).snapshot().store.kept.len(),
        1,
        "one world is kept once"
    );
}

#[test]
fn edits_that_give_way_to_another_world_outlive_any_number_of_launches() {
    let replacements =
        all![WorldAction::Reset, EditAction::Clear, Action::open(Input::gosper_gun())];
    for replacement in replacements {
        let home = tempfile::tempdir().unwrap();
        let mut game = launch("Block", home.path());
        assert!(said(&game.after([paint(&DRAWING), replacement])).contains("kept worlds"));
        assert!(game.after([Action::Quit(Leaving::Asking)]).has_ended);
        drop(game);
        for _ in 0..7 {
            launch("Toad", home.path()).after([Action::Quit(Leaving::Asking)]);
        }
        let mut game = launch("Toad", home.path());
        let kept = game.snapshot().store.kept;
        assert_eq!(kept.len(), 6);
        assert_eq!(game.after([StoreAction::Resume(kept[5].path.clone())]).world.population, 7);
    }
}

#[test]
fn a_damaged_or_newer_store_is_reported_once_and_left_as_it_is() {
    let cases = [
        ("settings.json", "{\"vers", "damaged"),
        ("settings.json", "{\"version\": 2, \"view\": 7}", "newer voxlife"),
        ("worlds/a.zip", "PK", "damaged"),
    ];
    for (name, content, cause) in cases {
        let home = tempfile::tempdir().unwrap();
        fs::create_dir(home.path().join("worlds")).unwrap();
        fs::write(home.path().join(name), content).unwrap();
        let mut game = launch("Block", home.path());
        assert!(said(&game.snapshot()).contains(cause), "{name}");
        let ended =
            game.after(all![paint(&DRAWING), remember("hud"), Action::Quit(Leaving::Anyway)]);
        assert!(ended.has_ended && ended.notice.is_none());
        assert_eq!(fs::read_to_string(home.path().join(name)).unwrap(), content);
        drop(game);
        assert_eq!(resumed(home.path()).snapshot().world.population, 7);
    }
}

#[test]
fn where_the_store_cannot_be_written_a_signal_leaves_a_save_file() {
    let mut game = game("Block");
    let folder = game.saving_apart();
    fs::write(folder.path().join("file"), "").unwrap();
    game.remember_in(&folder.path().join("file/home"));
    game.after(all![Action::Dismiss, paint(&DRAWING)]);
    assert!(said(&game.after_seconds(30)).contains("cannot keep the world"));
    game.after([paint(&[[5, 5, 0]])]);
    assert!(game.after_seconds(30).notice.is_none());
    assert!(game.after([Action::Quit(Leaving::Forced)]).has_ended);
    assert!(folder.path().join("LifeGrid-Drawn-at-0.txt").is_file());
}

#[test]
fn opened_and_saved_files_are_recent_at_the_next_launch() {
    let home = tempfile::tempdir().unwrap();
    let [first, second] = ["a.txt", "b.rle"].map(|name| home.path().join(name));
    launch("Block", home.path()).after(all![
        FileAction::SaveAs(first.clone()),
        FileAction::SaveAs(second.clone()),
        Action::open(Input::File(first.clone())),
        Action::Quit(Leaving::Asking),
    ]);
    assert_eq!(launch("Toad", home.path()).snapshot().store.recent, [first, second]);
}

#[test]
fn a_store_of_version_1_opens() {
    let home = home_with("kept-world-1.zip");
    fs::copy(fixture("settings-1.json"), home.path().join("settings.json")).unwrap();
    let mut game = resumed(home.path());
    let back = game.snapshot();
    assert_eq!((said(&back), back.world.population, back.world.now.generation()), ("", 7, 2));
    assert!(back.unsaved && back.store.recent == [Path::new("/patterns/gun.rle")]);
    assert_eq!(game.view_settings()["terrain"], false);
    assert_eq!(game.run_for(7).world.population, 4 + 3, "the drawing dies, and the blinker comes");
    assert_eq!(game.after([WorldAction::SwitchMode]).world.source.soup().unwrap().seed, 1);
}

#[test]
fn cells_that_are_to_come_far_out_keep_their_place() {
    let (home, far) = (tempfile::tempdir().unwrap(), 1_i128 << 100);
    let file = home.path().join("far.rle");
    let block = format!("#C voxlife-legend 1 size=9x9x1 origin={far},-7,0\nx = 2, y = 2\n2o$2o!");
    fs::write(&file, block).unwrap();
    let mut recipe = Recipe::of("Block add=Block@3");
    recipe.arrivals[0].input = Input::File(file);
    let mut game = game_of(recipe.start().unwrap());
    game.remember_in(home.path());
    game.after(all![paint(&DRAWING), Action::Quit(Leaving::Forced)]);
    drop(game);

    for home in [home, home_with("kept-world-2-far.zip")] {
        let world = resumed(home.path()).after([WorldAction::GoTo(3)]).world.now;
        let beyond = world.cells().map(|(place, _)| place).filter(|[x, ..]| *x > 1000);
        assert_eq!(
            Vec::from_iter(beyond),
            [[far, -7, 0], [far + 1, -7, 0], [far, -6, 0], [far + 1, -6, 0]]
        );
    }
}
