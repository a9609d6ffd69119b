//! Sites, walls, fixed cells and plots.

use proptest::prelude::*;
use serde_json::json;
use voxlife::life::{Bounds, Edges, Envelope, Grid, Massing, Part, Site, Soup, Universe};

use crate::support::{Folder, live, open, seeded, soup};

/// A box from one corner to another, as a Wavefront mesh.
fn block(low: [f64; 3], high: [f64; 3]) -> String {
    let corner = |bits: usize| [0, 1, 2].map(|i| if bits >> i & 1 == 0 { low[i] } else { high[i] });
    let corners: String = (0..8).map(corner).map(|[x, y, z]| format!("v {x} {y} {z}\n")).collect();
    corners + "f 1 5 7 3\nf 2 4 8 6\nf 1 2 6 5\nf 3 7 8 4\nf 1 3 4 2\nf 5 6 8 7\n"
}

/// A plot of 24 × 18 × 14 m on a survey's coordinates, with a neighbour beside it and a core.
fn surveyed() -> Folder {
    let folder = Folder::new();
    let at = |x: f64, y: f64, z: f64| [512_340.25 + x, 5_403_210.5 + y, 31.0 + z];
    folder.write("plot.obj", block(at(0.0, 0.0, 0.0), at(24.0, 18.0, 14.0)));
    folder.write("neighbour.obj", block(at(-6.0, 0.0, 0.0), at(3.0, 6.0, 7.0)));
    folder.write("core.obj", block(at(12.0, 6.0, 0.0), at(15.0, 12.0, 14.0)));
    folder
}

const ON_THE_PLOT: &str = "run --site plot.obj --wall neighbour.obj --fixed core.obj --in-pitch 3,6,3.5 --seed 1 --generations 0";

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_site_steps_as_if_cells_were_taken_out_and_put_in_by_hand(
        size in prop::sample::select(vec!["70x9x8", "13x12x11", "130x70"]),
        rule in prop::sample::select(vec!["5-8/6-7/2/M", "2-7/3-5/5/M", "1-3/0,2/2/N", "R2,C3,M0,S8..24,B7..20,NM"]),
        edges in prop::sample::select(vec![Edges::Dead, Edges::Wrap]),
        seed in 0..1000_u64,
    ) {
        let mut by_hand = soup(size, 30.0, seed, rule, edges);
        let size = by_hand.size();
        let [room, walls, fixed] = [(80.0, 1), (10.0, 2), (4.0, 3)].map(|(percent, by)| Soup::new(percent, seed + by).grid(size));
        let site = Site::open(size).with(Part::Room, &room).with(Part::Walls, &walls).with(Part::Fixed, &fixed);
        let mut sited = by_hand.clone().in_site(Some(site)).unwrap();
        for _ in 0..5 {
            for cell in size.indices() {
                match [&room, &walls, &fixed].map(|part| part.get(cell) == 1) {
                    [_, false, true] => by_hand.set([(cell.map(i128::from), 1)]),
                    [false, _, _] | [_, true, _] => by_hand.set([(cell.map(i128::from), 0)]),
                    _ => {}
                }
            }
            prop_assert_eq!(sited.grid(), by_hand.grid());
            by_hand.step_reference();
            sited.step();
        }
    }
}

#[test]
fn a_large_world_keeps_its_site_over_many_steps_at_once() {
    let world = soup("256x256x80", 25.0, 1, "5-8/6-7/2/M", Edges::Dead);
    let site = world.site_or_open().shaped(Some(Envelope::Tower));
    let mut leaping = world.in_site(Some(site)).unwrap();
    let mut stepping = leaping.clone();
    leaping.advance(12);
    (0..12).for_each(|_| stepping.step());
    assert_eq!(leaping, stepping);
    assert_eq!(leaping.forced([0, 0, 0]).zip(leaping.forced([128, 9, 40])), Some((0, 1)));
}

#[test]
fn a_named_shape_holds_the_cells_whose_centres_are_inside_it() {
    for size in ["12x7x10", "9x4x9", "8x8x8", "31x20"].map(|size| size.parse().unwrap()) {
        let shapes: [(_, fn([f64; 3]) -> bool); 3] = [
            (Envelope::Ball, |[x, y, z]| x * x + y * y + z * z <= 1.0 + 1e-9),
            (Envelope::Cylinder, |[x, _, z]| x * x + z * z <= 1.0 + 1e-9),
            (Envelope::Pyramid, |[x, y, z]| x.abs().max(z.abs()) <= (y + 1.0) / 2.0 + 1e-9),
        ];
        for (shape, holds) in shapes {
            let room = Site::open(size).shaped(Some(shape)).room().unwrap();
            let centre = |cell: [u32; 3]| {
                [0, 1, 2].map(|i| f64::from(2 * cell[i] + 1) / f64::from(size.sides()[i]) - 1.0)
            };
            assert!(
                size.indices().all(|cell| holds(centre(cell)) == (room.get(cell) == 1)),
                "{shape:?} {size}"
            );
        }
    }
}

