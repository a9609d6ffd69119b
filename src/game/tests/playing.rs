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
    let before = game.run_for(2).world.now;
    assert_eq!(game.after([rule("26/26/2/M")]).world.now.grid(), before.grid());
    assert!(game.run_for(3).world.advice.unwrap().contains("died at once"));
    let reseeded = game.after([rule("1-26/1-26/2/M")]);
    assert_eq!(
        (reseeded.world.now.generation(), reseeded.world.now.grid()),
        (0, &Soup::new(20.0, 1).grid(before.size()))
    );
    assert!(game.run_for(3).world.advice.unwrap().contains("flooded"));
    assert_eq!(
        game.after(all![EditAction::Clear, rule("4555")]).world.population,
        0,
        "a world cleared for drawing stays clear"
    );
}

#[test]
fn depth_1_brings_life_and_each_mode_keeps_its_world() {
    let mut game = game("size=12 rule=5766");
    assert_eq!(game.after([resize("12x12")]).world.now.rule(), Rule::LIFE);
    assert_eq!(game.after([resize("12x12x5")]).world.now.rule().to_string(), "B6/S567");
    let deep = game.run_for(1).world.now;
    let flat = game.after([WorldAction::SwitchMode, WorldAction::Step]).world.now;
    assert_eq!([(); 2].map(|()| game.after([WorldAction::SwitchMode]).world.now), [deep, flat]);
}

#[test]
fn a_loaded_pattern_gives_way_only_to_an_explicit_random_start() {
    let mut game = game("GosperGliderGun");
    let start = game.snapshot().world.now;
    game.run_for(30);
    assert_eq!(
        game.after(all![WorldAction::SetSoup(Soup::new(50.0, 1)), resize("60x40")])
            .world
            .population,
        41
    );
    let refused = game.after([resize("20x40")]);
    assert!(said(&refused).contains("does not fit") && refused.world.now.size().width() == 60);
    let reset = game.after([WorldAction::Reset]).world.now;
    assert!(reset.grid().live_cells().eq(start.grid().live_cells()));
    let placed = game.after([WorldAction::Place(At::Corner(3, 4, None))]);
    assert_eq!(placed.world.source.loaded().unwrap().corner, [3, 4, 0]);
    assert_eq!(placed.world.now.grid().bounds().unwrap().min, [3, 4, 0]);
    assert!(game.after([WorldAction::RandomStart]).world.source.soup().is_some());
}

#[test]
fn a_drawn_glider_is_named_and_an_edit_starts_the_watch_anew() {
    let mut game = game("size=30x30");
    game.after(all![
        EditAction::Clear,
        WorldAction::PauseAtVerdict(true),
        paint(&[[6, 5, 0], [7, 6, 0], [5, 7, 0], [6, 7, 0], [7, 7, 0]]),
    ]);
    let named = game.run_for(50);
    assert_eq!(
        (named.world.verdict, named.world.now.generation()),
        (Some(Verdict::Spaceship { since: 0, period: 4, shift: [1, 1, 0] }), 4)
    );
    assert_eq!(game.after([paint(&[[20, 3, 0]])]).world.verdict, None);
    assert_eq!(game.run_for(50).world.verdict.map(Verdict::since), Some(5));
    assert_eq!(
        game.after([WorldAction::Reset]).world.population,
        5,
        "reset returns to the drawing"
    );
}

#[test]
fn touching_a_dead_edge_is_noted_once_with_the_offer_of_a_larger_world() {
    let mut game = game("Glider size=20x20");
    let touched = game.run_for(28);
    assert!(said(&touched).contains("touched a dead edge") && touched.world.verdict.is_none());
    game.apply(Action::Dismiss);
    let settled = game.run_for(40);
    assert!(
        settled.notice.is_none()
            && settled.world.verdict_text().unwrap().ends_with("inside this box")
    );
    let larger = game.after([touched.notice.unwrap().offers.remove(0).1]).world.now;
    assert_eq!(
        (larger.size().width(), larger.generation(), larger.grid().bounds().unwrap().min),
        (60, 0, [28, 28, 0])
    );
}

#[test]
fn one_drag_is_one_step_of_undo_and_undo_brings_the_old_future_back() {
    let mut game = game("RPentomino size=40x40");
    let future = game.run_for(30).world.now;
    let past = game.after([WorldAction::Seek(10)]).world.now;
    let changed = game.after(all![
        WorldAction::Hold,
        paint(&[[1, 1, 0]]),
        paint(&[[2, 1, 0]]),
        rule("B36/S23"),
        WorldAction::Release,
    ]);
    assert_eq!((changed.world.timeline.head(), changed.unsaved), (10, true));
    assert_eq!(game.after([WorldAction::Undo]).world.now, past);
    assert_eq!(game.after([WorldAction::Redo]).world.now, changed.world.now);
    assert_eq!(game.after([WorldAction::Undo, WorldAction::Seek(99)]).world.now, future);
}

