//! Imports point one way, as `docs/architecture.md` says.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

type Module = Vec<String>;

/// Each may use those before it.
const LAYERS: &str = "sets life formats search|cad console|folders|desktop|signals|thumbnail|look game keys window|terminal cli";

/// The source of every module below a folder, without its tests.
fn read(path: &Path, module: Module, all: &mut BTreeMap<Module, String>) {
    for entry in fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()) {
        let name = entry.file_stem().unwrap().to_str().unwrap();
        let inner = [&module[..], &[name.into()]].concat();
        if entry.is_dir() && name != "tests" {
            read(&entry, inner, all);
        } else if entry.extension().is_some_and(|end| end == "rs")
            && !["tests", "lib", "main"].contains(&name)
        {
            let text = fs::read_to_string(&entry).unwrap();
            let text = text.split("#[test]").next().unwrap().split("mod tests {").next().unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            all.insert(
                if name == "mod" { module.clone() } else { inner },
                code.collect::<Vec<_>>().join("\n"),
            );
        }
    }
}

/// The paths of a module's `use` items, from the root, and whether each is passed on.
fn imports(module: &Module, text: &str) -> Vec<(Module, bool)> {
    let mut found = Vec::new();
    for (before, after) in text.match_indices("use ").map(|(at, _)| text.split_at(at)) {
        let prefix = before.rsplit('\n').next().unwrap().trim();
        if !prefix.is_empty() && !prefix.starts_with("pub") {
            continue;
        }
        let (mut path, mut depths) = (module.clone(), vec![module.clone()]);
        let tree = after[4..].split(';').next().unwrap().replace("::", " ");
        for token in (tree + ",")
            .replace('{', " { ")
            .replace('}', " , } ")
            .replace(',', " , ")
            .split_whitespace()
        {
            match token {
                "crate" | "voxlife" => path.clear(),
                "super" => _ = path.pop(),
                "{" => depths.push(path.clone()),
                "}" => _ = depths.pop(),
                "," => found.push((
                    std::mem::replace(&mut path, depths.last().unwrap().clone()),
                    !prefix.is_empty(),
                )),
                name => path.push(name.into()),
            }
        }
    }
    found
}

fn sources() -> BTreeMap<Module, String> {
    let mut all = BTreeMap::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new(), &mut all);
    all
}

/// Each import, as the two siblings between which it passes.
fn arrows() -> BTreeSet<(Module, Module)> {
    let all = sources();
    let mut passed_on = BTreeMap::new();
    let mut used = Vec::new();
    for (module, text) in &all {
        for (path, is_passed_on) in
            imports(module, text).into_iter().filter(|(path, _)| !module.starts_with(path))
        {
            if is_passed_on {
                passed_on.insert([&module[..], &path[path.len() - 1..]].concat(), path);
            } else {
                used.push((module, path));
            }
        }
    }
    let between = |(from, mut to): (&Module, Module)| {
        while let Some(origin) = passed_on.get(&to).filter(|origin| **origin != to) {
            to = origin.clone();
        }
        let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
        let [from, to] = [from.get(..=shared)?.to_vec(), to.get(..=shared)?.to_vec()];
        all.contains_key(&to).then_some((from, to))
    };
    used.into_iter().filter_map(between).collect()
}

#[test]
fn no_layer_knows_the_ones_above_it() {
    let level = |module: &Module| {
        LAYERS
            .split(' ')
            .position(|names| names.split('|').any(|name| name == module[0]))
            .unwrap_or_else(|| panic!("{module:?} has no layer"))
    };
    assert!(sources().keys().all(|module| level(module) < 9));
    for (from, to) in arrows().into_iter().filter(|(from, _)| from.len() == 1) {
        assert!(level(&from) > level(&to), "{from:?} uses {to:?}");
    }
}

#[test]
fn libraries_stay_where_they_belong() {
    let homes = [
        ("bevy::", "window"),
        ("egui::", "window"),
        ("wgpu::", "window"),
        ("clap::", "cli"),
        ("crossterm::", "terminal"),
    ];
    for (module, text) in sources() {
        for (library, home) in homes {
            assert!(module[0] == home || !text.contains(library), "{module:?} uses {library}");
        }
        let is_panel = module.starts_with(&["window".into(), "panel".into()]);
        assert!(!is_panel || !text.contains("thread::") && !text.contains("fs::"), "{module:?}");
        let reads_the_time = module[0] == "game" && text.contains("Instant::now");
        assert!(!reads_the_time || module.last().unwrap() == "clock", "{module:?}");
    }
}
