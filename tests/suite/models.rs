//! Models as their own programs mean them, and forms that stand on a plot.

use std::{
    collections::HashSet,
    io::{Cursor, Write},
};

use voxlife::life::{CellIndex, Unit, Universe, Up};
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{
    meshes::{Triangle, cuboid, obj},
    support::{Folder, live, open, refusal},
};

/// The width, height and depth of the live cells, and their number.
fn measured(world: &Universe) -> ([u32; 3], u64) {
    let [low, high] = world.extent().unwrap();
    ([0, 1, 2].map(|axis| (high[axis] - low[axis] + 1) as u32), world.population())
}

/// A box with this many cells along X, Y and Z, from a cell on.
fn block(first: [f32; 3], cells: [f32; 3]) -> Vec<Triangle> {
    cuboid(first.map(|at| at - 0.5), [0, 1, 2].map(|axis| first[axis] + cells[axis] - 0.5))
}

fn zipped(files: &[(&str, String)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn object(id: u32, triangles: &[Triangle]) -> String {
    let vertex = |[x, y, z]: &[f32; 3]| format!(r#"<vertex x="{x}" y="{y}" z="{z}"/>"#);
    let face =
        |i: usize| format!(r#"<triangle v1="{}" v2="{}" v3="{}"/>"#, 3 * i, 3 * i + 1, 3 * i + 2);
    let vertices: String = triangles.as_flattened().iter().map(vertex).collect();
    let faces: String = (0..triangles.len()).map(face).collect();
    format!(
        r#"<object id="{id}"><mesh><vertices>{vertices}</vertices><triangles>{faces}</triangles></mesh></object>"#
    )
}

fn model(unit: &str, objects: &str, items: &str) -> (&'static str, String) {
    (
        "3D/3dmodel.model",
        format!(
            r#"<model unit="{unit}"><resources>{objects}</resources><build>{items}</build></model>"#
        ),
    )
}

#[test]
fn an_obj_stands_as_its_program_means_it() {
    let tower = obj(&block([0.0; 3], [2.0, 8.0, 4.0]));
    for (header, sides) in [
        ("# Blender 4.2.0\n# www.blender.org\n", [2, 8, 4]),
        ("\u{feff}# Blender v2.93.1 OBJ File: ''\r\n", [2, 8, 4]),
        ("# 3ds Max Wavefront OBJ Exporter v0.97b\n", [2, 8, 4]),
        ("# Created by FreeCAD\n", [2, 4, 8]),
        ("o blender\n", [2, 4, 8]),
    ] {
        assert_eq!(measured(&open("a.obj", format!("{header}{tower}"))).0, sides, "{header}");
    }
    let folder = Folder::new();
    folder.write("a.obj", format!("# Blender 4.2.0\n{tower}"));
    assert_eq!(
        measured(&open("", folder.voxlife("run a.obj --in-up z --generations 0 --out -"))).0,
        [2, 4, 8]
    );
}

#[test]
fn a_form_goes_out_as_an_obj_where_its_plot_came_from() {
    let folder = Folder::new();
    let (low, high) = ([100.0, 7.0, -260.0], [130.0, 42.0, -200.0]);
    folder.write("plot.obj", format!("# Blender 4.2.0\n{}", obj(&cuboid(low, high))));
    folder
        .voxlife("run --site plot.obj --in-pitch 3,3,3.5 --spawn 100 --generations 0 --out a.txt");
    folder.voxlife("run a.txt --generations 0 --out a.obj");
    let text = folder.text("a.obj");
    for axis in 0..3 {
        let values = text
            .lines()
            .filter_map(|line| line.strip_prefix("v "))
            .map(|line| line.split(' ').nth(axis).unwrap().parse::<f32>().unwrap());
        assert_eq!(
            [values.clone().fold(f32::MAX, f32::min), values.fold(f32::MIN, f32::max)],
            [low[axis], high[axis]]
        );
    }
    assert_eq!(
        folder.voxlife("run a.txt --replace a.obj --generations 0 --out -"),
        folder.text("a.txt")
    );
}

#[test]
fn a_save_of_version_3_keeps_its_unit_and_its_up_axis() {
    let world = open("", include_str!("../fixtures/site-3.txt"));
    let site = world.site().unwrap();
    assert_eq!((site.unit(), site.up(), live(&world)), (Unit::Foot, Up::Y, vec![[0, 1, 0]]));
    let folder = Folder::new();
    folder.write("a.txt", include_str!("../fixtures/site-3.txt"));
    assert!(
        folder
            .voxlife("run a.txt --generations 0")
            .contains("volume 1,200 ft³, floor area 100 ft²")
    );
    assert_eq!(folder.voxlife("run a.txt --generations 0 --out -"), folder.text("a.txt"));
}

#[test]
fn a_3mf_is_read_in_millimetres_with_its_moves() {
    for (unit, scale) in [
        ("micron", 0.001),
        ("centimeter", 10.0),
        ("inch", 25.4),
        ("foot", 304.8),
        ("meter", 1000.0),
    ] {
        let small: Vec<Triangle> = block([0.0; 3], [4.0, 3.0, 2.0])
            .iter()
            .map(|face| face.map(|corner| corner.map(|at| at / scale)))
            .collect();
        let items = format!(
            r#"<item objectid="1"/><item objectid="1" transform="1 0 0 0 1 0 0 0 1 {} 0 0"/>"#,
            10.0 / scale
        );
        assert_eq!(
            measured(&open("a.3mf", zipped(&[model(unit, &object(1, &small), &items)]))),
            ([14, 2, 3], 48),
            "{unit}"
        );
    }
    assert!(refusal("a.3mf", zipped(&[model("ell", "", "")])).contains("is no unit"));
}

#[test]
fn a_slicers_volumes_cut_their_own_object_or_are_left_out() {
    let (body, bar) = (block([0.0; 3], [6.0, 5.0, 4.0]), block([2.0, 1.0, 1.0], [30.0, 2.0, 2.0]));
    let other = object(9, &block([20.0, 0.0, 0.0], [4.0; 3]));
    let items = r#"<item objectid="1"/><item objectid="9"/>"#;
    for (prusa, bambu, gone) in [
        ("NegativeVolume", "negative_part", 16),
        ("SupportBlocker", "support_blocker", 0),
        ("ParameterModifier", "modifier_part", 0),
    ] {
        let joined = object(1, &[body.clone(), bar.clone()].concat()) + &other;
        let runs = format!(
            r#"<config><object id="1"><volume firstid="0" lastid="11"/><volume firstid="12" lastid="23"><metadata key="volume_type" value="{prusa}"/></volume></object></config>"#
        );
        let apart = format!(
            r#"{}{}{other}<object id="1"><components><component objectid="2"/><component objectid="3"/></components></object>"#,
            object(2, &body),
            object(3, &bar)
        );
        let parts = format!(
            r#"<config><object id="1"><part id="2" subtype="normal_part"/><part id="3" subtype="{bambu}"/></object></config>"#
        );
        for files in [
            [model("millimeter", &joined, items), ("Metadata/Slic3r_PE_model.config", runs)],
            [model("millimeter", &apart, items), ("Metadata/model_settings.config", parts)],
        ] {
            assert_eq!(
                measured(&open("a.3mf", zipped(&files))),
                ([24, 4, 5], 120 + 64 - gone),
                "{}",
                files[1].1
            );
        }
    }
}

/// A drawing from codes and values with spaces between them.
fn dxf(blocks: &str, entities: &str) -> String {
    let all = format!(
        "0 SECTION 2 BLOCKS {blocks} 0 ENDSEC 0 SECTION 2 ENTITIES {entities} 0 ENDSEC 0 EOF"
    );
    all.split_whitespace().map(|word| format!("{word}\n")).collect()
}

fn faces(triangles: &[Triangle]) -> String {
    let corner = |(i, [x, y, z]): (usize, &[f32; 3])| format!(" 1{i} {x} 2{i} {y} 3{i} {z}");
    triangles
        .iter()
        .map(|face| format!(" 0 3DFACE{}", face.iter().enumerate().map(corner).collect::<String>()))
        .collect()
}

#[test]
fn a_solid_in_a_drawing_is_filled_however_it_is_written() {
    let house = block([0.0; 3], [4.0, 3.0, 2.0]);
    let corners = |before: &str| -> String {
        house
            .as_flattened()
            .iter()
            .map(|[x, y, z]| format!(" {before} 10 {x} 20 {y} 30 {z}"))
            .collect()
    };
    let polyfaces: String = (0..12)
        .map(|i| format!(" 0 VERTEX 70 128 71 {} 72 -{} 73 {}", 3 * i + 1, 3 * i + 2, 3 * i + 3))
        .collect();
    let indices: String =
        (0..12).map(|i| format!(" 90 3 90 {} 90 {} 90 {}", 3 * i, 3 * i + 1, 3 * i + 2)).collect();
    let in_block =
        format!("0 BLOCK 2 HOUSE {} 0 ENDBLK 0 BLOCK 2 TREE 0 CIRCLE 0 ENDBLK", faces(&house));
    for (blocks, entities) in [
        ("", faces(&house)),
        ("", format!("0 POLYLINE 70 64 {} {polyfaces} 0 SEQEND", corners("0 VERTEX 70 192"))),
        ("", format!("0 MESH 71 2 91 0 92 36 {} 93 48 {indices} 94 0 95 0 90 0", corners(""))),
        (&in_block, "0 INSERT 2 HOUSE 10 7 0 INSERT 2 TREE 10 30 0 POINT 8 Defpoints 10 40".into()),
    ] {
        assert_eq!(measured(&open("a.dxf", dxf(blocks, &entities))), ([4, 2, 3], 24), "{entities}");
    }
    let shrunk = "0 INSERT 2 HOUSE 41 0.2 42 0.2 43 0.2 10 9";
    assert_eq!(
        measured(&open("a.dxf", dxf(&in_block, &format!("0 INSERT 2 HOUSE {shrunk}")))),
        ([10, 2, 3], 25)
    );
    assert!(
        refusal("a.dxf", dxf("0 BLOCK 2 A 0 3DSOLID 0 ENDBLK", "0 INSERT 2 A")).contains("ACIS")
    );
}

#[test]
fn a_model_of_a_cell_or_two_says_its_size_and_the_flag() {
    let folder = Folder::new();
    folder.write("a.obj", obj(&cuboid([-0.3; 3], [1.25, 0.3, 0.3])));
    let said = folder.says("run a.obj --generations 0", 0);
    assert!(said.contains("1.55×0.6×0.6") && said.contains("--fit"), "{said}");
}

#[test]
fn a_boundary_of_a_history_rule_is_refused_until_it_is_dropped() {
    let folder = Folder::new();
    folder.write("a.rle", "x = 3, y = 2, rule = LifeHistory\n2AF$2A!");
    folder.write("a.mc", "[M2]\n#R LifeSuper\n1 1 1 1 1\n1 6 0 0 0\n2 1 2 0 0\n");
    for file in ["a.rle", "a.mc"] {
        assert!(folder.says(&format!("run {file}"), 1).contains("--drop-boundary"));
        assert_eq!(folder.json(&format!("run {file} --drop-boundary"))["population"], 4);
    }
}

#[test]
fn of_a_timeline_the_frame_of_the_files_generation_is_read() {
    let folder = Folder::new();
    let frames = "#FRAMES 2 0 2^2\n*$\n4 1 0 0 0\n#FRAME 0 2\n**$\n4 3 0 0 0\n#FRAME 1 4\n";
    for (generation, cells) in [(0, 1), (4, 2)] {
        folder.write("a.mc", format!("[M2]\n#G {generation}\n{frames}"));
        assert_eq!(folder.json("run a.mc --generations 0")["population"], cells);
        assert!(!folder.says("run a.mc --generations 0", 0).contains("cut short"));
    }
    folder.write("a.mc", format!("[M2]\n{}", frames.replace("S 2", "S 3")));
    assert!(folder.says("run a.mc", 0).contains("cut short"));
    assert!(
        folder.says("run --preset bosco --seed 1 --generations 0 --out b.mc", 0).contains(".rle")
    );
}

/// Whether all cells are joined by faces, and the ground floor is at least half of the largest.
fn stands(world: &Universe) -> bool {
    let mut left: HashSet<CellIndex> = live(world).into_iter().collect();
    let floor = |y| live(world).iter().filter(|cell| cell[1] == y).count();
    let mut next = vec![live(world)[0]];
    while let Some(cell) = next.pop() {
        if left.remove(&cell) {
            next.extend((0..6).map(|face| {
                std::array::from_fn(|axis| {
                    cell[axis].wrapping_add_signed(i32::from(axis == face / 2) * [1, -1][face % 2])
                })
            }));
        }
    }
    let height = world.size().height();
    left.is_empty() && 2 * floor(height - 1) >= (0..height).map(floor).max().unwrap()
}

#[test]
fn on_a_plot_the_preset_and_the_finds_stand_and_have_the_floor_area_that_is_asked() {
    let folder = Folder::new();
    folder.write("plot.obj", obj(&cuboid([0.0; 3], [60.0, 45.0, 70.0])));
    folder.write("core.obj", obj(&cuboid([27.0, 18.0, 0.0], [33.0, 24.0, 70.0])));
    let site = "--site plot.obj --fixed core.obj --in-pitch 3,3,3.5";
    assert!(stands(&open("", folder.voxlife(&format!("run --preset terraces {site} --out -")))));
    let found =
        folder.json(&format!("explore {site} --floor-area 15000 --tries 320 --seed 1 --count 6"));
    assert_eq!(found["finds"].as_array().unwrap().len(), 6);
    for find in found["finds"].as_array().unwrap() {
        let args: Vec<_> =
            find["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap()).collect();
        let world = open(
            "",
            folder.voxlife(&format!(
                "run {} --generations {} --out -",
                args.join(" "),
                find["generations"]
            )),
        );
        let area = world.population() as f64 * 9.0;
        assert!(
            stands(&world) && find["floor_area"] == area && (area / 15000.0 - 1.0).abs() < 0.12,
            "{find}"
        );
    }
}
