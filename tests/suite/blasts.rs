//! `--blast` and `--crater`, against balls that are worked out here.

use std::collections::BTreeSet;

use crate::support::{Folder, open};

type Cells = BTreeSet<[i128; 3]>;

fn cells_after(folder: &Folder, arguments: &str) -> Cells {
    let world = open("", folder.voxlife(&format!("run {arguments} --out -")));
    world.cells().map(|(cell, _)| cell).collect()
}

fn outside(cells: &Cells, centres: &[[i128; 3]], radius: i128) -> Cells {
    let is_hit = |cell: &[i128; 3], centre: &[i128; 3]| {
        (0..3).map(|axis| (cell[axis] - centre[axis]).pow(2)).sum::<i128>() <= radius * radius
    };
    cells.iter().filter(|cell| !centres.iter().any(|at| is_hit(cell, at))).copied().collect()
}

#[test]
fn a_blast_empties_its_ball_in_any_kind_of_world() {
    let folder = Folder::new();
    for (world, [x, y, z], radius) in [
        ("--size 90x20x20", [63, 3, 10], 7),
        ("--size 20 --rule 4-7/6-8/10/M", [0, 19, 5], 6),
        ("--size 70x40 --edges wrap", [2, 2, 0], 9),
        ("--size 70x40 --edges endless", [-3, 17, 0], 21),
        ("--size 20 --edges endless", [9, 9, 22], 8),
        ("--size 9x9", [4, 4, 0], 0),
    ] {
        let world = format!("{world} --seed 1 --spawn 30 --generations 2");
        let whole = cells_after(&folder, &world);
        let blasted = cells_after(&folder, &format!("{world} --blast {x},{y},{z},{radius}@2"));
        assert_eq!(blasted, outside(&whole, &[[x, y, z]], radius), "{world}");
        assert!(radius == 0 || blasted.len() < whole.len(), "{world}");
    }
}

#[test]
fn a_blast_is_mirrored_only_while_the_symmetry_lasts() {
    let folder = Folder::new();
    let world = "--size 20x16x12 --seed 1 --spawn 30 --symmetry mirrors --generations 1";
    let whole = cells_after(&folder, world);
    let images = (0..8).map(|i| [[3, 16][i & 1], [4, 11][i >> 1 & 1], [2, 9][i >> 2]]);
    let after = |flags: &str| cells_after(&folder, &format!("{world} {flags}"));
    assert_eq!(after("--blast 3,4,2,3@1"), outside(&whole, &images.collect::<Vec<_>>(), 3));
    assert_eq!(after("--crater 3,4,2,3@1"), outside(&whole, &[[3, 4, 2]], 3));
    let lopsided = after("--crater 15,9,9,3");
    assert_eq!(after("--crater 15,9,9,3 --blast 3,4,2,3@1"), outside(&lopsided, &[[3, 4, 2]], 3));
}

#[test]
fn fixed_cells_stay_and_a_wrong_blast_is_refused() {
    let folder = Folder::new();
    folder.write("core.csv", "4,4,4\n5,4,4\n");
    let left = "--size 9 --spawn 50 --fixed core.csv --blast 4,4,4,99 --generations 0";
    assert_eq!(cells_after(&folder, left), [[4, 4, 4], [5, 4, 4]].into());
    for blast in ["1,2,3", "1,2,3,-4", "1,2,3,4@soon", "1,2,3,9999999", "1.5,2,3,4"] {
        assert!(folder.says(&format!("run Block --blast {blast}"), 2).contains("--blast"));
    }
    assert!(folder.says("run --size 9 --blast 50,0,0,2", 0).contains("outside"));
}
