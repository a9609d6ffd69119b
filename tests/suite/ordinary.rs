//! Files as people have them: meshes that are no clean solids, and odd data that is of no matter.

use std::io::{Cursor, Write};

use glam::{Quat, Vec3};
use proptest::prelude::*;
use serde_json::{Value, json};
use voxlife::{
    formats::{self, ReadOptions},
    life::CellIndex,
};

use crate::{
    meshes::{Triangle, cuboid, files, obj},
    support::{Folder, cells, live, open, open_with, refusal, seeded},
};

fn block(sides: [u32; 3]) -> Vec<CellIndex> {
    let [width, height, depth] = sides;
    (0..width * height * depth)
        .map(|i| [i % width, i / width % height, i / width / height])
        .collect()
}

fn both_ways(triangles: &[Triangle]) -> Vec<Triangle> {
    triangles.iter().flat_map(|&[a, b, c]| [[a, b, c], [c, b, a]]).collect()
}

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(*name, zip::write::SimpleFileOptions::DEFAULT).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn two_sided_open_and_thin_meshes_give_their_cells() {
    let solid = cuboid([0.5; 3], [3.5, 4.5, 2.5]);
    assert_eq!(cells("", obj(&both_ways(&solid))), block([3, 2, 4]));
    for sheet in [solid[..2].to_vec(), both_ways(&solid[..2])] {
        assert_eq!(cells("", obj(&sheet)), block([1, 2, 4]));
    }
    assert_eq!(cells("", obj(&cuboid([0.4, 0.5, 0.5], [0.6, 4.5, 2.5]))), block([1, 2, 4]));
    assert_eq!(cells("", obj(&cuboid([0.4, 0.4, 0.5], [0.6, 0.6, 9.5]))), block([1, 9, 1]));
    let finned = [solid, cuboid([3.5, 0.5, 1.2], [5.5, 4.5, 1.4])].concat();
    assert_eq!(cells("", obj(&finned)).len(), 24 + 8);
    assert_eq!(cells("", obj(&cuboid([0.1; 3], [0.2; 3]))).len(), 1);
    // The fan of this U would cover its gap.
    let u = [[0, 0], [5, 0], [5, 3], [4, 3], [4, 1], [1, 1], [1, 3], [0, 3]];
    let corners: String = u.map(|[x, y]| format!("v {x}.5 {y}.5 0\n")).concat();
    assert_eq!(cells("", corners + "f 1 2 3 4 5 6 7 8").len(), 9);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_turned_box_has_only_its_centres_and_a_turned_rod_no_gap(angles in proptest::array::uniform3(0.0..6.0_f32), side in 2.0..9.0_f32) {
        let turn = Quat::from_euler(glam::EulerRot::XYZ, angles[0], angles[1], angles[2]);
        let middle = Vec3::new(10.3, 10.1, 10.6);
        let turned = |half: Vec3| {
            let triangles = cuboid((-half).into(), half.into());
            obj(&Vec::from_iter(triangles.iter().map(|it| it.map(|at| (turn * Vec3::from(at) + middle).into()))))
        };
        let depth = |at: &CellIndex| side / 2.0 - (turn.inverse() * (glam::UVec3::from(*at).as_vec3() - middle)).abs().max_element();
        let [least, most] = [0.005, -0.005].map(|slack| block([21; 3]).iter().filter(|at| depth(at) > slack).count());
        prop_assert!((least..=most).contains(&cells("", turned(Vec3::splat(side / 2.0))).len()));

        let rod = cells("", turned(Vec3::new(8.0, 0.1, 0.1)));
        let touches = |a: &CellIndex, b: &CellIndex| (0..3).all(|i| a[i].abs_diff(b[i]) <= 1);
        let mut joined = vec![rod[0]];
        while let Some(next) = rod.iter().find(|cell| !joined.contains(cell) && joined.iter().any(|other| touches(cell, other))) {
            joined.push(*next);
        }
        prop_assert!(joined.len() == rod.len() && (9..=26).contains(&rod.len()), "{:?}", rod);
    }
}

#[test]
fn odd_data_in_stl_obj_and_ply_is_of_no_matter() {
    let [stl, _, obj, _, ply] = files(&cuboid([0.5; 3], [3.5, 4.5, 2.5]));
    let (obj, ply) = (String::from_utf8(obj).unwrap(), String::from_utf8(ply).unwrap());
    let (header, body) = ply.split_once("end_header\n").unwrap();
    let odd_properties = "float z\nproperty int64 label.id\nproperty float light_(PCV)";
    let with_attributes =
        stl[84..].chunks(50).flat_map(|record| [&record[..48], &[2, 0, 7, 7]].concat());
    for (name, file) in [
        ("a.stl", [&stl[..], &b"Exported by some program. ".repeat(4)].concat()),
        ("a.stl", [&stl[..], &[0; 100]].concat()),
        ("a.stl", [&stl[..80], &[0; 4], &stl[84..]].concat()),
        ("a.stl", stl[..84].iter().copied().chain(with_attributes).collect()),
        (
            "a.obj",
            format!(
                "vn -1.#IND nan 0\nvt 0.5\nusemtl\n{}",
                obj.replace("-1\n", "-1 # a face\n").replace(".5\n", ".5 1 0 0 1\n")
            )
            .into(),
        ),
        (
            "a.ply",
            format!(
                "{}end_header\n{}",
                header.replace("float z", odd_properties),
                body.replace(".5\n", ".5 9000000000 nan\n").replace("0.5", ".5")
            )
            .into(),
        ),
    ] {
        assert_eq!(cells(name, file), block([3, 2, 4]), "{name}");
    }
    assert!(refusal("a.stl", "solid a\nendsolid a").contains("no triangles"));
}

