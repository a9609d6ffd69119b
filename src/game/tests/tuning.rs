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
    Fate::after(snapshot.world.now.clone(), Fate::HORIZON)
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
        assert_eq!(
            (after.world.now.rule().neighbourhood().range(), fate(&after)),
            (range, Fate::Living)
        );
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
    let rescued = game.after([DiscoverAction::Rescue]);
    assert_eq!((rescued.world.now.rule().birth(), fate(&rescued)), (narrow.birth(), Fate::Living));

    let mut game = grown();
    let mut thin = game.snapshot().world.source.soup().unwrap();
    thin.percent = 1.0;
    assert_eq!(fate(&game.after([WorldAction::SetSoup(thin)])), Fate::Empty);
    let rescued = game.after([DiscoverAction::Rescue]);
    assert_eq!((rescued.world.source.soup().unwrap().percent, fate(&rescued)), (1.0, Fate::Living));
}
