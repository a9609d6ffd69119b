//! Meshes, drawings and pictures as cells.

use std::io::Cursor;

use proptest::prelude::*;
use voxlife::{
    formats::{self, Axes, ReadOptions, Up},
    life::CellIndex,
};

use crate::support::{Folder, cells, live, open, open_with, refusal, seeded};

pub type Triangle = [[f32; 3]; 3];

pub fn cuboid(low: [f32; 3], high: [f32; 3]) -> Vec<Triangle> {
    let corner = |bits: usize| [0, 1, 2].map(|axis| [low, high][bits >> axis & 1][axis]);
    let faces =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    faces
        .into_iter()
        .flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]].map(|face| face.map(corner)))
        .collect()
}

fn spelt([x, y, z]: [f32; 3]) -> String {
    format!("{x} {y} {z}")
}

pub fn obj(triangles: &[Triangle]) -> String {
    let face = |&[a, b, c]: &Triangle| {
        format!("v {}\nv {}\nv {}\nf -3 \\\n-2 -1\n", spelt(a), spelt(b), spelt(c))
    };
    triangles.iter().map(face).collect()
}

/// The same triangles in each format.
pub fn files(triangles: &[Triangle]) -> [Vec<u8>; 5] {
    let count = triangles.len() as u32;
    let corners = triangles.as_flattened();
    let mut stl = [format!("{:80}", "solid, but binary").as_bytes(), &count.to_le_bytes()].concat();
    for triangle in triangles {
        stl.extend(
            [0.0; 3]
                .iter()
                .chain(triangle.as_flattened())
                .flat_map(|value| value.to_le_bytes())
                .chain([0; 2]),
        );
    }
    let facet = |&[a, b, c]: &Triangle| {
        let [a, b, c] = [a, b, c].map(spelt);
        format!(
            "SOLID\r\nFACET NORMAL nan 0 0\r\nOUTER LOOP\r\nVERTEX {a}\r\nVERTEX {b}\r\nVERTEX {c}\r\nENDLOOP\r\nENDFACET\r\nENDSOLID\r\n"
        )
    };
    let header = |format: &str| {
        let vertices = format!(
            "element vertex {}\nproperty float x\nproperty float y\nproperty float z",
            3 * count
        );
        format!(
            "ply\nformat {format} 1.0\n{vertices}\nelement face {count}\nproperty list uchar uint vertex_indices\nend_header\n"
        )
    };
    let mut ply = header("binary_big_endian").into_bytes();
    ply.extend(corners.as_flattened().iter().flat_map(|value| value.to_be_bytes()));
    let mut text_ply = header("ascii");
    text_ply.extend(corners.iter().map(|&corner| spelt(corner) + "\n"));
    for first in (0..3 * count).step_by(3) {
        ply.extend([3].into_iter().chain((first..first + 3).flat_map(u32::to_be_bytes)));
        text_ply += &format!("3 {first} {} {}\n", first + 1, first + 2);
    }
    [
        stl,
        triangles.iter().map(facet).collect::<String>().into(),
        obj(triangles).into(),
        ply,
        text_ply.into(),
    ]
}

fn into_world(size: &str) -> ReadOptions {
    ReadOptions { world: size.parse().ok(), axes: Axes::Cad, ..ReadOptions::default() }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_cell_lives_if_its_centre_is_in_any_of_some_boxes_even_with_a_hole_or_a_wrong_face(
        boxes in proptest::collection::vec(([0..12_u8, 0..12, 0..12], [2..12_u8, 2..12, 2..12]), 1..5),
        fault in 0..24_usize,
    ) {
        // On halves, so that faces touch each other and pass through centres.
        let boxes: Vec<_> = boxes.into_iter().map(|(low, sides)| {
            [0, 1].map(|far| [0, 1, 2].map(|i| f32::from(low[i] + far * sides[i]) / 2.0))
        }).collect();
        let mut triangles: Vec<_> = boxes.iter().flat_map(|&[low, high]| cuboid(low, high)).collect();
        match fault {
            ..12 => _ = triangles.remove(fault),
            _ => triangles[fault - 12].reverse(),
        }
        let all = (0..12 * 12 * 12).map(|i| [i % 12, i / 12 % 12, i / 144]);
        let is_inside = |&[x, y, z]: &CellIndex| boxes.iter().any(|[low, high]| {
            [x, z, 11 - y].into_iter().enumerate().all(|(i, at)| (low[i]..high[i]).contains(&(at as f32)))
        });
        let expected: Vec<_> = all.filter(is_inside).collect();
        for file in files(&triangles) {
            prop_assert_eq!(&live(&open_with("a", file, &into_world("12"), None)), &expected);
        }
    }

    #[test]
    fn a_damaged_file_never_panics(place in 0.0..1.0, byte: u8, is_cut: bool) {
        let folder = Folder::new();
        let mut all = files(&cuboid([0.0; 3], [3.0; 3])).to_vec();
        for name in ["a.glb", "a.dxf"] {
            let mut export = voxlife::cad::Export::new(folder.path(name));
            export.steps = 1;
            export.write(open("", "OOO").generations()).unwrap();
            all.push(folder.read(name));
        }
        for (index, mut file) in all.into_iter().enumerate() {
            let at = (place * (file.len() - 12) as f64) as usize + 8;
            if is_cut { file.truncate(at) } else { file[at] = byte }
            let read = formats::read_bytes("a.stl", &file, &into_world("9"));
            // Text that is cut between two solids, faces or numbers may still be whole.
            prop_assert!(!is_cut || [1, 2, 4].contains(&index) || read.is_err(), "{}", index);
        }
    }
}

