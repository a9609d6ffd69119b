//! Imports point one way, as `docs/architecture.md` says.

use std::{fs, path::Path};

/// The sources below a folder, tests aside, that contain some words.
fn mentions(folder: &Path, words: &str) -> Vec<String> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let in_path = |path: std::path::PathBuf| match fs::read_to_string(&path) {
        _ if path.file_stem().unwrap() == "tests" => Vec::new(),
        Ok(text) => Vec::from_iter(text.contains(words).then(|| path.display().to_string())),
        Err(_) => mentions(&path, words),
    };
    paths.flat_map(in_path).collect()
}

#[test]
fn no_layer_knows_the_ones_above_it() {
    let banned = [
        ("life", "formats:: cad::"),
        ("formats", "cad::"),
        ("game", "bevy clap egui cli:: window:: terminal::"),
        ("terminal", "clap cli:: window::"),
        ("window", "clap cli:: terminal::"),
        ("window/panel", "thread:: fs::"),
    ];
    for (folder, words) in banned {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder);
        for word in words.split(' ') {
            let word = if word.ends_with("::") { word.into() } else { format!("use {word}") };
            let found = mentions(&folder, &word);
            assert!(found.is_empty(), "{word} is in {found:?}");
        }
    }
}
