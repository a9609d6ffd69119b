//! Rules, sizes, the timeline and undo.

use std::collections::BTreeMap;

use voxlife::{
    formats::{At, ReadOptions},
    life::{Edges, Preset, Rule, Soup, Universe, Verdict},
};

use super::*;

#[test]
fn a_rule_change_keeps_the_cells_unless_a_random_world_has_died() {
    let mut game = game("size=12 spawn=20 seed=1");
    let before = game.run_for(2).universe;
    assert_eq!(game.after([rule("26/26/2/M")]).universe.grid(), before.grid());
    assert!(game.run_for(3).advice.unwrap().contains("died at once"));
    let reseeded = game.after([rule("1-26/1-26/2/M")]);
    assert_eq!(
        (reseeded.universe.generation(), reseeded.universe.grid()),
        (0, &Soup::new(20.0, 1).grid(before.size()))
    );
    assert!(game.run_for(3).advice.unwrap().contains("flooded"));
    assert_eq!(
        game.after([Action::Clear, rule("4555")]).population,
        0,
        "a world cleared for drawing stays clear"
    );
}

#[test]
fn depth_1_brings_life_and_each_mode_keeps_its_world() {
    let mut game = game("size=12 rule=5766");
    assert_eq!(game.after([resize("12x12")]).universe.rule(), Rule::LIFE);
    assert_eq!(game.after([resize("12x12x5")]).universe.rule().to_string(), "B6/S567");
    let deep = game.run_for(1).universe;
    let flat = game.after([Action::SwitchMode, Action::Step]).universe;
    assert_eq!([(); 2].map(|()| game.after([Action::SwitchMode]).universe), [deep, flat]);
}

#[test]
fn a_loaded_pattern_gives_way_only_to_an_explicit_random_start() {
    let mut game = game("GosperGliderGun");
    let start = game.snapshot().universe;
    game.run_for(30);
    assert_eq!(game.after([Action::SetSoup(Soup::new(50.0, 1)), resize("60x40")]).population, 41);
    let refused = game.after([resize("20x40")]);
    assert!(said(&refused).contains("does not fit") && refused.universe.size().width() == 60);
    assert!(game.after([Action::Reset]).universe.grid().live_cells().eq(start.grid().live_cells()));
    let placed = game.after([Action::Place(At::Corner(3, 4, None))]);
    assert_eq!(placed.source.loaded().unwrap().corner, [3, 4, 0]);
    assert_eq!(placed.universe.grid().bounds().unwrap().min, [3, 4, 0]);
    assert!(game.after([Action::RandomStart]).source.soup().is_some());
}

#[test]
fn a_drawn_glider_is_named_and_an_edit_starts_the_watch_anew() {
    let mut game = game("size=30x30");
    game.after([
        Action::Clear,
        Action::PauseAtVerdict(true),
        paint(&[[6, 5, 0], [7, 6, 0], [5, 7, 0], [6, 7, 0], [7, 7, 0]]),
    ]);
    let named = game.run_for(50);
    assert_eq!(
        (named.verdict, named.universe.generation()),
        (Some(Verdict::Spaceship { since: 0, period: 4, shift: [1, 1, 0] }), 4)
    );
    assert_eq!(game.after([paint(&[[20, 3, 0]])]).verdict, None);
    assert_eq!(game.run_for(50).verdict.map(Verdict::since), Some(5));
    assert_eq!(game.after([Action::Reset]).population, 5, "reset returns to the drawing");
}

#[test]
fn touching_a_dead_edge_is_noted_once_with_the_offer_of_a_larger_world() {
    let mut game = game("Glider size=20x20");
    let touched = game.run_for(28);
    assert!(said(&touched).contains("touched a dead edge") && touched.verdict.is_none());
    game.apply(Action::Dismiss);
    let settled = game.run_for(40);
    assert!(
        settled.notice.is_none() && settled.verdict_text().unwrap().ends_with("inside this box")
    );
    let larger = game.after([touched.notice.unwrap().offers.remove(0).1]).universe;
    assert_eq!(
        (larger.size().width(), larger.generation(), larger.grid().bounds().unwrap().min),
        (60, 0, [28, 28, 0])
    );
}

#[test]
fn one_drag_is_one_step_of_undo_and_undo_brings_the_old_future_back() {
    let mut game = game("RPentomino size=40x40");
    let future = game.run_for(30).universe;
    let past = game.after([Action::Seek(10)]).universe;
    let changed = game.after([
        Action::Hold,
        paint(&[[1, 1, 0]]),
        paint(&[[2, 1, 0]]),
        rule("B36/S23"),
        Action::Release,
    ]);
    assert_eq!((changed.timeline.head(), changed.unsaved), (10, true));
    assert_eq!(game.after([Action::Undo]).universe, past);
    assert_eq!(game.after([Action::Redo]).universe, changed.universe);
    assert_eq!(game.after([Action::Undo, Action::Seek(99)]).universe, future);
}

