use std::{collections::BTreeMap, fs};

use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use voxlife::{
    formats::{At, Builtin, ReadOptions},
    life::{Edges, Soup, Universe, Verdict},
};

use super::*;
use crate::cli::WorldArgs;

fn game(flags: &str) -> Game {
    Game::new(WorldArgs::of(flags).start().unwrap())
}

fn rule(text: &str) -> Action {
    Action::SetRule(text.parse().unwrap())
}

fn resize(text: &str) -> Action {
    Action::Resize(text.parse().unwrap())
}

fn paint(cells: &[[u32; 3]]) -> Action {
    Action::Paint { cells: cells.into(), alive: true }
}

impl Game {
    fn after(&mut self, actions: impl IntoIterator<Item = Action>) -> Snapshot {
        actions.into_iter().for_each(|action| self.apply(action));
        self.snapshot()
    }

    fn run_for(&mut self, steps: u64) -> Snapshot {
        self.after([Action::SetRunning(true), Action::Advance { steps, within: Duration::MAX }])
    }
}

fn said(snapshot: &Snapshot) -> &str {
    snapshot.notice.as_ref().map_or("", |notice| &notice.text)
}

#[test]
fn a_rule_change_keeps_the_cells_unless_a_random_world_has_died() {
    let mut game = game("--size 12 --spawn 20 --seed 1");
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
    let mut game = game("--size 12 --rule 5766");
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
    assert!(matches!(
        game.after([Action::Place(At::Corner(3, 4, None))]).source,
        Source::Loaded { corner: [3, 4, 0], .. }
    ));
    assert!(game.after([Action::RandomStart]).source.soup().is_some());
}

