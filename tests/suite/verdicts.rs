use proptest::prelude::*;
use voxlife::life::{Edges, Universe, Verdict, Watch};

use crate::support::{open, seeded, soup};

pub fn verdict(world: Universe, cap: usize) -> Option<(Verdict, u64)> {
    let mut watch = Watch::default();
    world.generations().take(cap).find_map(|now| Some((watch.observe(&now)?, now.generation())))
}

#[test]
fn a_glider_is_a_spaceship_across_a_seam_and_a_block_in_a_dead_corner() {
    let wrapped = open("", "#CXRLE Pos=2,1\nx=3,y=3,rule=B3/S23:T10,8\nbo$2bo$3o!");
    assert_eq!(
        verdict(wrapped, 99),
        Some((Verdict::Spaceship { since: 0, period: 4, shift: [1, 1, 0] }, 4))
    );
    let cornered = open("", "#CXRLE Pos=2,2\nx=3,y=3,rule=B3/S23:P10,10\nbo$2bo$3o!");
    assert_eq!(verdict(cornered, 99).unwrap().0.kind(), "still");
}

#[test]
fn an_empty_world_under_birth_on_0_is_not_extinct() {
    assert_eq!(
        verdict(soup("6x6", 0.0, 1, "B0/S", Edges::Wrap), 9),
        Some((Verdict::Oscillator { since: 0, period: 2 }, 2))
    );
    assert_eq!(
        verdict(soup("6x6", 0.0, 1, "Life", Edges::Wrap), 9),
        Some((Verdict::Extinct { since: 0 }, 0))
    );
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn the_verdict_is_the_first_repeat_among_all_generations(
        width in 3..12_u32, height in 3..9_u32, seed: u64, wrap: bool, rule in "B3/S23|B36/S23|23/3/4|B2/S/C3",
    ) {
        let world = soup(&format!("{width}x{height}"), 40.0, seed, &rule, if wrap { Edges::Wrap } else { Edges::Dead });
        let all: Vec<Universe> = world.clone().generations().take(400).collect();
        let repeat = (0..400).find_map(|now| Some((all[..now].iter().position(|then| then.grid() == all[now].grid())?, now)));
        match verdict(world, 400) {
            None => prop_assert_eq!(repeat, None),
            Some((Verdict::Extinct { since }, _)) => prop_assert_eq!(all.iter().position(|now| now.grid().is_empty()), Some(since as usize)),
            Some((Verdict::Spaceship { since, shift: [dx, dy, _], .. }, now)) => {
                let moved = |([x, y, z], state): ([u32; 3], u8)| {
                    ([(i64::from(x) + dx).rem_euclid(width.into()) as u32, (i64::from(y) + dy).rem_euclid(height.into()) as u32, z], state)
                };
                let then: std::collections::BTreeSet<_> = all[since as usize].grid().cells().map(moved).collect();
                prop_assert_eq!(then, all[now as usize].grid().cells().collect());
                prop_assert!(repeat.is_none_or(|(_, repeat)| repeat as u64 > now));
            }
            Some((other, now)) => prop_assert_eq!(repeat, Some((other.since() as usize, now as usize))),
        }
    }
}
