//! The font and the heightmap: built in, and replaced file by file from `--res`.

use std::{fs, io, path::Path};

use anyhow::{Result, ensure};
use bevy::prelude::*;
use include_dir::{Dir, include_dir};

use super::{
    font::{Font, Glyph, file_names},
    heightmap::Heightmap,
    hud::Hud,
};
use crate::{console::note_all, window::prelude::*};

pub fn plugin(app: &mut App) {
    let (font, heightmap, faults) = load(app.world().resource::<SceneOptions>().res.as_deref());
    app.world_mut().spawn((Name::new("HUD"), Hud::default(), font));
    app.world_mut().spawn((Name::new("Terrain"), heightmap));
    note_all(&faults);
    if !faults.is_empty() {
        let notice = Action::Complain(faults[..faults.len().min(3)].join(". "));
        app.world_mut().write_message(Intent::from(notice));
    }
}

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/res");
const LARGEST_FILE: u64 = 1 << 20;

fn load_one<T>(
    folder: Option<&Path>,
    name: &str,
    parse: fn(&[u8]) -> Result<T>,
    faults: &mut Vec<String>,
) -> T {
    let read = |path: &Path| {
        ensure!(fs::metadata(path)?.len() <= LARGEST_FILE, "the limit is 1 MiB");
        parse(&fs::read(path)?)
    };
    let is_absent = |error: &anyhow::Error| {
        error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::NotFound)
    };
    match folder.map(|folder| folder.join(name)).map(|path| (read(&path), path)) {
        Some((Ok(replacement), _)) => return replacement,
        Some((Err(error), path)) if !is_absent(&error) => {
            faults.push(format!("{}: {error}; the built-in one is used", path.display()))
        }
        _ => {}
    }
    BUILT_IN
        .get_file(name)
        .and_then(|file| parse(file.contents()).ok())
        .expect("every built-in file is tested")
}

pub fn load(folder: Option<&Path>) -> (Font, Heightmap, Vec<String>) {
    let missing = folder.filter(|folder| !folder.is_dir());
    let mut faults = Vec::from_iter(missing.map(|folder| {
        format!("{} is not a folder; the built-in files are used", folder.display())
    }));
    let folder = folder.filter(|_| missing.is_none());
    let glyphs = file_names().map(|(letter, name)| {
        (letter, load_one(folder, &format!("font/{name}.txt"), Glyph::parse, &mut faults))
    });
    let font = Font(glyphs.collect());
    (font, load_one(folder, "heightmap.png", Heightmap::parse, &mut faults), faults)
}

#[test]
fn good_files_replace_the_built_in_ones_and_bad_ones_are_named() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("font")).unwrap();
    fs::write(
        folder.path().join("font/letter-a.txt"),
        "\u{feff}".to_owned() + &"1 0 0 0 0 0 0\r\n".repeat(7),
    )
    .unwrap();
    fs::write(folder.path().join("font/letter-b.txt"), "1111111\n1112111\n").unwrap();
    fs::write(folder.path().join("heightmap.png"), "no picture").unwrap();
    let (font, heightmap, faults) = load(Some(folder.path()));
    let (usual_font, usual_heightmap, none) = load(None);
    assert_eq!((font.width("A"), font.width("B")), (1, usual_font.width("B")));
    assert!(heightmap == usual_heightmap && none.is_empty());
    assert!(
        faults.len() == 2
            && faults[0].contains("letter-b.txt: line 2")
            && faults[1].contains("heightmap.png"),
        "{faults:?}"
    );
    assert_eq!(BUILT_IN.get_dir("font").unwrap().files().count(), file_names().count());
}

#[test]
fn glyphs_differ_digits_align_and_text_is_as_wide_as_its_cubes() {
    let font = load(None).0;
    let shapes = file_names().map(|(letter, _)| font.runs(&letter.to_string()).collect::<Vec<_>>());
    assert_eq!(shapes.collect::<std::collections::HashSet<_>>().len(), 50);
    assert!(('0'..='9').all(|digit| font.width(&digit.to_string()) == 6));
    assert_eq!(font.width("I 1."), 4 + 1 + 3 + 1 + 6 + 1 + 2);
    assert_eq!(font.runs("b3/s23").map(|(_, run)| run.end).max(), Some(font.width("B3/S23")));
}