#[test]
fn a_drawn_glider_is_named_and_an_edit_starts_the_watch_anew() {
    let mut game = game("--size 30x30");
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
    let mut game = game("Glider --size 20x20");
    let touched = game.run_for(28);
    assert!(said(&touched).contains("touched a dead edge") && touched.verdict.is_none());
    game.apply(Action::Say(None));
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
    let mut game = game("RPentomino --size 40x40");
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
    let mut game = game("--size 64x40 --seed 3 --add Glider@33");
    game.history.budget = 12 * game.snapshot().universe.grid().bytes();
    let mut seen: BTreeMap<u64, Universe> = [(0, game.snapshot().universe)].into();
    for step in 1..=400 {
        let edit = match step {
            50 => paint(&[[1, 1, 0], [2, 1, 0], [3, 1, 0]]),
            120 => rule("B36/S23"),
            121 => Action::SetEdges(Edges::Wrap),
            _ => Action::Say(None),
        };
        seen.insert(step, game.after([Action::Step, edit]).universe);
        assert!(game.history.bytes(&game.state) <= game.history.budget);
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
    let mut game = game("--size 64x40 --seed 3");
    game.history.budget = 4 * game.snapshot().universe.grid().bytes();
    let actions = (0..9).flat_map(|x| [Action::Step, paint(&[[x, 0, 0], [x, 1, 0], [x, 2, 0]])]);
    let notices: Vec<String> = actions.map(|action| said(&game.after([action])).into()).collect();
    assert_eq!(
        notices.iter().filter(|text| text.contains("earliest generations")).count(),
        1,
        "{notices:?}"
    );
    assert!(
        game.after([Action::Seek(0)]).universe.generation() >= 4
            && game.history.bytes(&game.state) <= game.history.budget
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
fn saving_keeps_each_earlier_save_under_a_number() {
    let (mut game, folder) = (game("Glider"), tempfile::tempdir().unwrap());
    game.folder = folder.path().into();
    game.after([Action::Save, Action::Step, Action::Save, Action::Step, Action::Save]);
    for (name, generation) in [("-1", 0), ("-2", 1), ("", 2)] {
        let text =
            fs::read_to_string(folder.path().join(format!("LifeGrid-Final{name}.txt"))).unwrap();
        assert!(text.contains(&format!("#generation {generation}\n")));
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
fn braces_in_the_folders_name_do_not_send_a_save_elsewhere() {
    let (mut game, parent) = (game("Glider"), tempfile::tempdir().unwrap());
    game.folder = parent.path().join("run{}");
    fs::create_dir(&game.folder).unwrap();
    game.apply(Action::Save);
    assert!(game.folder.join("LifeGrid-Final.txt").is_file());
    assert_eq!(fs::read_dir(&parent).unwrap().count(), 1);
}

#[test]
fn a_world_past_the_front_ends_limit_is_refused_and_the_old_one_stays() {
    let mut game = game("--size 8");
    game.limit(Box::new(
        |size, _| if size.cells() > 1000 { anyhow::bail!("too large") } else { Ok(()) },
    ))
    .unwrap();
    for action in [resize("11"), Action::SwitchMode, Action::UsePreset(&Preset::all()[1])] {
        let refused = game.after([action]);
        assert_eq!((said(&refused), refused.universe.size().cells()), ("too large", 512));
    }
}

fn any_action() -> impl Strategy<Value = Action> {
    let pasted = |text: &str| Input::Pasted(text.into());
    let inputs = [
        pasted("bo$2bo$3o!"),
        pasted("1,1,1\n2,1,1"),
        pasted("O?"),
        pasted("#CXRLE Gen=5\nx=2,y=1,rule=/2/4\nAC!"),
        Input::gosper_gun(),
    ];
    let (inputs, options) = (select(inputs.to_vec()), ReadOptions::default);
    let stamp = Builtin::named("Glider").unwrap().pattern().cells().clone();
    let plain = [
        Action::SetRunning(true),
        Action::TogglePause,
        Action::SetInterval(Duration::ZERO),
        Action::Faster,
        Action::Slower,
        Action::PauseAtVerdict(true),
        Action::Step,
        Action::Back,
        Action::Reset,
        Action::RandomStart,
        Action::SwitchMode,
        Action::Clear,
        Action::Hold,
        Action::Release,
        Action::Undo,
        Action::Redo,
        Action::Save,
        Action::MarkSaved,
        Action::ShowStack(true),
        Action::ShowStack(false),
        Action::ShowBirths(true),
        Action::Say(None),
        Action::SetEdges(Edges::Wrap),
        Action::SetEdges(Edges::Dead),
        Action::Enlarge,
    ];
    prop_oneof![
        20 => select(plain.to_vec()),
        4 => (0..30_u64).prop_map(|steps| Action::Advance { steps, within: Duration::MAX }),
        2 => (0..40_u64).prop_map(Action::Seek),
        1 => (0.0..100.0, 0..9_u64).prop_map(|(percent, seed)| Action::SetSoup(Soup::new(percent, seed))),
        1 => (0..5_usize).prop_map(|index| Action::UsePreset(&Preset::all()[index])),
        2 => (1..70_u32, 1..20_u32, 1..4_u32).prop_map(|(w, h, d)| resize(&format!("{w}x{h}x{d}"))),
        2 => "Life|5766|B0/S|4/4/5/M|1-3/1/40/N".prop_map(|text| rule(&text)),
        3 => ([0..20_u32, 0..20, 0..2], any::<bool>()).prop_map(|(cell, alive)| Action::Paint { cells: vec![cell], alive }),
        1 => [-2..20_i64, -2..20, 0..2].prop_map(move |offset| Action::Stamp { cells: stamp.clone(), offset }),
        1 => (-2..30_i64).prop_map(|x| Action::Place(At::Corner(x, 1, None))),
        2 => inputs.clone().prop_map(move |input| Action::Open(input, options())),
        2 => (inputs, select(vec![Merge::Add, Merge::Replace]), proptest::option::of(0..30_u64))
            .prop_map(move |(input, merge, generation)| Action::Import { input, options: options(), merge, generation }),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn after_any_actions_a_save_opens_equal_and_undoing_all_returns_to_the_start(
        flags in "--size 12 --seed 1|Glider|--size 30x20 --seed 2 --add Toad@6",
        actions in proptest::collection::vec(any_action(), 100..200),
    ) {
        let (mut game, folder) = (game(&flags), tempfile::tempdir().unwrap());
        game.folder = folder.path().into();
        game.limit(Box::new(|size, _| if size.cells() > 200_000 { anyhow::bail!("too large") } else { Ok(()) })).unwrap();
        let start = game.snapshot().universe;
        for action in actions {
            let now = game.after([action]);
            prop_assert_eq!(now.timeline.replay(now.universe.generation()).next(), Some(now.universe));
        }
        let end = game.after([Action::Save]).universe;
        let saved = Input::File(folder.path().join("LifeGrid-Final.txt")).read(&ReadOptions::default());
        prop_assert_eq!(&saved.unwrap().universe(None, None, |_| Rule::LIFE).unwrap(), &end);
        let undone = std::iter::from_fn(|| game.history.can_undo().then(|| game.apply(Action::Undo))).count();
        prop_assert_eq!(game.snapshot().universe, start);
        prop_assert_eq!(game.after(vec![Action::Redo; undone]).universe, end);
    }
}
