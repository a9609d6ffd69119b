//! The forecast, surprises and kept finds.

use std::fs;

use voxlife::{life::Preset, search::Fate};

use super::*;
use crate::game::{
    base::requests::Pick,
    discover::{
        dials::{CountScale, Handling, SPAWN_MARKS, place_of_spawn, spawn_at, spawn_at_mark},
        forecast::Basis,
    },
};

fn fate(snapshot: &Snapshot) -> Fate {
    Fate::of(snapshot.world.now.clone())
}

#[test]
fn each_mark_is_what_a_click_there_gives_running_or_paused() {
    let cases = [
        ("preset=kaleidoscope size=24 seed=3", Handling::Ranges, true, Basis::Start),
        ("preset=builder size=24 seed=3", Handling::SingleCounts, false, Basis::Cells),
        ("size=60x40 seed=3", Handling::Ranges, true, Basis::Start),
        ("preset=bloom size=32 seed=3", Handling::Ranges, true, Basis::Start),
        ("GosperGliderGun", Handling::SingleCounts, true, Basis::Cells),
    ];
    for (recipe, handling, running, basis) in cases {
        let mut game = game(recipe);
        game.run_for(30);
        let before = game.after(all![
            WorldAction::SetRunning(running),
            DiscoverAction::Forecast(Some(handling))
        ]);
        game.apply(DiscoverAction::Forecast(None));
        let forecast = before.discover.forecast.unwrap();
        assert_eq!(forecast.basis, basis);
        let now = before.world.now.rule();
        let scale = CountScale { most: before.world.now.most_neighbours() };
        for (mark, &foreseen) in forecast.birth.iter().enumerate() {
            let birth = handling.click(now.birth(), scale.count_at_mark(mark));
            let clicked =
                voxlife::life::Rule::new(now.survival(), birth, now.states(), now.neighbourhood());
            if birth != now.birth() {
                let after = game.after([WorldAction::SetRule(clicked.unwrap())]);
                assert_eq!(fate(&after), foreseen, "{recipe}, birth {birth}");
                game.after([WorldAction::Undo, WorldAction::SetRunning(running)]);
            }
        }
        assert!(forecast.birth.iter().any(|fate| *fate != forecast.birth[0]));
    }
}

#[test]
fn an_endless_world_has_a_forecast_in_which_its_ships_fly_on() {
    for (pattern, present) in
        [("Glider", Fate::Living), ("Glider4555", Fate::Living), ("Block", Fate::Frozen)]
    {
        let seen = game(pattern).after([DiscoverAction::Forecast(Some(Handling::Ranges))]);
        assert!(seen.world.now.is_endless());
        let forecast = seen.discover.forecast.unwrap();
        assert_eq!((forecast.present, forecast.birth[0]), (present, Fate::Full), "{pattern}");
    }
}

#[test]
fn the_forecast_sleeps_while_nothing_changes_and_names_its_stand_in() {
    let mut game = game("size=100 seed=1");
    let first =
        game.after([DiscoverAction::Forecast(Some(Handling::Ranges))]).discover.forecast.unwrap();
    assert_eq!(
        (first.basis, first.spawn.len()),
        (Basis::Smaller("64".parse().unwrap()), SPAWN_MARKS)
    );
    game.run_for(3);
    let later = game.after_seconds(60);
    assert!(std::sync::Arc::ptr_eq(&first, &later.discover.forecast.unwrap()));
    assert_eq!(game.patience(game.play.clock.now()), None);
}

#[test]
fn half_of_the_spawn_slider_lies_from_8_to_32_percent() {
    assert!(place_of_spawn(32.0) - place_of_spawn(8.0) > 0.5);
    assert!(
        (0..=100).all(|percent| spawn_at(place_of_spawn(percent.into())) == f64::from(percent))
    );
    assert!((0..SPAWN_MARKS).map(spawn_at_mark).is_sorted_by(|a, b| a < b));
}

#[test]
fn a_dead_or_flooded_world_is_brought_to_life_and_told_what_changed() {
    for (recipe, change) in [
        ("size=60x40 spawn=100", "Spawn from 100%"),
        ("size=60x40 rule=B3/S238 spawn=0", "Spawn"),
        ("size=60x40 rule=B23/S23", "Birth from 2-3"),
    ] {
        let mut game = game(&format!("{recipe} seed=1"));
        assert_ne!(fate(&game.snapshot()), Fate::Living);
        let revived = game.after([DiscoverAction::Revive]);
        assert_eq!(fate(&revived), Fate::Living);
        assert!(said(&revived).contains(change), "{}", said(&revived));
    }
}

#[test]
fn a_surprise_is_a_new_living_rule_and_undo_goes_back() {
    let mut game = game("size=60x40");
    let before = game.snapshot().world.now;
    let surprise = game.after([DiscoverAction::Surprise { related: false }]).world.now;
    assert!(surprise.rule() != before.rule() && surprise.size() == before.size());
    assert_eq!(Fate::after(surprise, 1000), Fate::Living);
    assert_eq!(game.after([WorldAction::Undo]).world.now, before);
}

#[test]
fn the_bare_launch_lives_in_three_colours_every_time() {
    let seeded = |first| Recipe { seeds: Some(Seeds::starting_at(first)), ..Recipe::default() };
    let launches = (0..6).map(|first| (seeded(first).or_launch().setup(), 3000));
    // Each of these seeds thrives, but has lost a colour by generation 600.
    let classic = Recipe::of("preset=kaleidoscope seed=1").setup();
    let fading =
        [1215, 1224, 1309, 1413, 1530, 1546].map(|seed| (classic.with_lucky_seed(seed), 600));
    for (setup, generation) in fading.into_iter().chain(launches) {
        let mut world = setup.universe().unwrap();
        world.advance(generation);
        let health = world.health();
        assert!(health.lonely > 0 && health.surviving > 0 && health.crowded > 0, "{setup:?}");
        assert_eq!((world.rule().states(), Fate::after(world, 0)), (2, Fate::Living), "{setup:?}");
    }
    assert_eq!(Recipe::of("seed=1").or_launch().setup().rule, Preset::all()[0].rule());
}

#[test]
fn kept_finds_last_and_a_form_pauses_at_its_best() {
    let home = tempfile::tempdir().unwrap();
    let fixture = fixture("finds-1.json");
    fs::copy(fixture, home.path().join("finds.json")).unwrap();
    let setup = Preset::named("totem").unwrap().setup(9);
    let pick = Pick { name: "mine".into(), setup, best: 7, is_form: true };
    let launch = || {
        let mut game = game("Block");
        game.remember_in(home.path());
        game
    };
    launch().after([DiscoverAction::KeepFind(pick.clone())]);
    let mut next = launch();
    let kept = next.snapshot().discover.kept_finds;
    assert_eq!((kept.len(), &kept[0], kept[1].name.as_str()), (2, &pick, "first"));
    assert_eq!(kept[1].setup.soup.to_string(), "spawn=66 seed=5 region=14 symmetry=full");
    next.after([DiscoverAction::Play(pick.clone())]);
    assert_eq!(next.run_for(50).world.now.generation(), 7);
    assert_eq!(next.run_for(5).world.now.generation(), 12);
    assert_eq!(next.after([DiscoverAction::ForgetFind(pick)]).discover.kept_finds.len(), 1);
}
