//! Hexagonal rules, and the cross, the saltire and the star.

use std::collections::{BTreeSet, HashMap};

use voxlife::life::{Edges, Place, Rule, Universe};

use crate::support::{Folder, open, soup, succeeded};

fn live(world: &Universe) -> BTreeSet<Place> {
    world.cells().filter(|(_, state)| *state == 1).map(|(place, _)| place).collect()
}

#[test]
fn each_outline_counts_the_offsets_that_its_definition_names() {
    for (sign, has_axes, has_diagonals) in
        [("+", true, false), ("X", false, true), ("*", true, true)]
    {
        for (size, axes) in [("20x17", 2), ("9x11x10", 3)] {
            let holds = |offset: &Place| {
                let sizes = offset[..axes].iter().map(|along| along.abs());
                let is_on_axis = sizes.clone().filter(|&size| size > 0).count() == 1;
                let is_diagonal =
                    offset[0] != 0 && sizes.clone().all(|size| size == offset[0].abs());
                (axes == 3 || offset[2] == 0)
                    && (has_axes && is_on_axis || has_diagonals && is_diagonal)
            };
            let offsets = (0..343).map(|i| [i % 7 - 3, i / 7 % 7 - 3, i / 49 - 3]).filter(holds);
            let rule = format!("R3,C2,S2-4,B3,5,N{sign}");
            let mut world = soup(size, 25.0, 1, &rule, Edges::Endless);
            assert_eq!(world.rule().to_string(), rule);
            let mut cells = live(&world);
            for _ in 0..3 {
                let mut counts = HashMap::<Place, u32>::new();
                for (cell, offset) in
                    offsets.clone().flat_map(|by| cells.iter().map(move |at| (at, by)))
                {
                    *counts.entry(voxlife::life::plus(*cell, offset)).or_default() += 1;
                }
                let lives = |(cell, count): &(Place, u32)| {
                    if cells.contains(cell) {
                        (2..=4).contains(count)
                    } else {
                        [3, 5].contains(count)
                    }
                };
                cells = counts.into_iter().filter(lives).map(|(cell, _)| cell).collect();
            }
            world.advance(3);
            assert!(!cells.is_empty() && live(&world) == cells, "{rule} in {size}");
        }
    }
}

#[test]
fn a_hexagonal_rule_keeps_its_spelling_and_needs_2d() {
    for text in ["B2/S34H", "1234/2/4H"] {
        assert_eq!(text.parse::<Rule>().unwrap().to_string(), text);
    }
    assert_eq!("B2/S34/H".parse::<Rule>().unwrap().to_string(), "3-4/2/2/H");
    assert!(Folder::new().says("run --size 9 --rule B2/S34H", 1).contains("2D"));
}

#[test]
#[ignore = "needs Golly"]
fn hexagonal_rules_run_as_in_golly() {
    for (rule, algorithm) in
        [("B2/S34H", "QuickLife"), ("1234/2/4H", "Generations"), ("B245/S3H", "QuickLife")]
    {
        let folder = Folder::new();
        folder.voxlife(&format!(
            "run --size 30x30 --edges endless --rule {rule} --seed 1 --generations 0 --out a.rle"
        ));
        succeeded(&mut folder.command("bgolly", &format!("-a {algorithm} -m 12 -o b.rle a.rle")));
        let mut ours = open("", folder.read("a.rle"));
        ours.advance(12);
        let [ours, theirs] = [ours, open("", folder.read("b.rle"))]
            .map(|it| it.copy_all().moved(it.extent().unwrap()[0].map(|at| -at)));
        assert!(ours == theirs, "{rule}");
    }
}

#[test]
fn the_letters_of_a_hexagonal_rule_say_how_far_apart_the_neighbours_lie() {
    let ring = [[-1, -1], [0, -1], [1, 0], [1, 1], [0, 1], [-1, 0]];
    for (shape, places) in [
        ("2o", &[0, 1][..]),
        ("2m", &[1, 3]),
        ("2p", &[2, 5]),
        ("3o", &[5, 0, 1]),
        ("3m", &[0, 1, 3]),
        ("3p", &[1, 3, 5]),
        ("4o", &[0, 1, 2, 3]),
        ("4m", &[0, 1, 2, 4]),
        ("4p", &[0, 1, 3, 4]),
    ] {
        for letter in ["o", "m", "p"] {
            let birth = format!("{}{letter}", &shape[..1]);
            let mut world = soup("5x5", 0.0, 1, &format!("B{birth}/SH"), Edges::Dead);
            // The upper right is no neighbour.
            let around = places.iter().map(|&at| ring[at]).chain([[1, -1]]);
            world.set(around.map(|[x, y]| ([2 + x, 2 + y, 0], 1)));
            world.step();
            assert_eq!(world.get([2, 2, 0]) == 1, birth == shape, "{shape} under B{birth}");
        }
    }
}
