//! Exports, opened by programs that others wrote.

use std::{
    collections::BTreeSet,
    io::{Cursor, Read, Write},
};

use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::support::{Folder, live, open, succeeded};

/// No mirror image of it is the same shape, and at 1,2,3 in a 5×6×7 world it stands at these points.
const TWISTED: &str = "1,2,3\n2,2,3\n3,2,3\n3,1,3\n3,1,4\n";
const STANDING: [[i64; 3]; 5] = [[1, 3, 3], [2, 3, 3], [3, 3, 3], [3, 3, 4], [3, 4, 4]];

fn points<'a>(lines: impl Iterator<Item = &'a str>, scale: f64) -> BTreeSet<[i64; 3]> {
    let numbers = |line: &str| {
        line.split([',', ' ']).filter_map(|field| field.parse::<f64>().ok()).collect::<Vec<_>>()
    };
    lines
        .map(numbers)
        .map(|point| [0, 1, 2].map(|axis| (point[axis] * scale).round() as i64))
        .collect()
}

fn twisted(out: &str) -> Folder {
    let folder = Folder::new();
    folder.write("twisted.csv", TWISTED);
    folder.voxlife(&format!("run twisted.csv --size 5x6x7 --generations 0 --pitch 2.5 {out}"));
    folder
}

#[test]
#[ignore = "needs bgolly, from Golly"]
fn golly_runs_our_rle_to_the_same_cells() {
    for (world, algorithm) in [
        ("--size 31x20 --edges wrap", "QuickLife"),
        ("--size 30x21 --rule B36/S23", "QuickLife"),
        ("--size 33x17 --rule 345/2/4 --edges wrap", "Generations"),
        ("--size 40x40 --rule 23/23/60", "Generations"),
        ("--size 90x70 --rule R5,C0,M1,S20..40,B14..33,NM --edges wrap", "Larger than Life"),
        ("--size 70x51 --rule R7,C3,M0,S20..55,B10..45,NC", "Larger than Life"),
        ("--size 66x45 --rule R4,C0,M0,S8..17,B9..14,NN --edges wrap", "Larger than Life"),
        ("--size 300x280 --rule R130,C0,M1,S1..17000,B1..9000,NM", "Larger than Life"),
    ] {
        let folder = Folder::new();
        folder.voxlife(&format!("run {world} --spawn 30 --seed 2 --generations 27 --out ours.rle"));
        succeeded(folder.command("bgolly", "-a").args([
            algorithm,
            "-m",
            "40",
            "-o",
            "theirs.rle",
            "ours.rle",
        ]));
        let ours = open("", folder.read("ours.rle")).generations().nth(13).unwrap();
        let theirs = open("", folder.read("theirs.rle"));
        // bgolly writes no position, so the two are compared from their corners.
        let shape = |world: &voxlife::life::Universe| {
            let corner = world.grid().extent().unwrap().min;
            world
                .grid()
                .cells()
                .map(|([x, y, _], state)| (x - corner[0], y - corner[1], state))
                .collect::<Vec<_>>()
        };
        assert_eq!(shape(&ours), shape(&theirs), "{world}");
    }
}

/// Replaces a cell of a sheet by the number 1, and drops every cached result.
fn typed_over(book: &[u8], sheet: usize, cell: &str) -> Vec<u8> {
    let mut source = ZipArchive::new(Cursor::new(book)).unwrap();
    let mut edited = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..source.len() {
        let mut entry = source.by_index(index).unwrap();
        let mut xml = String::new();
        entry.read_to_string(&mut xml).unwrap();
        let name = entry.enclosed_name().unwrap().display().to_string();
        if name.ends_with(&format!("/sheet{sheet}.xml")) {
            let start = xml.find(&format!("<c r=\"{cell}\"")).unwrap();
            xml.replace_range(
                start..start + xml[start..].find("</c>").unwrap(),
                &format!("<c r=\"{cell}\"><v>1</v>"),
            );
        }
        edited.start_file(name, SimpleFileOptions::default()).unwrap();
        edited
            .write_all(
                xml.replace("</f><v>0</v>", "</f>").replace("</f><v>1</v>", "</f>").as_bytes(),
            )
            .unwrap();
    }
    edited.finish().unwrap().into_inner()
}