#[test]
fn scrubbing_and_the_stack_are_exact_across_edits_within_a_small_budget() {
    let mut game = game("size=64x40 seed=3 add=Glider@33");
    let budget = 12 * game.snapshot().world.now.grid().bytes();
    game.play.set_history_budget(budget);
    let mut seen: BTreeMap<u64, Universe> = [(0, game.snapshot().world.now)].into();
    for step in 1..=400 {
        let edit = match step {
            50 => paint(&[[1, 1, 0], [2, 1, 0], [3, 1, 0]]),
            120 => rule("B36/S23").into(),
            121 => WorldAction::SetEdges(Edges::Wrap).into(),
            _ => Action::Dismiss,
        };
        seen.insert(step, game.after(all![WorldAction::Step, edit]).world.now);
        assert!(game.play.history().bytes(game.play.worlds()) <= game.play.history().budget);
    }
    for generation in (0..400).map(|index| index * 137 % 401) {
        assert_eq!(game.after([WorldAction::Seek(generation)]).world.now, seen[&generation]);
    }
    let stack = game
        .after([WorldAction::Seek(130), WorldAction::ShowStack(true), WorldAction::Step])
        .world
        .stack
        .unwrap();
    assert!(stack.iter().eq(seen.values().take(132).map(Universe::grid)));
}

#[test]
fn when_edits_outgrow_the_budget_the_timeline_shortens_and_says_so() {
    let mut game = game("size=64x40 seed=3");
    let budget = 4 * game.snapshot().world.now.grid().bytes();
    game.play.set_history_budget(budget);
    let actions =
        (0..9).flat_map(|x| all![WorldAction::Step, paint(&[[x, 0, 0], [x, 1, 0], [x, 2, 0]])]);
    let notices: Vec<String> = actions.map(|action| said(&game.after([action])).into()).collect();
    assert_eq!(
        notices.iter().filter(|text| text.contains("earliest generations")).count(),
        1,
        "{notices:?}"
    );
    assert!(
        game.after([WorldAction::Seek(0)]).world.now.generation() >= 4
            && game.play.history().bytes(game.play.worlds()) <= game.play.history().budget
    );
}

#[test]
fn a_file_with_two_readings_is_settled_by_an_offer() {
    let mut game = game("Block");
    let refused =
        game.after([FileAction::Open(Input::Pasted("1,1\n2.4,1".into()), ReadOptions::default())]);
    assert_eq!(refused.world.population, 4);
    assert_eq!(game.after([refused.notice.unwrap().offers.remove(0).1]).world.population, 2);
}

#[test]
fn a_world_past_the_front_ends_limit_is_refused_and_the_old_one_stays() {
    let mut game = game("size=8");
    game.limit(Box::new(
        |size, _| if size.cells() > 1000 { anyhow::bail!("too large") } else { Ok(()) },
    ))
    .unwrap();
    for action in [resize("11"), WorldAction::SwitchMode, WorldAction::UsePreset(&Preset::all()[1])]
    {
        let refused = game.after([action]);
        assert_eq!((said(&refused), refused.world.now.size().cells()), ("too large", 512));
    }
}

#[test]
fn ages_count_generations_in_a_row_and_are_the_same_after_a_rewind_and_in_a_replay() {
    let mut game = game("size=70x20 seed=2");
    // A block in a cleared corner grows old.
    let corner = (0..24).flat_map(|x| (0..20).map(move |y| [x, y, 0])).collect();
    game.apply(EditAction::Paint { cells: corner, alive: false });
    game.apply(super::paint(&[[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]]));
    let mut seen = vec![game.after([WorldAction::CountAges(true)])];
    seen.extend((0..90).map(|_| game.after([WorldAction::Step])));
    let ages = seen[90].world.ages.clone().unwrap();
    let mut oldest = 0;
    for [x, y] in (0..70).flat_map(|x| (0..20).map(move |y| [x, y])) {
        let lived = seen.iter().rev().take_while(|then| then.world.now.grid().get([x, y, 0]) == 1);
        let bit = |plane: usize| ages[plane * 40 + (y * 2 + x / 64) as usize] >> (x % 64) & 1;
        let age: u64 = (0..6).map(|plane| bit(plane) << plane).sum();
        assert_eq!(age, lived.count().min(63) as u64);
        oldest = oldest.max(age);
    }
    assert_eq!(oldest, 63);
    let wanted = crate::game::world::trail::Wanted { stack: false, ages: true };
    let mut replay =
        crate::game::runtime::replay::Replay::new(game.snapshot(), wanted, 16.0 / 9.0).unwrap();
    for generation in [80, 5, 64, 90] {
        assert!(
            game.after([WorldAction::Seek(generation)]).world.ages
                == seen[generation as usize].world.ages
        );
        assert!(
            replay.at(generation, &Default::default()).unwrap().world.ages
                == seen[generation as usize].world.ages
        );
    }
}

#[test]
fn replacing_with_an_unedited_table_keeps_the_dying_cells() {
    let mut game = game("preset=pyroclastic size=20 seed=1");
    let before = game.run_for(4).world.now;
    let table: String =
        before.grid().live_cells().map(|[x, y, z]| format!("{x},{y},{z}\n")).collect();
    let input = Input::Pasted(table.into());
    let import = FileAction::Bring(input, crate::game::Merge::Replace);
    assert!(before.grid().dying() > 0);
    assert_eq!(game.after([import]).world.now, before);
}

#[test]
fn top_speed_leaps_through_a_large_world_and_still_dates_its_verdict() {
    let mut game = game("size=2048x2048 spawn=3 seed=1 rule=B3/S2");
    let mut watch = voxlife::life::Watch::default();
    let mut plain = game.snapshot().world.now.generations();
    let verdict = plain.by_ref().take(300).find_map(|now| watch.observe(&now));
    game.apply(WorldAction::Advance { steps: u64::MAX, within: Duration::ZERO });
    assert_eq!(game.snapshot().world.steps, 8);
    let end = game.run_for(292).world;
    assert!(verdict.is_some() && end.verdict == verdict, "{verdict:?}, {:?}", end.verdict);
    assert_eq!(plain.find(|now| now.generation() == 300), Some(end.now));
}
