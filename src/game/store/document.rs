//! Small JSON files with a version, which several windows may change at once.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::atomic::AtomicBool,
};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};
use voxlife::formats::{Guard, Staging};

use crate::game::files::tables::ExportedTable;

const LARGEST: u64 = 16 << 20;

/// Reads JSON whose `version` is this one or an earlier one.
pub fn parse<T: DeserializeOwned>(bytes: &[u8], version: u64) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let found = serde_json::from_str::<Versioned>(&text).context("it is damaged")?.version;
    ensure!(
        (1..=version).contains(&found),
        "it has format version {found}, which needs a newer voxlife"
    );
    serde_json::from_str(&text).context("it is damaged")
}

pub fn with_version(content: &impl Serialize, version: u64) -> Result<Value> {
    let mut json = serde_json::to_value(content)?;
    json["version"] = version.into();
    Ok(json)
}

pub trait Document: Serialize + DeserializeOwned + Default {
    const FILE: &str;
    const VERSION: u64;

    /// A file that is not there yet is the default.
    fn load(home: &Path) -> Result<Self> {
        let path = home.join(Self::FILE);
        let read = || match fs::metadata(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Self::default()),
            found => {
                ensure!(found?.len() <= LARGEST, "it passes the limit of 16 MiB");
                parse(&fs::read(&path)?, Self::VERSION)
            }
        };
        read().with_context(|| format!("cannot use {}", path.display()))
    }

    /// Changes the file as it is now. One that cannot be read is never written.
    fn update(home: &Path, change: impl FnOnce(&mut Self)) -> Result<Self> {
        let path = home.join(Self::FILE);
        let cannot_write = || format!("cannot write {}", path.display());
        let lock = || {
            fs::create_dir_all(home)?;
            let lock = File::create(home.join("lock"))?;
            lock.lock().map(|()| lock)
        };
        let _turn = lock().with_context(cannot_write)?;
        let mut document = Self::load(home)?;
        change(&mut document);
        let json = with_version(&document, Self::VERSION)?;
        Staging::write_one(&path, &Guard::replacing(), &AtomicBool::new(false), |out| {
            anyhow::Ok(serde_json::to_writer_pretty(out, &json)?)
        })
        .with_context(cannot_write)?;
        Ok(document)
    }
}

/// A front end's own settings, which the game only carries.
pub type ViewSettings = Map<String, Value>;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredSettings {
    pub view: ViewSettings,
    /// Newest first.
    pub recent: Vec<PathBuf>,
    /// Newest first.
    pub tables: Vec<ExportedTable>,
    /// Whatever a later release has added.
    #[serde(flatten)]
    other: Map<String, Value>,
}

impl Document for StoredSettings {
    const FILE: &str = "settings.json";
    const VERSION: u64 = 1;
}

impl StoredSettings {
    const MOST_RECENT: usize = 10;
    const MOST_TABLES: usize = 200;

    /// Takes in newer settings and files.
    pub fn merge(&mut self, newer: &Self) {
        self.view.extend(newer.view.clone());
        self.recent.retain(|path| !newer.recent.contains(path));
        self.recent.splice(..0, newer.recent.iter().cloned());
        self.recent.truncate(Self::MOST_RECENT);
        self.tables.retain(|old| newer.tables.iter().all(|new| new.path != old.path));
        self.tables.splice(..0, newer.tables.iter().cloned());
        self.tables.truncate(Self::MOST_TABLES);
    }

    pub fn of_table(table: ExportedTable) -> Self {
        Self { tables: vec![table], ..Self::default() }
    }

    pub fn of_view(view: ViewSettings) -> Self {
        Self { view, ..Self::default() }
    }

    /// JSON holds only Unicode, so a file with another name is not listed.
    pub fn of_file(path: &Path) -> Self {
        let absolute = std::path::absolute(path).ok().filter(|path| path.to_str().is_some());
        Self { recent: absolute.into_iter().collect(), ..Self::default() }
    }
}