/// A box of 3×2×4 cells, with its buffer's bytes. Accessor 1 moves each corner 2 along x.
fn gltf() -> (Value, Vec<u8>) {
    let corners = cuboid([0.5; 3], [3.5, 2.5, 4.5]).concat();
    let numbers = corners.as_flattened().iter().chain([[2.0, 0.0, 0.0]; 36].as_flattened());
    let accessor = |offset: u32| json!({"bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": 36, "type": "VEC3"});
    let document = json!({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [accessor(0), accessor(432)],
        "bufferViews": [{"buffer": 0, "byteLength": 864}], "buffers": [{"uri": "the%20box.bin"}],
    });
    (document, numbers.flat_map(|number| number.to_le_bytes()).collect())
}

#[test]
fn gltf_opens_whatever_its_scenes_and_stands_as_its_targets_and_joints_say() {
    let (plain, buffer) = gltf();
    let folder = Folder::new();
    folder.write("the box.bin", &buffer);
    let read = |changes: Value| {
        let mut document = plain.clone();
        changes.as_object().unwrap().iter().for_each(|(key, value)| document[key] = value.clone());
        folder.write("a.gltf", document.to_string());
        let pattern = formats::read_file(&folder.path("a.gltf"), &ReadOptions::default());
        pattern.map(|pattern| pattern.cells().size().sides()).map_err(|error| error.cause)
    };
    let inside: String = buffer.iter().map(|byte| format!("%{byte:02x}")).collect();
    for changes in [
        json!({"scenes": [{}, {"nodes": [0]}]}),
        json!({"scenes": [], "nodes": []}),
        json!({"extensionsUsed": ["KHR_draco_mesh_compression"], "animations": [{"channels": 7}], "images": [{"uri": "gone.png"}]}),
        json!({"buffers": [{"uri": format!("data:application/octet-stream,{inside}")}]}),
        json!({"nodes": [{"mesh": 0, "translation": [612345678.0, 0, 0]}]}),
    ] {
        assert_eq!(read(changes), Ok([3, 2, 4]));
    }

    // Each of these adds a second box, 2 further along x.
    let two = |second: Value, accessor: Value| {
        let joint = json!({"translation": [2, 0, 0]});
        let with_primitive = json!([plain["meshes"][0], {"primitives": [second], "weights": [1]}]);
        let (zeros, weights) =
            (json!({"count": 36}), json!({"bufferView": 1, "componentType": 5121, "count": 36}));
        let views = json!([plain["bufferViews"][0], {"buffer": 1, "byteLength": 144}, {"buffer": 2, "byteLength": 36}]);
        let counting: String = (0..36).map(|index| format!("%{index:02x}")).collect();
        read(json!({
            "scenes": [{"nodes": [0, 1, 2]}], "nodes": [{"mesh": 0}, {"mesh": 1, "skin": 0}, joint], "skins": [{"joints": [2]}],
            "meshes": with_primitive, "accessors": [plain["accessors"][0], accessor, zeros, weights], "bufferViews": views,
            "buffers": [plain["buffers"][0], {"uri": format!("data:,{}", "%01%00%00%00".repeat(36))}, {"uri": format!("data:,{counting}")}],
        }))
    };
    let morphed = json!({"attributes": {"POSITION": 0}, "targets": [{"POSITION": 1}]});
    let sparse = json!({"count": 36, "indices": {"bufferView": 2, "componentType": 5121}, "values": {"bufferView": 0, "byteOffset": 432}});
    assert_eq!(two(morphed.clone(), plain["accessors"][1].clone()), Ok([5, 2, 4]));
    assert_eq!(
        two(morphed, json!({"componentType": 5126, "count": 36, "sparse": sparse})),
        Ok([5, 2, 4])
    );
    assert_eq!(
        two(json!({"attributes": {"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 3}}), json!({})),
        Ok([5, 2, 4])
    );

    for (changes, cause) in [
        (json!({"buffers": [{"uri": "../box.bin"}]}), "outside its folder"),
        (json!({"buffers": [{"uri": "gone.bin"}]}), "not beside it"),
        (json!({"extensionsRequired": ["KHR_draco_mesh_compression"]}), "draco"),
        (json!({"nodes": [{"mesh": 0, "children": [0]}]}), "damaged"),
    ] {
        assert!(read(changes).unwrap_err().contains(cause), "{cause}");
    }
}

#[test]
fn survey_coordinates_keep_their_precision() {
    let [_, stl, obj, _, ply] = files(&cuboid([7.0, 0.1, 0.1], [9.0, 0.9, 0.5]));
    let options = ReadOptions { pitch: Some([0.2; 3]), ..ReadOptions::default() };
    for file in [stl, obj, ply] {
        let far = String::from_utf8(file)
            .unwrap()
            .replace("7 0.", "61234567.1 0.")
            .replace("9 0.1 ", "61234567.7 0.1 ")
            .replace("9 0.9 ", "61234567.7 0.9 ");
        let far = far.replace("0.61234567.7", "0.9");
        assert_eq!(open_with("", far, &options, None).grid().bounds().unwrap().sides(), [3, 2, 4]);
    }
}

#[test]
fn a_3mf_places_its_components_and_our_own_comes_back() {
    let triangles = cuboid([0.5; 3], [2.5, 1.5, 2.5]);
    let vertices: String = triangles
        .concat()
        .iter()
        .map(|[x, y, z]| format!(r#"<vertex x="{x}" y="{y}" z="{z}"/>"#))
        .collect();
    let faces: String = (0..12)
        .map(|i| format!(r#"<triangle v1="{}" v2="{}" v3="{}"/>"#, 3 * i, 3 * i + 1, 3 * i + 2))
        .collect();
    let part = format!(r#"<model><object id="1"><mesh>{vertices}{faces}</mesh></object></model>"#);
    let root = r#"<model><object id="1"><component p:path="/3D/b.model" objectid="1"/></object>
        <build><item objectid="1"/><item objectid="1" transform="-1 0 0 0 1 0 0 0 1 1 0 0"/></build></model>"#;
    assert_eq!(cells("", zipped(&[("3D/a.model", root), ("3D/b.model", &part)])), block([4, 2, 1]));
    assert!(refusal("", zipped(&[("3D/a.model", root)])).contains("not there"));

    let folder = Folder::new();
    folder.voxlife("run --size 7x6x5 --preset boil --seed 2 --generations 0 --base 2 --out a.3mf");
    folder.voxlife("run --size 7x6x5 --preset boil --seed 2 --generations 0 --out a.csv");
    assert_eq!(cells("a.3mf", folder.read("a.3mf")), cells("a.csv", folder.read("a.csv")));
}

#[test]
fn ordinary_tables_and_patterns_open() {
    let glider = cells("", "bo$2bo$3o!");
    for text in [
        "X,Y\n[mm],[mm]\n1,0\n2,1\n0,2\n1,2\n2,2",
        "#N Glider #C It flies. x = 3, y = 3, rule = B3/S23 bo$2b o$3o!",
        "#C Found in a soup.\n[M2]\n.*$..*$***$\n4 0 0 0 1",
        "! A glider\n5k10h@!\n.O\n2.O\n3O",
    ] {
        assert_eq!(cells("", text), glider, "{text}");
    }
    let states = |text: &str| Vec::from_iter(open("", text).grid().cells().map(|(_, state)| state));
    assert_eq!(states("[M2]\n#R 345/2/4\n1 1 3 0 2\n2 0 0 0 1"), [1, 3, 2]);
    assert_eq!(states("#MCell 4\n#GAME Generations\n#RULE 2/3/64\n#L XaA2bB"), [24, 25, 50, 50]);
    assert_eq!(open("", "x = 1, y = 1, rule = g4b2s345\nA!").rule(), "345/2/4".parse().unwrap());
}

#[test]
fn a_pictures_ground_is_what_its_border_shows() {
    for [ground, ink] in [
        [[0, 0, 0, 255], [255; 4]],
        [[0, 0, 0, 255], [200, 0, 0, 255]],
        [[0; 4], [255; 4]],
        [[255; 4], [0, 0, 0, 255]],
    ] {
        let picture = image::RgbaImage::from_fn(6, 5, |x, y| {
            image::Rgba(if y == 2 && x > 2 { ink } else { ground })
        });
        let mut png = Cursor::new(Vec::new());
        picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
        assert_eq!(live(&open("", png.into_inner())), [13, 14, 15].map(|x| [x, 12, 0]));
    }
}

#[test]
fn a_small_ods_that_repeats_much_text_is_refused() {
    for text in ["word ".repeat(100), r#"<text:s text:c="900000"/>"#.into()] {
        let content = format!(
            r#"<table:table><table:table-row table:number-rows-repeated="2800"><table:table-cell table:number-columns-repeated = "2800"
            office:value-type="string"><text:p>{text}</text:p></table:table-cell></table:table-row></table:table>"#
        );
        assert!(refusal("a.ods", zipped(&[("content.xml", &content)])).contains("limit"));
    }
}
