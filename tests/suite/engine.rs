use proptest::prelude::*;
use voxlife::life::{Edges, Grid, Health, Palette, Preset, Rule, Size, Soup};

use crate::support::{live, seeded, soup};

#[test]
fn every_spelling_of_a_rule_reads_as_the_manual_says() {
    let spellings = [
        ("B3/S23", "b3s23|S23/B3|23/3|Life|conway|2-3/3/2/M| B3 / S23 |3D2,3/3|2333"),
        ("B2/S", "b2|/2"),
        ("B03/S", "/03"),
        ("B36/S23", "HighLife"),
        ("/2/3/M", "B2/S/C3|/2/3"),
        ("3-5/2/4/M", "345/2/4"),
        ("B5/S45", "4555|B5/S4-5|4-5/5/2/m|3D4..5/5"),
        ("9-26/5-7,12/2/M", "B5-7,12/S9-26"),
        ("0-6/1,3/2/N", "3D0..6/1,3F|0-6/1,3/2/vn"),
    ];
    for (own, others) in spellings {
        others.split('|').chain([own]).for_each(|other| {
            assert_eq!(other.parse::<Rule>().unwrap().to_string(), own, "{other}")
        });
    }
    for (bad, named) in [
        ("B2-z/S12", "B2-z"),
        ("B2x/S34H", "S34H"),
        ("MAPxyz", "MAP"),
        ("4/27/2/M", "27"),
        ("7/1/2/N", "7"),
        ("4/4/257/M", "257"),
        ("bé", "bé"),
        ("b3/s2/é", "é"),
    ] {
        assert!(bad.parse::<Rule>().unwrap_err().to_string().contains(named), "{bad}");
    }
}

#[test]
fn health_goes_by_the_nearest_survival_count_and_each_count_has_its_own_colour() {
    use Health::*;
    let rule: Rule = "2,6/3/2/M".parse().unwrap();
    assert_eq!(
        [1, 2, 3, 4, 5, 7].map(|count| rule.health(count)),
        [Lonely, Surviving, Crowded, Crowded, Lonely, Crowded]
    );
    assert_eq!("B2/S".parse::<Rule>().unwrap().health(0), Crowded);
    for (preset, palette) in Preset::all()
        .iter()
        .filter(|preset| !preset.rule().is_wide())
        .flat_map(|preset| [(preset, Palette::Classic), (preset, Palette::ColourBlind)])
    {
        let colours: std::collections::HashSet<_> =
            (0..=26).map(|count| palette.of_count(preset.rule(), count, 26)).collect();
        assert_eq!(colours.len(), 27, "{}", preset.name());
    }
    let wide = Preset::launch().rule();
    let shades: std::collections::HashSet<_> =
        (0..=738).map(|count| Palette::Classic.of_count(wide, count, 738)).collect();
    assert_eq!(shades.len(), 15);
}

#[test]
fn the_crystal_grows_through_its_known_populations_and_the_lively_presets_live() {
    let start = |name| {
        let preset = Preset::named(name).unwrap();
        preset.setup(1).universe().unwrap()
    };
    let crystal = start("crystal").generations().map(|world| world.grid().population());
    assert_eq!(crystal.take(7).collect::<Vec<_>>(), [1, 7, 13, 43, 49, 79, 133]);
    for name in [
        "default",
        "planet",
        "conway",
        "amoeba",
        "builder",
        "pyroclastic",
        "clouds",
        "coral",
        "boil",
    ] {
        assert!(start(name).generations().nth(100).unwrap().grid().population() > 200, "{name}");
    }
}

#[test]
fn a_two_state_world_takes_a_bit_a_cell_for_each_of_its_two_grids() {
    let size: Size = "256".parse().unwrap();
    assert!((Grid::new(size).bytes() as u64) < size.cells() / 8 * 101 / 100);
    assert!(
        "2049".parse::<Size>().is_err()
            && "2048".parse::<Size>().unwrap().check_states(10).is_err()
    );
}

/// The fixtures record what a seed gave in the first release, which is the promise.
#[test]
fn a_seed_gives_the_same_world_in_every_release_and_on_any_number_of_threads() {
    let clumped = Soup { clumping: Some(6.0), ..Soup::new(30.0, 7) };
    let even = include_bytes!("../fixtures/seed-7.txt");
    for (soup, fixture) in [
        (Soup::new(30.0, 7), &even[..]),
        (clumped, include_bytes!("../fixtures/seed-7-clumped.txt")),
    ] {
        let expected = crate::support::open("save.txt", fixture);
        for threads in [1, 3] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            assert_eq!(&pool.install(|| soup.grid(expected.size())), expected.grid());
        }
    }
}

#[test]
fn the_percentage_holds_with_and_without_clumps() {
    for (percent, clumping) in [(0.5, None), (35.0, None), (12.0, Some(8.0)), (70.0, Some(20.0))] {
        let soup = Soup { clumping, ..Soup::new(percent, 3) };
        let share = soup.grid("64".parse().unwrap()).population() as f64 / 64_f64.powi(3) * 100.0;
        assert!((share - percent).abs() < 0.1 + percent * 0.04, "{share} for {percent}");
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn neighbours_and_health_agree_with_the_reference_step(
        sides in [1..70_u32, 1..6, 1..5], wrap: bool, seed: u64, shape in "[MNECH]",
    ) {
        let edges = if wrap { Edges::Wrap } else { Edges::Dead };
        let mut world = soup(&format!("{}x{}x{}", sides[0], sides[1], sides[2]), 30.0, seed, &format!("2,4-5/3/2/{shape}"), edges);
        let mut next = world.clone();
        next.step_reference();
        let with = |health| live(&world).into_iter().filter(|&cell| world.rule().health(world.neighbours(cell)) == health).collect::<Vec<_>>();
let lonely = with(Health::Lonely);
let surviving = with(Health::Surviving);
        prop_assert_eq!(&surviving, &live(&world).into_iter().filter(|&cell| next.grid().get(cell) == 1).collect::<Vec<_>>());
        let health = world.health();
        prop_assert_eq!((health.lonely, health.surviving), (lonely.len() as u64, surviving.len() as u64));
    }
}