#[test]
fn a_ball_has_its_volume_at_any_fit() {
    let at = |ring: u32, step: u32| {
        let (radius, drop) = (ring as f32 / 60.0 * std::f32::consts::PI).sin_cos();
        let (y, x) = ((step % 120) as f32 / 120.0 * std::f32::consts::TAU).sin_cos();
        [x * radius, y * radius, -drop].map(|value| 500.0 * value - 9000.0)
    };
    let quads = (0..60 * 120)
        .map(|i| [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(up, on)| at(i / 120 + up, i % 120 + on)));
    let [stl, ..] =
        files(&quads.flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect::<Vec<_>>());
    assert!(refusal("a.stl", &stl).contains("limit"));
    for side in [21, 60] {
        let options = ReadOptions { fit: Some(side), ..ReadOptions::default() };
        let world = open_with("a.stl", &stl, &options, None);
        assert_eq!(world.grid().bounds().unwrap().sides(), [side; 3]);
        let ideal = f64::from(side).powi(3) * std::f64::consts::FRAC_PI_6;
        assert!((world.grid().population() as f64 / ideal - 1.0).abs() < 0.03);
    }
}

#[test]
fn with_y_up_nothing_is_mirrored_and_a_piece_between_centres_is_reported() {
    let mut triangles = cuboid([0.5, 1.5, -3.5], [1.5, 2.5, -2.5]);
    triangles.extend(cuboid([3.2, 1.2, -1.8], [3.8, 1.8, -1.2]));
    let mut options = into_world("5x6x7");
    options.up = Some(Up::Y);
    assert_eq!(live(&open_with("", obj(&triangles), &options, None)), [[1, 3, 3]]);
    assert_eq!(live(&open_with("", "v 1 2 -3", &options, None)), [[1, 3, 3]]);
    let notes = formats::read_bytes("", obj(&triangles).as_bytes(), &options).unwrap().notes;
    let small =
        "the mesh measures 3.3×1.3×2.3, which is too small for this pitch, so it gives only 1 cell";
    assert_eq!(notes, ["1 piece of the mesh holds no cell's centre, and is left out", small]);
}

#[test]
fn our_own_solids_and_drawings_come_back_at_their_generation() {
    let folder = Folder::new();
    for world in ["Glider --size 20x16", "--size 7x6x5 --preset boil --seed 2"] {
        let wanted =
            live(&open("", folder.voxlife(&format!("run {world} --generations 2 --out -"))));
        for (written, name) in [
            ("run --force --generations 2", "a.stl"),
            ("export --force --generations 3", "a.dxf"),
            ("export --force --generations 3 --component sphere", "a.glb"),
            ("export --force --generations 3 --component point", "a.glb"),
        ] {
            folder.voxlife(&format!("{written} {world} --pitch 2.5 --out {name}"));
            let back = format!(
                "run {world} --rule B/S --replace {name}@2 --in-pitch 2.5 --generations 2 --out -"
            );
            assert_eq!(live(&open("", folder.voxlife(&back))), wanted, "{written} {name}");
        }
    }
    assert!(folder.says("run Glider --replace a.dxf@9", 1).contains("from 0 to 3"));
    let at_rest =
        |name: &str| folder.json(&format!("run {name} --generations 0"))["population"].clone();
    let start = at_rest("--size 7x6x5 --preset boil --seed 2");
    assert_eq!(
        ["a.glb --in-pitch 2.5", "a.dxf --in-pitch 2.5"].map(at_rest),
        [start.clone(), start]
    );
}

#[test]
fn grouped_turned_and_arrayed_inserts_are_each_a_cell() {
    let drawing = "0 SECTION 2 BLOCKS 0 BLOCK 2 PAIR 10 1 20 0 0 INSERT 2 CELL 10 1 20 0 0 INSERT 2 CELL 10 2 20 0 0 ENDBLK 0 ENDSEC \
        0 SECTION 2 ENTITIES 0 INSERT 2 pair 10 3 20 1 50 90 0 INSERT 2 CELL 10 0 20 4 70 2 44 2 \
        0 INSERT 2 CELL 10 -5 20 0 210 0 220 0 230 -1 0 POINT 10 0 20 0 0 ENDSEC 0 EOF";
    let world = open_with("", drawing.replace(' ', "\n"), &into_world("6x5"), None);
    assert_eq!(live(&world), [[0, 0, 0], [2, 0, 0], [3, 2, 0], [3, 3, 0], [0, 4, 0], [5, 4, 0]]);
    let endless = drawing.replacen("INSERT 2 CELL", "INSERT 2 PAIR", 1).replace(' ', "\n");
    assert!(refusal("", endless).contains("16 deep"));
}

#[test]
fn dark_opaque_pixels_are_cells() {
    let pixels = [[0, 0, 0, 255], [0, 0, 0, 20], [255, 255, 0, 255], [0, 0, 200, 255]];
    let picture = image::RgbaImage::from_fn(8, 2, |x, _| image::Rgba(pixels[x as usize / 2]));
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let png = png.into_inner();
    assert_eq!(cells("", &png)[..4], [0, 1, 6, 7].map(|x| [x, 0, 0]));
    let mut options = into_world("4x1");
    options.fit = Some(4);
    assert_eq!(live(&open_with("", &png, &options, None)), [[0, 0, 0], [3, 0, 0]]);
    assert!(refusal("a.png", &png[..png.len() / 2]).contains("not a whole PNG"));
}
