//! What the sliders do to a running form.

use voxlife::{
    life::{Counts, Preset, Rule},
    search::Fate,
};

use super::*;

fn grown() -> Game {
    let mut game = game("preset=bloom seed=1");
    game.run_for(40);
    game
}

fn with_birth(from: u32, to: u32) -> Rule {
    let launch = Preset::launch().rule();
    launch.with_counts(launch.survival(), Counts::of_runs([[from, to]]))
}

fn fate(snapshot: &Snapshot) -> Fate {
    Fate::of(snapshot.world.now.clone())
}

#[test]
fn a_drag_through_deadly_rules_keeps_the_form_and_is_one_step_of_undo() {
    let mut game = grown();
    let before = game.snapshot().world.now;
    game.apply(WorldAction::Hold);
    for deadly in ["R5,C0,M0,S600..610,B600..610,NC", "R5,C0,M0,S1..2,B700..701,NC"] {
        game.apply(rule(deadly));
        assert!(game.run_for(30).world.population * 32 >= before.size().cells(), "{deadly}");
    }
    let end = game.after([WorldAction::SetRule(with_birth(130, 240)), WorldAction::Release]);
    assert!(end.world.now.generation() >= 40 && fate(&end) == Fate::Living);
    assert_eq!(game.after([WorldAction::Undo]).world.now, before);

    game.after(all![WorldAction::Hold, rule("R5,C0,M0,S1..2,B700..701,NC"), WorldAction::Release]);
    assert_eq!(game.run_for(30).world.population, 0, "once let go, the rule has its way");
}

#[test]
fn the_form_lives_at_every_range_and_the_rule_comes_back_whole() {
    let mut game = grown();
    let first = game.after([WorldAction::SetRange(6)]);
    assert_eq!(first.world.now.generation(), 40, "the cells stay where they can");
    for range in [7, 8, 10, 4, 3, 2, 1, 3, 5] {
        let after = game.after([WorldAction::SetRange(range)]);
        assert_eq!((after.world.now.rule().range(), fate(&after)), (range, Fate::Living));
        assert!(
            range > 1 || after.world.now.rule() == Preset::classic(after.world.now.size()).rule()
        );
    }
    assert_eq!(game.snapshot().world.now.rule(), Preset::launch().rule());
}

#[test]
fn a_drawing_is_never_sown_over_by_the_range() {
    let mut game = game("Glider");
    let before = game.snapshot().world.now;
    assert_eq!(game.after([WorldAction::SetRange(4)]).world.now.grid(), before.grid());
    assert_eq!(game.after([WorldAction::SetRange(1)]).world.now, before);
}

#[test]
fn make_it_live_keeps_what_was_just_changed() {
    let mut game = grown();
    let narrow = with_birth(147, 190);
    assert_ne!(fate(&game.after([WorldAction::SetRule(narrow)])), Fate::Living);
    let revived = game.after([DiscoverAction::Revive]);
    assert_eq!((revived.world.now.rule().birth(), fate(&revived)), (narrow.birth(), Fate::Living));

    let mut game = grown();
    let mut thin = game.snapshot().world.source.soup().unwrap();
    thin.percent = 1.0;
    assert_eq!(fate(&game.after([WorldAction::SetSoup(thin)])), Fate::Empty);
    let revived = game.after([DiscoverAction::Revive]);
    assert_eq!((revived.world.source.soup().unwrap().percent, fate(&revived)), (1.0, Fate::Living));
}

fn with_survival(from: u32, to: u32) -> Rule {
    let launch = Preset::launch().rule();
    launch.with_counts(Counts::of_runs([[from, to]]), launch.birth())
}

#[test]
fn make_it_live_leads_out_of_a_closed_box() {
    let mut game = grown();
    assert_eq!(fate(&game.after([WorldAction::SetRule(with_survival(125, 391))])), Fate::Closed);
    game.run_for(60);
    assert_eq!(fate(&game.after([DiscoverAction::Revive])), Fate::Living);
}

#[test]
fn a_control_that_moves_others_says_so_and_offers_undo() {
    let mut game = grown();
    let mut soup = game.snapshot().world.source.soup().unwrap();
    soup.percent = 45.0;
    assert_eq!(said(&game.after([WorldAction::SetSoup(soup)])), "Started again.");
    let before = game.after(all![WorldAction::SetRule(with_survival(125, 391)), Action::Dismiss]);
    let after = game.after([WorldAction::SetRange(3)]);
    assert!(said(&after).starts_with("Changed Survive from 125-391 to"), "{}", said(&after));
    let has_same_spawn = after.world.source.soup().unwrap().percent == 45.0;
    assert_ne!(said(&after).contains("Spawn from 45%"), has_same_spawn);
    game.run_for(5);
    let undo = after.notice.unwrap().offers.remove(0).1;
    assert_eq!(game.after([undo]).world.now, before.world.now);
}

#[test]
fn size_carries_the_form_and_its_range() {
    let mut game = grown();
    game.after([WorldAction::SetRange(8)]);
    game.run_for(40);
    for (size, ranges) in [("32", 3..=5), ("96", 9..=10)] {
        let resized = game.after([resize(size)]);
        assert!(ranges.contains(&resized.world.now.rule().range()), "{size}");
        assert_eq!(fate(&resized), Fate::Living, "{size}");
    }
}

#[test]
fn make_it_live_works_in_a_world_too_small_for_its_range() {
    for size in [32, 12, 4] {
        let mut game = game(&format!("preset=lava size={size} seed=1"));
        game.run_for(60);
        assert_eq!(fate(&game.after([DiscoverAction::Revive])), Fate::Living, "{size}");
    }
}

#[test]
fn a_drag_that_kills_the_world_is_mended_unless_that_has_been_undone() {
    let mut game = grown();
    let kill = |game: &mut Game| {
        let deadly = WorldAction::SetRule(
            with_birth(600, 700)
                .with_counts(Counts::of_runs([[600, 700]]), Counts::of_runs([[600, 700]])),
        );
        game.after([WorldAction::Hold, deadly, WorldAction::Release]);
        assert_eq!(game.run_for(30).world.population, 0);
        game.after_seconds(2)
    };
    let revived = kill(&mut game);
    assert!(fate(&revived) == Fate::Living && said(&revived).contains("That setting dies out"));
    game.after([WorldAction::Undo]);
    game.after([WorldAction::UsePreset(Preset::launch())]);
    assert_eq!(kill(&mut game).world.population, 0);
}

#[test]
fn a_launch_has_nothing_to_undo_and_start_over_goes_back_to_it() {
    let mut game = grown();
    assert!(!game.snapshot().world.can_undo);
    let preset = WorldAction::UsePreset(Preset::classic(game.snapshot().world.now.size()));
    assert!(game.after([WorldAction::SetRunning(false), preset]).world.pace.running);
    let back = game.after([WorldAction::SwitchMode, WorldAction::StartOver]).world;
    assert!(back.pace.running && back.now.rule() == Preset::launch().rule());
}
