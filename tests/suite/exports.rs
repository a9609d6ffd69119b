use std::{
    collections::{HashMap, HashSet},
    io::Cursor,
    sync::atomic::Ordering,
};

use proptest::prelude::*;
use voxlife::{
    cad::{Export, Solid},
    formats::WriteError,
    life::{Edges, Universe},
};

use crate::support::{Folder, live, open, seeded, soup};

/// Writes an STL, checks that it is a closed manifold, and returns it with its volume and triangle count.
fn solid(world: &Universe, shape: impl FnOnce(&mut Export)) -> (Solid, f64, usize) {
    let folder = Folder::new();
    let mut export = Export::new(folder.path("a.stl"));
    shape(&mut export);
    let report = export.write(world.clone().generations()).unwrap();
    let mesh = stl_io::read_stl(&mut Cursor::new(folder.read("a.stl"))).unwrap();
    let mut edges = HashMap::new();
    let mut volume = 0.0;
    for face in &mesh.faces {
        (0..3).for_each(|i| {
            *edges.entry((face.vertices[i], face.vertices[(i + 1) % 3])).or_insert(0) += 1
        });
        let [a, b, c] = face.vertices.map(|corner| mesh.vertices[corner].0.map(f64::from));
        let cross = |u: [f64; 3], v: [f64; 3], i: usize| {
            u[(i + 1) % 3] * v[(i + 2) % 3] - u[(i + 2) % 3] * v[(i + 1) % 3]
        };
        volume += (0..3).map(|i| a[i] * cross(b, c, i)).sum::<f64>() / 6.0;
        let outward: f64 = (0..3)
            .map(|i| f64::from(face.normal[i]) * (cross(a, b, i) + cross(b, c, i) + cross(c, a, i)))
            .sum();
        assert!(outward > 1e-6, "a triangle is flat or folded over");
    }
    assert!(
        edges.iter().all(|(&(from, to), &count)| count == 1 && edges.get(&(to, from)) == Some(&1))
    );
    (report.solid.unwrap(), volume, mesh.faces.len())
}

/// By flood fill.
fn pieces(world: &Universe) -> u64 {
    let (mut left, mut count): (HashSet<_>, _) = (live(world).into_iter().collect(), 0);
    while let Some(&first) = left.iter().next() {
        let mut front = vec![first];
        while let Some(cell) = front.pop() {
            front.extend(
                left.extract_if(|other| (0..3).all(|axis| cell[axis].abs_diff(other[axis]) <= 1)),
            );
        }
        count += 1;
    }
    count
}

/// Of the union of cubes grown by 0.05, summed over the boxes between their faces.
fn grown_volume(world: &Universe) -> f64 {
    let [xs, ys, zs] = world.size().sides().map(|side| {
        (0..=2 * side)
            .map(|i| (i.saturating_sub(1) / 2..=i / 2, if i % 2 == 0 { 0.1 } else { 0.9 }))
    });
    let mut volume = 0.0;
    for ((xs, width), (ys, height), (zs, depth)) in xs
        .flat_map(|x| ys.clone().map(move |y| (x.clone(), y)))
        .flat_map(|(x, y)| zs.clone().map(move |z| (x.clone(), y.clone(), z)))
    {
        let is_solid = xs
            .into_iter()
            .any(|x| ys.clone().any(|y| zs.clone().any(|z| world.grid().get([x, y, z]) == 1)));
        volume += if is_solid { width * height * depth } else { 0.0 };
    }
    volume
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_cells_make_a_closed_solid_of_the_right_volume(sides in [1..8_u32, 1..8, 1..8], percent in 3.0..95.0, seed: u64) {
        let world = soup(&format!("{}x{}x{}", sides[0], sides[1], sides[2]), percent, seed, "5766", Edges::Dead);
        prop_assume!(world.grid().population() > 0);
        let (report, volume, _) = solid(&world, |_| ());
        prop_assert_eq!(report.pieces, pieces(&world));
        prop_assert!((volume - grown_volume(&world)).abs() < 1e-3, "{} is not {}", volume, grown_volume(&world));
    }
}

