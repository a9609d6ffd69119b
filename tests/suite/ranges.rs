//! Rules of any range: their spellings, their files, their objects and the launch.

use voxlife::{
    formats::Builtin,
    life::{Counts, Description, Neighbourhood, Outline, Preset, Rule, Verdict},
    search::{Fate, Kind, Object, Survey},
};

use crate::{
    support::{Folder, open, refusal},
    verdicts::verdict,
};

const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";
const BUGS: &str = "R4,C0,M1,S102..142,B102..133,NM";

fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

#[test]
fn every_spelling_reads_and_is_written_in_its_own_form() {
    for (own, others) in [
        (
            BOSCO,
            "5,34,45,34,58|(5, 34, 45, 34, 58)|r5, c2, m1, s34..58, b34..45, nm|R5,C1,M1,S34-58,B34-45",
        ),
        ("R5,C0,M0,S33..57,B34..45,NM", "R5,C2,S33-57,B34-45|R5,C0,S33-40,41-57,B34-45,NM"),
        ("R3,C2,S0,7-12,27,B8,12,20-27,N2", "R3,C0,S27,0,7-12,B8,12,20-27,N2"),
        ("R2,C4,S,B3,NN", "R2,C4,M1,S0..0,B3..3,NN"),
        ("R1,C0,M0,S2..3,B3..3,NC", "R1,C2,S2-3,B3,NC"),
        ("B3/S23", "R1,C0,M1,S3..4,B3..3,NM|1,3,3,3,4|R1,C2,S2-3,B3"),
        ("1-2/1/3/N", "R1,C3,M0,S1..2,B1..1,NN|R1,C3,S1-2,B1,N2"),
    ] {
        others
            .split('|')
            .chain([own])
            .for_each(|other| assert_eq!(rule(other).to_string(), own, "{other}"));
    }
    assert_eq!(rule(BOSCO), rule("R5,C2,S33-57,B34-45"));
    for (bad, named) in [
        ("R501,C0,M1,S3..4,B3..4,NM", "range is 501"),
        ("R0,C0,M1,S0..0,B0..0,NM", "range is 0"),
        ("R4294967295,C0,M1,S3..4,B3..4,NC", "range"),
        ("R2,C0,M1,S58..34,B34..45,NM", "58 to 34"),
        ("R2,C0,M1,S3..4,B3..4,N@ff", "neighbourhood"),
        ("R2,C0,M0,S3..125,B3..4,NM", "125"),
        ("R2,C300,S3,B3", "300"),
        ("R2,C0,M2,S3,B3", "M is"),
        ("R2,C0,S3,S4,B3", "twice"),
        ("R2,C0,S3", "S and B"),
        ("R2,C0,S3,é,B3", "é"),
    ] {
        assert!(bad.parse::<Rule>().unwrap_err().to_string().contains(named), "{bad}");
    }
    assert!(Folder::new().says("run --size 9 --rule R33,C2,S1,B1", 1).contains("range of 33"));
    assert!(
        Folder::new()
            .says("run --size 4000x4000x2 --spawn 0 --rule R32,C2,S1,B1,NC", 1)
            .contains("1 GiB")
    );
}

/// The numbers of lattice points in discs, balls and octahedra are published sequences.
#[test]
fn each_outline_has_its_known_number_of_cells() {
    for (outline, range, flat, deep) in [
        (Outline::Cube, 5, 121, 1331),
        (Outline::Diamond, 5, 61, 231),
        (Outline::SmallBall, 5, 81, 515),
        (Outline::SmallBall, 10, 317, 4169),
        (Outline::Ball, 1, 9, 19),
    ] {
        let shape = Neighbourhood::within(outline, range);
        assert_eq!([shape.most_in("9x9".parse().unwrap()) + 1, shape.most() + 1], [flat, deep]);
        assert_eq!(shape.offsets().count() as u32 + 1, deep);
    }
}

#[test]
fn large_counts_are_dragged_toggled_and_rescaled() {
    let counts = Counts::of_runs([[100, 200], [3, 3]]);
    assert_eq!(counts.dragged(190, 400).toggled(150).to_string(), "3,100-149,151-400");
    assert_eq!(counts.toggled(150).toggled(150), counts);
    assert_eq!(Counts::of_runs([[4, 7]]).rescaled(26, 260).to_string(), "36-75");
    assert_eq!(Counts::of_runs([[36, 75]]).rescaled(260, 26).to_string(), "4-7");
}

