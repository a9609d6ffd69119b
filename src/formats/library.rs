//! The built-in patterns, from `patterns/`.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use super::{Pattern, ReadOptions, read_bytes};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/patterns");

/// Folders in the order that they are listed, with what each holds.
const KINDS: [(&str, &str); 10] = [
    ("", "Guns"),
    ("guns", "Guns"),
    ("spaceships", "Spaceships"),
    ("3d", "3D gliders"),
    ("oscillators", "Oscillators"),
    ("methuselahs", "Methuselahs"),
    ("still-lifes", "Still lifes"),
    ("bugs", "Large 3D spaceships from soups"),
    ("hunted-ships", "3D spaceships from soups"),
    ("hunted-oscillators", "3D oscillators from soups"),
];

#[derive(Debug, PartialEq)]
pub struct Builtin {
    file: &'static str,
    kind: &'static str,
    text: &'static str,
}

static ALL: LazyLock<Vec<Builtin>> = LazyLock::new(|| {
    let folders =
        KINDS.into_iter().map(|(folder, kind)| (FILES.get_dir(folder).unwrap_or(&FILES), kind));
    let files = folders.flat_map(|(folder, kind)| folder.files().map(move |file| (file, kind)));
    files
        .filter_map(|(file, kind)| {
            Some(Builtin {
                file: file.path().file_name()?.to_str()?,
                kind,
                text: file.contents_utf8()?,
            })
        })
        .collect()
});

impl Builtin {
    /// Every built-in pattern, grouped by kind, with the Gosper gun first.
    pub fn all() -> &'static [Builtin] {
        &ALL
    }

    /// The pattern with this name, file name or title, whatever its letter case and spacing.
    pub fn named(name: &str) -> Option<&'static Builtin> {
        let key = |text: &str| text.to_lowercase().replace([' ', '-', '_'], "");
        ALL.iter().find(|builtin| {
            [builtin.file, builtin.name(), builtin.title()].map(key).contains(&key(name))
        })
    }

    fn line(&self, key: &str) -> Option<&'static str> {
        self.text.lines().find_map(|line| line.strip_prefix(key)).map(str::trim)
    }

    /// The name that the command line takes, such as `GosperGliderGun`.
    pub fn name(&self) -> &'static str {
        self.file.split('.').next().unwrap_or(self.file)
    }

    pub fn title(&self) -> &'static str {
        self.line("#Name:").unwrap_or(self.file)
    }

    /// The group that it is listed in, such as `Oscillators`.
    pub fn kind(&self) -> &'static str {
        self.kind
    }

    pub fn description(&self) -> &'static str {
        self.line("#About:").unwrap_or_default()
    }

    /// Who found it and when, where that is known.
    pub fn discoverer(&self) -> Option<&'static str> {
        self.line("#Found by:")
    }

    /// Its cells, with a world that suits it for when no size is given.
    pub fn pattern(&self) -> Pattern {
        let read = read_bytes(self.file, self.text.as_bytes(), &ReadOptions::default());
        let mut pattern = read.expect("every built-in pattern is tested");
        pattern.home = self.line("#World:").and_then(|world| {
            let mut words = world.split(' ');
            Some((
                words.next()?.parse().ok()?,
                Some(words.next()?.parse().ok()?),
                words.next()?.parse().ok()?,
            ))
        });
        // The gun's board, with its dead edges, is the classic 2D start.
        pattern.is_unbounded = self.name() != "GosperGliderGun";
        if pattern.is_unbounded && pattern.edges.is_some() {
            pattern.home = pattern.home.or(pattern
                .edges
                .take()
                .zip(pattern.own_size())
                .map(|(edges, size)| (size, None, edges)));
        }
        pattern.comments.retain(|comment| !comment.starts_with("World:"));
        pattern
    }
}
