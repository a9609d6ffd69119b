//! Each built-in pattern does what its description says. The figures are the published ones.

use voxlife::{
    formats::Builtin,
    life::{Rule, Universe, Verdict},
};

use crate::{
    censuses::{repeats_as_claimed, roomy},
    support::live,
    verdicts::verdict,
};

fn at_home(name: &str) -> Universe {
    Builtin::named(name).unwrap().pattern().universe(None, None, |_| Rule::LIFE).unwrap()
}

fn hunted() -> impl Iterator<Item = &'static Builtin> {
    Builtin::all().iter().filter(|builtin| builtin.kind().ends_with("from soups"))
}

const STILL: [(&str, u64); 7] =
    [("Block", 4), ("Beehive", 6), ("Loaf", 7), ("Boat", 5), ("Tub", 4), ("Pond", 8), ("Eater", 7)];
const OSCILLATORS: [(&str, u64); 9] = [
    ("Blinker", 2),
    ("Toad", 2),
    ("Beacon", 2),
    ("Clock", 2),
    ("Pulsar", 3),
    ("FigureEight", 8),
    ("KoksGalaxy", 8),
    ("Pentadecathlon", 15),
    ("QueenBeeShuttle", 30),
];
const SPACESHIPS: [(&str, u64, [i64; 3]); 9] = [
    ("Glider", 4, [1, 1, 0]),
    ("LightweightSpaceship", 4, [2, 0, 0]),
    ("MiddleweightSpaceship", 4, [2, 0, 0]),
    ("HeavyweightSpaceship", 4, [2, 0, 0]),
    ("Loafer", 7, [-1, 0, 0]),
    ("Copperhead", 10, [0, -1, 0]),
    ("Glider4555", 4, [-1, -1, 0]),
    ("Glider5766", 4, [1, 1, 0]),
    ("Ship5766", 8, [2, 0, 0]),
];
const GUNS: [(&str, usize); 2] = [("GosperGliderGun", 30), ("SimkinGliderGun", 120)];
/// With the lifespan and the final population.
const METHUSELAHS: [(&str, usize, u64); 4] = [
    ("RPentomino", 1103, 116),
    ("Acorn", 5206, 633),
    ("Diehard", 130, 0),
    ("PiHeptomino", 173, 55),
];

#[test]
fn every_pattern_is_described_and_proved_below() {
    assert_eq!(
        Builtin::all().len() - hunted().count(),
        STILL.len() + OSCILLATORS.len() + SPACESHIPS.len() + GUNS.len() + METHUSELAHS.len()
    );
    assert!(Builtin::all().iter().all(|builtin| builtin.description().ends_with('.')));
    assert_eq!(Builtin::named("gosper glider gun"), Builtin::all().first());
}

#[test]
fn still_lifes_stand_and_oscillators_have_their_periods() {
    for (name, population) in STILL {
        assert_eq!(
            (at_home(name).grid().population(), verdict(at_home(name), 3).unwrap().0),
            (population, Verdict::Still { since: 0 })
        );
    }
    for (name, period) in OSCILLATORS {
        assert_eq!(
            verdict(at_home(name), 40).unwrap().0,
            Verdict::Oscillator { since: 0, period },
            "{name}"
        );
        assert!(
            Builtin::named(name).unwrap().description().starts_with(&format!("Period {period}."))
        );
    }
}

#[test]
fn spaceships_fly_at_their_speeds() {
    for (name, period, shift) in SPACESHIPS {
        assert_eq!(
            verdict(at_home(name), 40).unwrap().0,
            Verdict::Spaceship { since: 0, period, shift },
            "{name}"
        );
        assert!(
            Builtin::named(name)
                .unwrap()
                .description()
                .contains(&format!("every {period} generations"))
        );
    }
}

#[test]
fn guns_return_with_one_more_glider() {
    for (name, period) in GUNS {
        let start = at_home(name);
        let later = at_home(name).generations().nth(period).unwrap();
        assert!(live(&start).into_iter().all(|cell| later.grid().get(cell) == 1), "{name}");
        assert_eq!(later.grid().population(), start.grid().population() + 5, "{name}");
    }
}

#[test]
fn methuselahs_settle_when_they_should_and_clear_of_the_edges() {
    for (name, lifespan, population) in METHUSELAHS {
        let worlds: Vec<Universe> =
            at_home(name).generations().skip(lifespan - 1).take(12).collect();
        let counts: Vec<u64> = worlds.iter().map(|world| world.grid().population()).collect();
        assert!(
            counts[0] != population && counts[1..].iter().all(|&count| count == population),
            "{name}: {counts:?}"
        );
        assert!(
            worlds[1].grid().bounds().is_none_or(|cells| !cells.touches_rim(worlds[1].size())),
            "{name}"
        );
    }
}

#[test]
fn each_find_does_what_it_claims_under_the_plain_stepper() {
    for find in hunted() {
        let words =
            find.description().split(|letter: char| !letter.is_ascii_digit() && letter != '-');
        let (shift, period) = match words.flat_map(str::parse).collect::<Vec<i64>>()[..] {
            [x, y, z, period, _] => ([x, y, z], period),
            [period, _] => ([0; 3], period),
            _ => panic!("{} claims nothing", find.name()),
        };
        let home = at_home(find.name());
        let room = 2
            + home.rule().range()
            + shift.iter().map(|step| step.unsigned_abs() as u32).max().unwrap();
        let world = roomy(home.grid(), home.rule(), false, room);
        assert!(repeats_as_claimed(world, period as u64, shift), "{}", find.name());
        let least =
            home.generations().take(period as usize).map(|now| now.grid().population()).min();
        assert!(
            find.description().ends_with(&format!(" {} cells.", least.unwrap())),
            "{}",
            find.name()
        );
    }
    assert!(hunted().filter(|find| find.description().starts_with("Moves")).count() >= 40);
}