#[test]
fn meshes_share_one_plot_and_exports_land_back_on_it() {
    let folder = surveyed();
    let full = folder.json(&format!("{ON_THE_PLOT} --spawn 100 --out full.txt"));
    // The plot has 8 × 3 × 4 cells. The neighbour takes two of them, and adds two columns.
    assert_eq!((&full["size"], &full["population"]), (&json!([10, 4, 3]), &json!(94)));
    assert_eq!(full["massing"]["floor_areas"], json!([414.0, 414.0, 432.0, 432.0]));
    folder.voxlife(&format!("{ON_THE_PLOT} --spawn 0 --axes cad --out core.csv"));
    let core: Vec<_> =
        ["43.25", "39.75", "36.25", "32.75"].map(|z| format!("512353.75,5403219.5,{z}")).into();
    assert_eq!(folder.text("core.csv").lines().collect::<Vec<_>>(), core);
    let saved = open("", folder.read("full.txt"));
    for name in ["a.dxf", "a.glb", "a.obj"] {
        let said = folder.says(&format!("run full.txt --generations 0 --out {name}"), 0);
        assert!(said.contains("does not keep the site"), "{said}");
        let back = open(name, folder.read(name));
        assert_eq!((live(&back), back.plot()), (live(&saved), saved.plot()), "{name}");
        let as_site = folder.json(&format!("run --site {name} --spawn 100 --generations 0"));
        assert_eq!(as_site["massing"]["floor_areas"], full["massing"]["floor_areas"], "{name}");
    }
    assert_eq!(folder.text("a.dxf").matches("INSERT\n8\nWALLS").count(), 6);
    assert!(folder.text("a.obj").contains("\nv 512364.25 5403228.5 45 "));
    let model = gltf::Gltf::from_slice(&folder.read("a.glb")).unwrap();
    assert!(model.nodes().any(|node| node.name() == Some("WALLS")));
    // A print has the storeys' proportions, and no neighbour.
    assert!(
        folder
            .says("run full.txt --generations 0 --pitch 3 --base 0 --out a.stl", 0)
            .contains("24.8 × 19.6 × 14.8 mm")
    );
}

#[test]
fn a_face_that_is_traced_many_times_still_closes_its_solid() {
    let folder = Folder::new();
    folder.write(
        "a.obj",
        block([0.0; 3], [4.0; 3]).replace("f 1 5 7 3", &format!("f{}", " 1 5 7 3".repeat(200))),
    );
    assert_eq!(folder.json("run --site a.obj --spawn 100 --generations 0")["population"], 64);
}

#[test]
fn a_site_that_is_too_large_or_has_no_cell_names_the_option_that_mends_it() {
    let folder = surveyed();
    assert!(folder.says("run --size 8 --wall plot.obj", 1).contains("--size"));
    assert!(folder.says("run --site plot.obj --wall plot.obj", 1).contains("--wall"));
    assert!(folder.says("run --site ball --edges endless", 1).contains("dead or wrapped"));
    assert_eq!(
        folder.json("run --site plot.obj --fit 12 --generations 0")["size"],
        json!([12, 7, 9])
    );
}

#[test]
fn a_save_with_a_site_opens_whole() {
    let world = open("", include_str!("../fixtures/site-2.txt"));
    let site = world.site().unwrap();
    assert_eq!(site.envelope(), Some(Envelope::Ball));
    assert_eq!(site.plot().unwrap().to_string(), "6,8,3.5@100,200,1.75");
    let cells = |part| Vec::from_iter(site.part(part).unwrap().live_cells());
    assert_eq!(
        (cells(Part::Walls), cells(Part::Fixed)),
        (vec![[1, 2, 1], [2, 2, 1]], vec![[0, 0, 0]])
    );
    assert_eq!(live(&world), [[0, 0, 0], [1, 1, 2]]);
    let mut written = Vec::new();
    voxlife::formats::write_save(&world, &[], None, &mut written).unwrap();
    assert_eq!(String::from_utf8(written).unwrap(), include_str!("../fixtures/site-2.txt"));
}

#[test]
fn a_block_against_a_wall_has_its_roof_and_three_sides_exposed() {
    let size = "70x6x5".parse().unwrap();
    let block = Grid::of_box(size, Bounds { min: [62, 3, 1], max: [65, 5, 2] });
    let wall = Grid::of_box(size, Bounds { min: [66, 0, 0], max: [66, 5, 4] });
    let world = Universe::new(block, "4555".parse().unwrap(), Edges::Dead).unwrap();
    let world = world.in_site(Some(Site::open(size).with(Part::Walls, &wall))).unwrap();
    // It is 8 wide, 6 deep and 15 high.
    let Massing { volume, floor_areas, exposed_surface } =
        Massing::of(&world, Some([2.0, 3.0, 5.0]));
    assert_eq!((volume, exposed_surface), (720.0, 48.0 + 2.0 * 120.0 + 90.0));
    assert_eq!(floor_areas, [48.0, 48.0, 48.0, 0.0, 0.0, 0.0]);
}
