//! Any actions in any order, with jobs ending at any moment.

use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use voxlife::{
    cad::Export,
    formats::{At, Builtin, ReadOptions},
    life::{Edges, Palette, Preset, Rule, Soup, Symmetry},
    search::Object,
};

use super::{desk::Desk, *};
use crate::game::{
    Merge,
    base::{
        jobs::Progress,
        requests::{ExportOrder, Import, Pick},
    },
    discover::dials::Handling,
    edit::selection::{Selecting, SelectionEdit},
    objects::inventory::Interest,
};

/// Those that start background work, which is slow to wait for, and so are drawn less often.
fn searching() -> Vec<Action> {
    let glider = Object::of_code("xq4_153", Rule::LIFE).unwrap();
    let order = ExportOrder { export: Export::new("unwritten.stl"), from: 0, component: None };
    all![
        ObjectAction::Spot(Interest::Spaceships),
        ObjectAction::Spot(Interest::None),
        ObjectAction::Hunt(Palette::Classic),
        ObjectAction::StopHunting,
        ObjectAction::OpenObject(glider.clone(), None),
        ObjectAction::OpenObject(glider.clone(), Some("xp0_7z3".into())),
        ObjectAction::KeepObject { object: glider, soup: None, keep: true },
        ObjectAction::ListKeptObjects(Palette::Classic),
        FileAction::Measure(Box::new(order)),
    ]
    .into()
}

/// Searches that are still under way when the next action comes.
fn abandoned() -> Vec<Action> {
    all![
        DiscoverAction::Forecast(Some(Handling::default())),
        ObjectAction::Spot(Interest::All(Palette::Classic)),
        DiscoverAction::Surprise { related: true },
        DiscoverAction::Revive,
        DiscoverAction::Explore(None, Palette::Classic),
        DiscoverAction::DrawPictures(Palette::Classic),
    ]
    .into()
}

fn selecting() -> impl Strategy<Value = EditAction> {
    let cell = || [0..20_i128, 0..20, 0..3];
    let edits = vec![
        SelectionEdit::Turn(Symmetry::quarter_turn(2)),
        SelectionEdit::Turn(Symmetry::quarter_turn(0)),
        SelectionEdit::Move([3, -2, 1]),
        SelectionEdit::Delete,
        SelectionEdit::KeepOnly,
        SelectionEdit::Crop,
        SelectionEdit::Cut,
        SelectionEdit::Paste(Input::Pasted("xq4_153".into()), None),
    ];
    prop_oneof![
        1 => Just(EditAction::Select(Selecting::All)),
        1 => cell().prop_map(|cell| EditAction::Select(Selecting::At(cell))),
        1 => (cell(), cell()).prop_map(|(min, max)| EditAction::Select(Selecting::Box([min, max]))),
        4 => select(edits).prop_map(EditAction::EditSelection),
    ]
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
    let inputs = select(inputs.to_vec());
    let options = ReadOptions::default;
    let stamp = Builtin::named("Glider").unwrap().pattern().cells().clone();
    let plain = all![
        WorldAction::SetRunning(true),
        WorldAction::TogglePause,
        WorldAction::SetInterval(Duration::ZERO),
        WorldAction::Faster,
        WorldAction::Slower,
        WorldAction::PauseAtVerdict(true),
        WorldAction::Step,
        WorldAction::Back,
        WorldAction::Reset,
        WorldAction::RandomStart,
        WorldAction::SetShape(Some(voxlife::life::Envelope::Ball)),
        EditAction::PaintSite {
            part: voxlife::life::Part::Walls,
            cells: vec![[3, 3, 0]],
            on: true
        },
        WorldAction::SwitchMode,
        EditAction::Clear,
        WorldAction::Hold,
        WorldAction::Release,
        WorldAction::Undo,
        WorldAction::Redo,
        FileAction::Save,
        StoreAction::SaveDrawings,
        WorldAction::ToggleStack,
        WorldAction::CountAges(true),
        WorldAction::StopSeeking,
        WorldAction::SetFlat(true),
        WorldAction::Place(At::Centre),
        WorldAction::ShowStack(true),
        WorldAction::ShowStack(false),
        WorldAction::ShowBirths(true),
        Action::Dismiss,
        Action::DismissNotice(Default::default()),
        WorldAction::SetEdges(Edges::Wrap),
        WorldAction::SetEdges(Edges::Dead),
        WorldAction::Enlarge,
        WorldAction::UndoChange,
        EditAction::Blast { cell: [4, 4, 0], is_mirrored: true },
        DiscoverAction::Play(Pick {
            name: String::new(),
            setup: Recipe::of("size=9 seed=1").setup(),
            best: 3,
            is_form: true,
        }),
    ];
    prop_oneof![
        20 => select(plain.to_vec()).prop_map_into(),
        4 => (0..30_u64).prop_map(|steps| WorldAction::Advance { steps, within: Duration::MAX }).prop_map_into(),
        2 => (0..40_u64).prop_map(WorldAction::Seek).prop_map_into(),
        1 => (0..60_u64).prop_map(WorldAction::GoTo).prop_map_into(),
        7 => selecting().prop_map_into(),
        1 => select(searching()).prop_map_into(),
        1 => (0.0..100.0, 0..9_u64).prop_map(|(percent, seed)| WorldAction::SetSoup(Soup::new(percent, seed))).prop_map_into(),
        1 => (0..5_usize).prop_map(|index| WorldAction::UsePreset(&Preset::all()[index])).prop_map_into(),
        2 => (1..70_u32, 1..20_u32, 1..4_u32).prop_map(|(w, h, d)| resize(&format!("{w}x{h}x{d}"))).prop_map_into(),
        2 => "Life|5766|B0/S|4/4/5/M|1-3/1/40/N|R2,C3,S4-30,B5-9,NC".prop_map(|text| rule(&text)).prop_map_into(),
        1 => (1..5_u32).prop_map(WorldAction::SetRange).prop_map_into(),
        3 => ([0..20_i128, 0..20, 0..2], any::<bool>()).prop_map(|(cell, alive)| EditAction::Paint { cells: vec![cell], alive }).prop_map_into(),
        1 => [-2..20_i128, -2..20, 0..2].prop_map(move |corner| EditAction::Stamp { cells: stamp.clone(), corner }).prop_map_into(),
        1 => (-2..30_i128).prop_map(|x| WorldAction::Place(At::Corner(x, 1, None))).prop_map_into(),
        2 => inputs.clone().prop_map(move |input| FileAction::Open(input, options())).prop_map_into(),
        2 => (inputs, select(vec![Merge::Add, Merge::Replace]), proptest::option::of(0..30_u64))
            .prop_map(move |(input, merge, generation)| FileAction::Import(Import { input, options: options(), merge, generation })).prop_map_into(),
    ]
}

