//! Solids, measured from their files by other methods than the report's.

use std::{
    collections::{HashMap, HashSet},
    io::{Cursor, Read},
};

use proptest::prelude::*;
use voxlife::{
    cad::{Export, Remedy, Solid, Style},
    life::{Edges, Universe},
};

use crate::support::{Folder, live, open, seeded, soup, succeeded};

type Triangle = [[f64; 3]; 3];

/// Writes an STL, checks that it is a closed manifold, and returns it with its volume and triangles.
fn solid(world: &Universe, shape: impl FnOnce(&mut Export)) -> (Solid, f64, Vec<Triangle>) {
    let folder = Folder::new();
    let mut export = Export::new(folder.path("a.stl"));
    (export.pitch, export.base) = (1.0, Some(0.0));
    shape(&mut export);
    let report = export.write(world.clone().generations()).unwrap();
    let mesh = stl_io::read_stl(&mut Cursor::new(folder.read("a.stl"))).unwrap();
    let mut edges = HashMap::new();
    let mut volume = 0.0;
    let mut triangles = Vec::new();
    for face in &mesh.faces {
        (0..3).for_each(|i| {
            *edges.entry((face.vertices[i], face.vertices[(i + 1) % 3])).or_insert(0) += 1
        });
        let [a, b, c] = face.vertices.map(|corner| mesh.vertices[corner].0.map(f64::from));
        triangles.push([a, b, c]);
        let cross = |u: [f64; 3], v: [f64; 3], i: usize| {
            u[(i + 1) % 3] * v[(i + 2) % 3] - u[(i + 2) % 3] * v[(i + 1) % 3]
        };
        volume += (0..3).map(|i| a[i] * cross(b, c, i)).sum::<f64>() / 6.0;
        let outward: f64 = (0..3)
            .map(|i| f64::from(face.normal[i]) * (cross(a, b, i) + cross(b, c, i) + cross(c, a, i)))
            .sum();
        assert!(outward > 1e-9, "a triangle is flat or folded over");
    }
    assert!(
        edges.iter().all(|(&(from, to), &count)| count == 1 && edges.get(&(to, from)) == Some(&1))
    );
    (report.solid.unwrap(), volume, triangles)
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

/// Of the union of cubes grown by 0.1, summed over the boxes between their faces.
fn grown_volume(world: &Universe) -> f64 {
    let [xs, ys, zs] = world.size().sides().map(|side| {
        (0..=2 * side)
            .map(|i| (i.saturating_sub(1) / 2..=i / 2, if i % 2 == 0 { 0.2 } else { 0.8 }))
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
    assert_eq!((cube.size, triangles.len()), ([11.0; 3], 12));
    let stack = |base| {
        solid(&soup("40x30", 12.0, 5, "Life", Edges::Dead), |export| {
            export.steps = 30;
            export.stack = true;
            export.base = base;
            export.layer_height = Some(0.5);
        })
        .0
    };
    assert!(stack(Some(0.0)).pieces > 5);
    assert_eq!(stack(Some(2.0)).pieces, 1);
    assert!((stack(Some(2.0)).size[2] - (2.0 + 31.0 * 0.5)).abs() < 1e-4);
}

/// The connected surfaces: one for each piece, and one for each cavity.
fn shells(triangles: &[Triangle]) -> u64 {
    let mut beside: HashMap<_, Vec<_>> = HashMap::new();
    for corners in triangles.iter().map(|corners| corners.map(|corner| corner.map(f64::to_bits))) {
        (0..3).for_each(|i| beside.entry(corners[i]).or_default().push(corners[(i + 1) % 3]));
    }
    let mut count = 0;
    while let Some(&first) = beside.keys().next() {
        let mut front = vec![first];
        while let Some(corner) = front.pop() {
            front.extend(beside.remove(&corner).unwrap_or_default());
        }
        count += 1;
    }
    count
}

fn normal([a, b, c]: Triangle) -> [f64; 3] {
    let [u, v] = [b, c].map(|to| [0, 1, 2].map(|i| to[i] - a[i]));
    [0, 1, 2].map(|i| u[(i + 1) % 3] * v[(i + 2) % 3] - u[(i + 2) % 3] * v[(i + 1) % 3])
}

fn floor(triangles: &[Triangle]) -> f64 {
    triangles.as_flattened().iter().map(|corner| corner[2]).fold(f64::MAX, f64::min)
}

/// The least tilt, in any of 360 directions, that takes the centre of mass past every foot.
fn tipping_angle(triangles: &[Triangle]) -> f64 {
    let weight =
        |triangle: &Triangle| (0..3).map(|i| triangle[0][i] * normal(*triangle)[i]).sum::<f64>();
    let mass: f64 = triangles.iter().map(weight).sum();
    let [x, y, z] = [0, 1, 2].map(|i| {
        triangles.iter().map(|t| weight(t) * (t[0][i] + t[1][i] + t[2][i]) / 4.0).sum::<f64>()
            / mass
    });
    let floor = floor(triangles);
    let feet: Vec<_> =
        triangles.as_flattened().iter().filter(|corner| corner[2] < floor + 0.02).collect();
    let tilt = |degrees: u32| {
        let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
        let reach =
            feet.iter().map(|foot| (foot[0] - x) * cos + (foot[1] - y) * sin).fold(0.0, f64::max);
        reach.atan2(z - floor).to_degrees()
    };
    (0..360).map(tilt).fold(90.0, f64::min)
}

fn tower(export: &mut Export, style: Style) {
    export.steps = 24;
    export.stack = true;
    export.pitch = 2.5;
    export.base = Some(2.0);
    export.style = style;
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_style_is_closed_and_has_the_parts_and_cavities_that_it_reports(
        style in proptest::sample::select(vec![Style::Cubes, Style::Smooth, Style::Struts]),
        percent in 5.0..80.0, seed: u64, one_piece: bool, has_base: bool,
    ) {
        let is_stack = style == Style::Struts;
        let world = soup(if is_stack { "9x8" } else { "7x6x6" }, percent, seed, "Life", Edges::Wrap);
        prop_assume!(world.grid().population() > 0);
        let (report, volume, triangles) = solid(&world, |export| {
            export.style = style;
            export.one_piece = one_piece;
            export.base = Some(if has_base { 0.3 } else { 0.0 });
            export.stack = is_stack;
            export.steps = if is_stack { 5 } else { 0 };
        });
        prop_assert!(volume > 0.0);
        prop_assert_eq!(report.pieces + report.cavities, shells(&triangles));
        prop_assert!(!one_piece || shells(&triangles) == 1);
        prop_assert!(style != Style::Smooth || report.pieces <= pieces(&world), "a thin part came off");
        prop_assert!((report.tipping_angle - tipping_angle(&triangles)).abs() < 1.0);
        prop_assert!(!has_base || report.tipping_angle >= 15.0);
    }
}

#[test]
fn a_leaning_tower_stands_on_its_base_and_is_told_to_get_one() {
    let glider = open("", "bo$2bo$3o!");
    for style in [Style::Cubes, Style::Smooth, Style::Struts] {
        let (report, _, triangles) = solid(&glider, |export| tower(export, style));
        assert!(tipping_angle(&triangles) >= 15.0 && report.thinnest_joint >= 0.8, "{report}");
        assert_eq!(report.pieces, 1);
    }
    let mut export = Export::new("a.stl");
    tower(&mut export, Style::Cubes);
    export.base = Some(0.0);
    export.pitch = 1.0;
    let warned =
        |export: &Export| export.measure(glider.clone().generations()).unwrap().warnings(export);
    let remedies: Vec<_> = warned(&export).iter().map(|warning| warning.remedy).collect();
    assert_eq!(remedies, [Remedy::Base, Remedy::Enlarge, Remedy::Struts]);
    for remedy in &remedies {
        remedy.apply(&mut export);
    }
    assert_eq!(warned(&export), []);
}

#[test]
fn a_corner_joint_is_as_wide_as_the_neck_with_or_without_a_base() {
    for (neck, base, width) in
        [(None, Some(0.0), 0.8), (None, Some(0.2), 0.8), (Some(1.5), Some(0.2), 1.5)]
    {
        let (report, _, triangles) = solid(&open("a.csv", "0,1,0\n1,0,1"), |export| {
            export.pitch = 4.0;
            export.neck = neck;
            export.base = base;
        });
        let near_joint =
            triangles.as_flattened().iter().map(|corner| corner[0] - 2.0).filter(|x| x.abs() < 1.0);
        let (least, most) =
            near_joint.fold((0.0, 0.0), |(least, most), x| (x.min(least), x.max(most)));
        assert!(
            (most - least - width).abs() < 1e-5 && (report.thinnest_joint - width).abs() < 1e-9
        );
    }
}

#[test]
fn struts_hardly_overhang() {
    let (_, _, triangles) =
        solid(&soup("14x14", 35.0, 3, "Life", Edges::Dead), |export| tower(export, Style::Struts));
    let area = |triangle: &&Triangle| {
        normal(**triangle).iter().map(|value| value * value).sum::<f64>().sqrt()
    };
    let floor = floor(&triangles);
    let hangs = |triangle: &&Triangle| {
        triangle[0][2] > floor + 0.1
            && -normal(**triangle)[2] > area(triangle) * 50_f64.to_radians().sin()
    };
    let [hanging, all] = [true, false]
        .map(|only| triangles.iter().filter(|t| !only || hangs(t)).map(|t| area(&t)).sum::<f64>());
    assert!(hanging < 0.002 * all, "{hanging} of {all}");
}

#[test]
fn a_3mf_has_a_closed_body_for_each_health_or_band() {
    let folder = Folder::new();
    for (arguments, names) in [
        (
            "run --size 8 --preset boil --seed 1 --generations 0 --base 0",
            "lonely|surviving|crowded",
        ),
        (
            "run --size 8 --preset boil --seed 1 --generations 0 --style smooth --base 1",
            "base|lonely|surviving|crowded",
        ),
        (
            "export Glider --generations 9 --stack --bands 2 --style struts --base 0",
            "generations 0 to 4|generations 5 to 9",
        ),
    ] {
        folder.voxlife(&format!("{arguments} --out a.3mf"));
        let mut xml = String::new();
        let mut archive = zip::ZipArchive::new(Cursor::new(folder.read("a.3mf"))).unwrap();
        archive.by_name("3D/3dmodel.model").unwrap().read_to_string(&mut xml).unwrap();
        std::fs::remove_file(folder.path("a.3mf")).unwrap();
        let quoted = |line: &'_ str| {
            line.split('"').skip(1).step_by(2).map(String::from).collect::<Vec<_>>()
        };
        let bodies: Vec<_> =
            xml.split("<object").filter(|object| object.contains("<mesh>")).collect();
        assert_eq!(
            bodies.iter().map(|body| quoted(body).swap_remove(1)).collect::<Vec<_>>().join("|"),
            names
        );
        let vertices = xml.lines().filter(|line| line.starts_with("<vertex ")).flat_map(quoted);
        assert_eq!(vertices.map(|value| value.parse().unwrap()).reduce(f64::min), Some(0.0));
        assert!(xml.contains("<m:colorgroup") && xml.matches("<m:color ").count() >= bodies.len());
        for body in bodies {
            let triangles = body.lines().filter(|line| line.starts_with("<triangle ")).map(quoted);
            let edges: Vec<_> = triangles
                .flat_map(|t| [0, 1, 2].map(|i| (t[i].clone(), t[(i + 1) % 3].clone())))
                .collect();
            let backward: HashSet<_> = edges.iter().map(|(a, b)| (b.clone(), a.clone())).collect();
            assert!(
                edges.len() == backward.len() && edges.iter().all(|edge| backward.contains(edge))
            );
        }
    }
}

#[test]
#[ignore = "needs PrusaSlicer"]
fn prusaslicer_puts_next_to_no_support_under_struts_and_much_under_cubes() {
    let support_share = |style: &str| {
        let folder = Folder::new();
        folder.voxlife(&format!("export RPentomino --generations 16 --stack --pitch 2 --base 1 --style {style} --out a.stl"));
        let slicing = "-g --support-material --datadir . a.stl -o a.gcode --use-relative-e-distances --layer-gcode";
        succeeded(folder.command("prusa-slicer", slicing).arg("G92 E0"));
        let mut filament = [0.0; 2];
        let mut is_support = false;
        for line in folder.text("a.gcode").lines() {
            is_support =
                line.strip_prefix(";TYPE:").map_or(is_support, |kind| kind.starts_with("Support"));
            let fed = line
                .strip_prefix("G1 X")
                .and_then(|rest| rest.split_once(" E")?.1.parse::<f64>().ok());
            filament[usize::from(is_support)] += fed.unwrap_or(0.0);
        }
        filament[1] / filament[0]
    };
    assert!(support_share("struts") < 0.1);
    assert!(support_share("cubes") > 0.1);
}