#[test]
fn a_lone_cube_is_twelve_triangles_and_a_stack_on_a_base_is_one_piece() {
    let (cube, _, triangles) = solid(&open("", "O"), |export| export.pitch = 10.0);
    assert_eq!((cube.size, triangles), ([11.0; 3], 12));
    let stack = |base| {
        solid(&soup("40x30", 12.0, 5, "Life", Edges::Dead), |export| {
            export.steps = 30;
            export.stack = true;
            export.base = base;
            export.layer_height = Some(0.5);
        })
        .0
    };
    assert!(stack(None).pieces > 5);
    assert_eq!(stack(Some(2.0)).pieces, 1);
    assert!((stack(Some(2.0)).size[2] - (2.0 + 31.0 * 0.5 + 0.05)).abs() < 1e-4);
}

#[test]
fn a_cancelled_or_failed_export_leaves_nothing_and_harms_nothing() {
    for (name, earlier) in [
        ("new/gen-{}.csv", "other.csv"),
        ("gen-{}.stl", "gen-0001.stl"),
        ("a.dxf", "a.dxf"),
        ("a.xlsx", "a.xlsx"),
        ("a.glb", "a.glb"),
    ] {
        let folder = Folder::new();
        folder.write(earlier, "precious");
        let mut export = Export::new(folder.path(name));
        export.steps = 9;
        export.overwrite = true;
        assert!(matches!(
            export.write(open("", "OOO").generations().take(5)),
            Err(WriteError::Cancelled)
        ));
        let run = open("", "OOO")
            .generations()
            .inspect(|now| export.cancel.store(now.generation() > 3, Ordering::Relaxed));
        assert!(matches!(export.write(run), Err(WriteError::Cancelled)));
        assert_eq!(
            (folder.names(), folder.text(earlier)),
            (vec![earlier.into()], "precious".into())
        );
    }
}

#[test]
fn what_a_format_cannot_hold_is_refused_before_any_work() {
    let folder = Folder::new();
    for (arguments, reason) in [
        ("Glider --generations 3 --out a.csv", "{}"),
        ("--size 8 --generations 3 --stack --out a.stl", "2D"),
        ("--preset 445 --generations 1 --out a.xlsx", "dying states"),
        ("--size 200 --generations 1 --out a.xlsx", "limit"),
        ("Glider --generations 999999999999 --out a.glb", "limit"),
        ("Glider --generations 999999999999 --out a{}.csv", "limit"),
        ("Glider --generations 0 --out a.obj", ".stl"),
        ("Glider --generations 0 --out typo/a.csv", "no folder typo"),
        ("Glider --generations 0 --component none.stl --out a.dxf", "none.stl"),
    ] {
        assert!(folder.says(&format!("export {arguments}"), 1).contains(reason), "{arguments}");
    }
    assert!(folder.names().is_empty());
}

#[test]
fn a_workbook_brings_back_the_edits_of_its_run() {
    let folder = Folder::new();
    folder.write("more.csv", "3,3\n4,3\n5,3\n");
    let world = "Glider --size 20x18 --edges wrap --rule B36/S23 --add more.csv@2";
    folder.voxlife(&format!("export {world} --generations 4 --out a.xlsx"));
    let cells = |arguments: &str| folder.voxlife(&format!("run {arguments} --out -"));
    assert_eq!(cells("a.xlsx --generations 9"), cells(&format!("{world} --generations 9")));
    let third = folder
        .command(crate::support::PROGRAM, "run a.xlsx --generations 6 --out - --sheet")
        .arg("Gen 3")
        .output()
        .unwrap();
    assert_eq!(String::from_utf8(third.stdout).unwrap(), cells("a.xlsx --generations 9"));
}