#[test]
fn every_format_that_holds_a_rule_keeps_a_wide_one() {
    let folder = Folder::new();
    for (world, extensions) in [
        ("--size 30x20 --rule R3,C4,S0,7-22,27,B8,12-20,N2 --edges wrap", "txt rle"),
        ("--size 14x9 --rule R2,C0,M1,S5..12,B6..9,NM", "txt rle cells xlsx dxf"),
        ("--size 9x8x7 --rule R2,C0,M0,S9..40,B12..30,NC", "txt rle3 vox xlsx glb"),
    ] {
        let start = format!("run {world} --spawn 35 --seed 1");
        let later = open("", folder.voxlife(&format!("{start} --generations 4 --out -")));
        assert!(later.grid().population() > 0, "{world}");
        for name in extensions.split(' ').map(|extension| format!("a.{extension}")) {
            folder.voxlife(&format!("{start} --generations 2 --force --out {name}"));
            assert_eq!(
                open("", folder.voxlife(&format!("run {name} --generations 2 --out -"))),
                later,
                "{name}"
            );
        }
    }
    assert!(
        folder
            .says("export --size 40 --rule R16,C2,S1,B1,NC --generations 1 --out b.xlsx", 1)
            .contains("8,192")
    );
    let mcell = format!("#MCell 4.20\n#GAME Larger than Life\n#RULE {BOSCO}\n#L 3A$3A");
    assert_eq!(open("a.mcl", mcell).rule(), rule(BOSCO));
    assert!(refusal("a.rle", "x=1,y=1,rule=R2,C0,S3,B3,NW1\no!").contains("neighbourhood"));
}

#[test]
fn the_hunt_finds_a_bug_whose_code_opens_as_the_same_spaceship() {
    let census = Folder::new().json(&format!("census --rule {BUGS} --seed 1 --soups 3000"));
    let ship = census["objects"]
        .as_array()
        .unwrap()
        .iter()
        .find(|object| object["kind"] == "spaceship")
        .unwrap();
    assert_eq!(
        (&ship["period"], &ship["population"], &ship["name"]),
        (&13.into(), &128.into(), &"Bug of range 4".into())
    );
    let code = ship["code"].as_str().unwrap();
    assert_eq!(code, include_str!("../fixtures/bug-code.txt").trim(), "codes never change");
    assert_eq!(open("", code).rule(), rule(BUGS));
    let alone = Object::of_code(code, rule(BUGS)).unwrap().alone().unwrap();
    assert_eq!(
        verdict(alone, 30).unwrap().0,
        Verdict::Spaceship { since: 0, period: 13, shift: [2, 0, 0] }
    );
}

#[test]
fn two_bugs_are_two_objects_however_near_they_can_fly() {
    let bug = Builtin::named("BugRange3")
        .unwrap()
        .pattern()
        .universe(None, None, |_| Rule::LIFE)
        .unwrap();
    for gap in [11, 14] {
        let mut pair = bug.clone();
        assert!(pair.paste(bug.grid(), [0, gap, 0]));
        let survey = Survey::of(&pair).unwrap();
        assert_eq!(
            survey.sightings.iter().map(|one| one.object.kind()).collect::<Vec<_>>(),
            [Kind::Spaceship; 2]
        );
    }
}

#[test]
fn no_ship_of_the_tank_ever_meets_another() {
    for seed in 0..6 {
        let mut tank = Preset::named("tank").unwrap().setup(seed);
        tank.soup.percent = [100.0, 60.0][seed as usize % 2];
        let start = tank
            .description()
            .to_string()
            .parse::<Description>()
            .unwrap()
            .setup()
            .unwrap()
            .universe()
            .unwrap();
        let mut lap = start.clone();
        lap.advance(13 * 64 / 2);
        assert!(lap.grid() == start.grid() && start.grid().population() >= 8 * 128, "seed {seed}");
    }
}

#[test]
fn the_new_starts_keep_their_worlds() {
    let folder = Folder::new();
    for (world, fixture) in [
        ("--preset bloom --size 12", include_str!("../fixtures/seed-7-bloom.txt")),
        ("--preset tank --size 32", include_str!("../fixtures/seed-7-tank.txt")),
    ] {
        assert_eq!(
            folder.voxlife(&format!("run {world} --seed 7 --generations 0 --out -")),
            fixture
        );
    }
}

#[test]
fn most_moves_of_any_size_from_the_launch_give_a_living_form() {
    let launch = Preset::launch().setup(1);
    let (rule, most) = (launch.rule, f64::from(launch.rule.neighbourhood().most()));
    let moved = |counts: Counts| {
        let ends = counts.runs().flatten();
        ends.flat_map(move |end| {
            [-0.1, -0.05, -0.01, 0.03, 0.06]
                .map(|share| counts.dragged(end, (f64::from(end) + share * most) as u32))
        })
    };
    let survivals = moved(rule.survival()).map(|survival| rule.with_counts(survival, rule.birth()));
    let rules =
        survivals.chain(moved(rule.birth()).map(|birth| rule.with_counts(rule.survival(), birth)));
    let lives = |&rule: &Rule| {
        let mut setup = launch.clone();
        setup.rule = rule;
        Fate::of(setup.universe().unwrap()) == Fate::Living
    };
    let living = rules.filter(lives).count();
    assert!(living >= 17, "{living} of 20");
}

#[test]
fn a_wide_rule_alone_gets_a_start_that_takes_hold() {
    let end =
        Folder::new().json("run --rule R5,C0,M0,S170..380,B110..320,NM --seed 1 --generations 50");
    assert!(end["population"].as_u64().unwrap() > 10_000);
}

#[test]
fn a_pattern_with_no_world_gets_ten_ranges_of_room() {
    let world = open("a.rle", format!("x=3,y=2,rule={BOSCO}\n3o$3o!"));
    assert_eq!(
        (world.size().sides(), world.grid().bounds().unwrap().min),
        ([103, 102, 1], [50, 50, 0])
    );
}