#[test]
#[ignore = "needs LibreOffice Calc"]
fn libreoffice_recalculates_an_edited_workbook_to_the_engines_result() {
    for (world, address, cell) in [
        ("--size 12x9 --edges wrap", "D4", "2,2,0"),
        ("--size 6x5x4 --rule 5-8/6-7/2/M", "C9", "1,1,1"),
        ("--size 5x4x2 --rule 2-4/3/2/H --edges wrap", "B2", "0,0,0"),
        ("--size 12x9 --rule R2,C2,S0,3-7,B4-6,12,NC --edges wrap", "D4", "2,2,0"),
        ("--size 6x5x4 --rule R2,C0,M1,S14..22,B10..18,NM", "C9", "1,1,1"),
    ] {
        let folder = Folder::new();
        let world = format!("{world} --spawn 35 --seed 4 --generations 4");
        folder.write("cell.csv", cell);
        folder.voxlife(&format!("export {world} --out plain.xlsx"));
        folder.write("edited.xlsx", typed_over(&folder.read("plain.xlsx"), 3, address));
        let profile = format!("-env:UserInstallation=file://{}", folder.path("profile").display());
        for format in [
            "xlsx",
            "csv:Text - txt - csv (StarCalc):59,34,76,1,,0,false,true,false,false,false,-1",
        ] {
            succeeded(folder.command("soffice", "--headless --convert-to").args([
                format,
                "--outdir",
                "calc",
                &profile,
                "edited.xlsx",
            ]));
        }
        let engine =
            |arguments: &str| live(&open("", folder.voxlife(&format!("run {arguments} --out -"))));
        let expected = engine(&format!("{world} --add cell.csv@1"));
        assert_ne!(expected, engine(&world), "the edit must matter");
        assert_eq!(
            live(&open("sheet.csv", folder.read("calc/edited-Gen 4.csv"))),
            expected,
            "{world}"
        );
        assert_eq!(engine("calc/edited.xlsx --generations 4"), expected);
        std::fs::rename(folder.path("calc/edited-XYZ 4.csv"), folder.path("xyz.csv")).unwrap();
        let layout = if cell == "2,2,0" { "--in-layout heights" } else { "" };
        assert_eq!(engine(&format!("xyz.csv --generations 0 {layout}")), expected);
    }
}

const AUDIT: &str = "
import ezdxf
drawing = ezdxf.readfile('a.dxf')
audit = drawing.audit()
assert not audit.errors and not audit.fixes and len(drawing.blocks['CELL'])
for insert in drawing.modelspace():
    assert insert.dxf.name == 'CELL' and insert.dxf.layer in drawing.layers
    print(insert.dxf.layer, *insert.dxf.insert)
";

#[test]
#[ignore = "needs Debian's python3-ezdxf"]
fn ezdxf_audits_the_drawing_and_finds_it_where_the_cloud_is() {
    let audit = |folder: &Folder| succeeded(folder.command("/usr/bin/python3", "-c").arg(AUDIT));
    assert_eq!(
        points(twisted("--axes cad --out a.csv").text("a.csv").lines(), 0.4),
        STANDING.into()
    );
    for component in ["cube", "sphere", "point"] {
        assert_eq!(
            points(audit(&twisted(&format!("--component {component} --out a.dxf"))).lines(), 0.4),
            STANDING.into()
        );
    }
    let folder = twisted("--out part.stl");
    folder.write("sly.txt", "#0\n#EOF\n#=1+1\nOOO");
    folder.voxlife("export sly.txt --generations 2 --component part.stl --out a.dxf");
    let layers: Vec<String> = audit(&folder).lines().map(|line| line[..8].into()).collect();
    assert_eq!(layers, ["GEN_0000", "GEN_0001", "GEN_0002"].map(|layer| [layer; 3]).concat());
}

#[test]
#[ignore = "needs assimp"]
fn assimp_loads_the_animation_unmirrored() {
    let folder = twisted("--component point --out a.glb");
    succeeded(&mut folder.command("assimp", "export a.glb a.obj"));
    let y_up = STANDING.map(|[x, y, z]| [x, z, -y]);
    assert_eq!(
        points(folder.text("a.obj").lines().filter(|line| line.starts_with("v ")), 0.4),
        y_up.into()
    );
    folder.voxlife("export Glider --generations 4 --component sphere --out b.glb");
    let info = succeeded(&mut folder.command("assimp", "info b.glb"))
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    assert!(
        ["Animations: 1", "Animation Channels: 5", "Faces 3000", "GEN_0004"]
            .iter()
            .all(|fact| info.replace("Faces:", "Faces").contains(fact)),
        "{info}"
    );
}

#[test]
#[ignore = "needs admesh"]
fn admesh_finds_nothing_to_repair_and_the_solid_is_unmirrored() {
    let folder = twisted("--out twisted.stl");
    let mesh = stl_io::read_stl(&mut Cursor::new(folder.read("twisted.stl"))).unwrap();
    let corners: BTreeSet<[i64; 3]> = mesh
        .vertices
        .iter()
        .map(|corner| corner.0.map(|value| (value * 0.4 + 0.5).round() as i64))
        .collect();
    let expected = STANDING
        .into_iter()
        .flat_map(|[x, y, z]| (0..8).map(move |i| [x + i % 2, y + i / 2 % 2, z + i / 4]));
    assert_eq!(corners, expected.collect());
    folder.voxlife("run --size 14 --spawn 30 --seed 1 --generations 0 --out soup.stl");
    folder.voxlife(
        "export GosperGliderGun --generations 60 --stack --base 2 --pitch 2 --out stack.stl",
    );
    for name in ["twisted.stl", "soup.stl", "stack.stl"] {
        let report = succeeded(&mut folder.command("admesh", name))
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        let faults = [
            "Total disconnected facets",
            "Degenerate facets",
            "Edges fixed",
            "Facets removed",
            "Facets added",
            "Facets reversed",
            "Backwards edges",
            "Normals fixed",
        ];
        assert!(faults.iter().all(|fault| report.contains(&format!("{fault} : 0"))), "{report}");
    }
}