#[test]
fn scrubbing_and_the_stack_are_exact_across_edits_within_a_small_budget() {
    let mut game = game("size=64x40 seed=3 add=Glider@33");
    game.play.history.budget = 12 * game.snapshot().universe.grid().bytes();
    let mut seen: BTreeMap<u64, Universe> = [(0, game.snapshot().universe)].into();
    for step in 1..=400 {
        let edit = match step {
            50 => paint(&[[1, 1, 0], [2, 1, 0], [3, 1, 0]]),
            120 => rule("B36/S23"),
            121 => Action::SetEdges(Edges::Wrap),
            _ => Action::Dismiss,
        };
        seen.insert(step, game.after([Action::Step, edit]).universe);
        assert!(game.play.history.bytes(&game.play.worlds) <= game.play.history.budget);
    }
    for generation in (0..400).map(|index| index * 137 % 401) {
        assert_eq!(game.after([Action::Seek(generation)]).universe, seen[&generation]);
    }
    let stack =
        game.after([Action::Seek(130), Action::ShowStack(true), Action::Step]).stack.unwrap();
    assert!(stack.iter().eq(seen.values().take(132).map(Universe::grid)));
}

#[test]
fn when_edits_outgrow_the_budget_the_timeline_shortens_and_says_so() {
    let mut game = game("size=64x40 seed=3");
    game.play.history.budget = 4 * game.snapshot().universe.grid().bytes();
    let actions = (0..9).flat_map(|x| [Action::Step, paint(&[[x, 0, 0], [x, 1, 0], [x, 2, 0]])]);
    let notices: Vec<String> = actions.map(|action| said(&game.after([action])).into()).collect();
    assert_eq!(
        notices.iter().filter(|text| text.contains("earliest generations")).count(),
        1,
        "{notices:?}"
    );
    assert!(
        game.after([Action::Seek(0)]).universe.generation() >= 4
            && game.play.history.bytes(&game.play.worlds) <= game.play.history.budget
    );
}

#[test]
fn a_file_with_two_readings_is_settled_by_an_offer() {
    let mut game = game("Block");
    let refused =
        game.after([Action::Open(Input::Pasted("1,1\n2.4,1".into()), ReadOptions::default())]);
    assert_eq!(refused.population, 4);
    assert_eq!(game.after([refused.notice.unwrap().offers.remove(0).1]).population, 2);
}

#[test]
fn a_world_past_the_front_ends_limit_is_refused_and_the_old_one_stays() {
    let mut game = game("size=8");
    game.limit(Box::new(
        |size, _| if size.cells() > 1000 { anyhow::bail!("too large") } else { Ok(()) },
    ))
    .unwrap();
    for action in [resize("11"), Action::SwitchMode, Action::UsePreset(&Preset::all()[1])] {
        let refused = game.after([action]);
        assert_eq!((said(&refused), refused.universe.size().cells()), ("too large", 512));
    }
}

#[test]
fn ages_count_generations_in_a_row_and_are_the_same_after_a_rewind_and_in_a_replay() {
    let mut game = game("size=70x20 seed=2");
    // A block in a cleared corner grows old.
    let corner = (0..24).flat_map(|x| (0..20).map(move |y| [x, y, 0])).collect();
    game.apply(Action::Paint { cells: corner, alive: false });
    game.apply(super::paint(&[[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]]));
    let mut seen = vec![game.after([Action::CountAges(true)])];
    seen.extend((0..90).map(|_| game.after([Action::Step])));
    let ages = seen[90].ages.clone().unwrap();
    let mut oldest = 0;
    for [x, y] in (0..70).flat_map(|x| (0..20).map(move |y| [x, y])) {
        let lived = seen.iter().rev().take_while(|then| then.universe.grid().get([x, y, 0]) == 1);
        let bit = |plane: usize| ages[plane * 40 + (y * 2 + x / 64) as usize] >> (x % 64) & 1;
        let age: u64 = (0..6).map(|plane| bit(plane) << plane).sum();
        assert_eq!(age, lived.count().min(63) as u64);
        oldest = oldest.max(age);
    }
    assert_eq!(oldest, 63);
    let wanted = crate::game::world::trail::Wanted { stack: false, ages: true };
    let mut replay = crate::game::runtime::replay::Replay::new(game.snapshot(), wanted).unwrap();
    for generation in [80, 5, 64, 90] {
        assert!(game.after([Action::Seek(generation)]).ages == seen[generation as usize].ages);
        assert!(
            replay.at(generation, &Default::default()).unwrap().ages
                == seen[generation as usize].ages
        );
    }
}

#[test]
fn replacing_with_an_unedited_table_keeps_the_dying_cells() {
    let mut game = game("preset=pyroclastic size=20 seed=1");
    let before = game.run_for(4).universe;
    let table: String =
        before.grid().live_cells().map(|[x, y, z]| format!("{x},{y},{z}\n")).collect();
    let input = Input::Pasted(table.into());
    let import = Action::Import {
        input,
        options: None,
        merge: crate::game::Merge::Replace,
        generation: None,
    };
    assert!(before.grid().dying() > 0);
    assert_eq!(game.after([import]).universe, before);
}