/// What can happen beside actions.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "most events are actions")]
enum Event {
    Act(Action),
    /// Quits, launches again, and perhaps continues.
    Relaunch(Leaving, bool),
    Resume(usize),
    /// The store starts or stops failing.
    SwitchStore,
    Wait,
}

fn any_event() -> impl Strategy<Value = Event> {
    let leaving = select(vec![Leaving::Asking, Leaving::Anyway, Leaving::Forced]);
    let common = all![
        WorldAction::Undo,
        WorldAction::Undo,
        WorldAction::Redo,
        WorldAction::Step,
        WorldAction::Back,
        FileAction::Save,
        WorldAction::Reset,
    ];
    prop_oneof![
    10 => any_action().prop_map(Event::Act),
    6 => select(common.to_vec()).prop_map(Event::Act),
    4 => proptest::array::uniform4([0..12_u32, 0..12, 0..1]).prop_map(|cells| Event::Act(paint(&cells))),
    2 => (leaving, any::<bool>()).prop_map(|(leaving, continues)| Event::Relaunch(leaving, continues)),
    1 => (0..4_usize).prop_map(Event::Resume),
    1 => Just(Event::SwitchStore),
    1 => Just(Event::Wait),
    ]
}

proptest! {
#![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

#[test]
fn a_drawing_goes_only_when_it_is_deleted_or_a_file_gives_it_back(events in proptest::collection::vec(any_event(), 40..90)) {
let mut desk = Desk::new();
for event in events.into_iter().chain([Event::Relaunch(Leaving::Anyway, false)]) {
match event {
Event::Act(action) => desk.act(action),
Event::Relaunch(leaving, continues) => desk.relaunch(leaving, continues),
Event::Resume(index) => desk.resume(index),
Event::SwitchStore => desk.switch_store(),
Event::Wait => desk.wait(),
}
}
}
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn after_any_actions_a_save_opens_equal_and_undoing_all_returns_to_the_start(
        recipe in "size=12 seed=1|Glider|size=30x20 seed=2 add=Toad@6",
        actions in proptest::collection::vec((any_action(), any::<bool>(), 0..600_usize), 100..200),
    ) {
        let mut game = game(&recipe);
        let folder = game.saving_apart();
        game.remember_in(&folder.path().join("home"));
        game.limit(Box::new(|size, _| if size.cells() > 200_000 { anyhow::bail!("too large") } else { Ok(()) })).unwrap();
        let start = game.snapshot().world.now;
        for (action, jobs_end, search) in actions {
            game.apply(action);
            if let Some(search) = abandoned().get(search) {
                game.apply(search.clone());
                game.poll(game.play.clock.now());
                game.apply(DiscoverAction::Forecast(None));
                game.apply(ObjectAction::Spot(Interest::None));
                game.jobs.cancel(|job| !job.lane.writes() && job.lane != Lane::Read);
            }
            let now = if jobs_end { game.settle() } else { game.snapshot() };
            let replayed = now.world.timeline.replay_while(now.world.now.generation(), &Progress::default()).next();
            prop_assert_eq!(replayed, Some(now.world.now));
        }
        game.after([ObjectAction::StopHunting]);
        let end = game.after([FileAction::Save]).world.now;
        let saved = Input::File(folder.path().join("LifeGrid-Final.txt")).read(&ReadOptions::default());
        prop_assert_eq!(&saved.unwrap().universe(None, None, |_| Rule::LIFE).unwrap(), &end);
        let undone = std::iter::from_fn(|| game.play.history().can_undo().then(|| game.apply(WorldAction::Undo))).count();
        // What a random world does by itself is no step of undo.
        let first = game.snapshot().world;
        prop_assert!(first.is_random_only || first.now == start);
        let mut untouched = super::game(&recipe);
        prop_assert_eq!(untouched.after([WorldAction::GoTo(first.now.generation())]).world.now, first.now);
        prop_assert_eq!(&game.after(vec![WorldAction::Redo; undone]).world.now, &end);

        prop_assert!(game.after([Action::Quit(Leaving::Anyway)]).has_ended);
        drop(game);
        let mut next = super::game("Block");
        next.remember_in(&folder.path().join("home"));
        next.resume();
        prop_assert_eq!(next.snapshot().world.now, end, "{}", said(&next.snapshot()));
    }
}
