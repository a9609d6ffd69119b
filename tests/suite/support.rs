use std::{
    fs,
    path::PathBuf,
    process::{Child, Command, Output},
    thread,
    time::Duration,
};

use proptest::test_runner::{Config, RngSeed};
use tempfile::TempDir;
use voxlife::{
    formats::{self, At, ReadOptions},
    life::{CellIndex, Edges, Rule, Soup, Universe},
};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_voxlife");
pub const GLIDER: [CellIndex; 5] = [[1, 0, 0], [2, 1, 0], [0, 2, 0], [1, 2, 0], [2, 2, 0]];

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn soup(size: &str, percent: f64, seed: u64, rule: &str, edges: Edges) -> Universe {
    Universe::new(
        Soup::new(percent, seed).grid(size.parse().unwrap()),
        rule.parse().unwrap(),
        edges,
    )
    .unwrap()
}

pub fn live(world: &Universe) -> Vec<CellIndex> {
    world.grid().live_cells().collect()
}

pub fn open_with(
    name: &str,
    bytes: impl AsRef<[u8]>,
    options: &ReadOptions,
    at: Option<At>,
) -> Universe {
    let mut pattern = formats::read_bytes(name, bytes.as_ref(), options)
        .unwrap_or_else(|error| panic!("{error}"));
    pattern.universe(options.world, at, |_| Rule::LIFE).unwrap()
}

/// A file in the world that it gets by default.
pub fn open(name: &str, bytes: impl AsRef<[u8]>) -> Universe {
    open_with(name, bytes, &ReadOptions::default(), None)
}

/// A file's live cells, with its corner at the origin.
pub fn cells(name: &str, bytes: impl AsRef<[u8]>) -> Vec<CellIndex> {
    live(&open_with(name, bytes, &ReadOptions::default(), Some(At::Corner(0, 0, Some(0)))))
}

pub fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> String {
    formats::read_bytes(name, bytes.as_ref(), &ReadOptions::default()).unwrap_err().to_string()
}

/// Waits up to a minute for something that another process does.
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let looks = (0..600).map(|_| {
        look().or_else(|| {
            thread::sleep(Duration::from_millis(100));
            None
        })
    });
    looks.flatten().next().unwrap_or_else(|| panic!("{what} never happened"))
}

/// An empty working folder for the program, and an empty store.
pub struct Folder(TempDir, TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(&self.0)
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split_whitespace())
            .current_dir(&self.0)
            .env("VOXLIFE_HOME", self.1.path())
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn attempt(&self, arguments: &str) -> Output {
        self.command(PROGRAM, arguments).output().unwrap()
    }

    pub fn voxlife(&self, arguments: &str) -> String {
        succeeded(&mut self.command(PROGRAM, arguments))
    }

    pub fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.voxlife(&format!("{arguments} --json"))).unwrap()
    }

    /// Standard error of a command that must end with this status.
    pub fn says(&self, arguments: &str, status: i32) -> String {
        let output = self.attempt(arguments);
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments}: {said}");
        said
    }
}

pub fn succeeded(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into()
}

/// A process that ends with the test.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// A save as it is when it was made while the world was paused.
pub fn paused(save: &str) -> String {
    let header = save.lines().take_while(|line| line.starts_with('#')).count();
    let mut lines: Vec<&str> = save.lines().collect();
    lines.insert(header, "#: voxlife opens this paused");
    lines.join("\n") + "\n"
}
