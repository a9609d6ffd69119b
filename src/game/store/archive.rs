//! A kept world on disk: a zip of save files, and a manifest that says what each one is.

use std::{
    fmt::Display,
    fs::File,
    io::{BufReader, BufWriter, Read, Seek, Write},
    path::{Path, PathBuf},
    str::FromStr,
    sync::Arc,
    time::SystemTime,
};

use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};
use voxlife::{
    formats::{ReadOptions, read_stream, write_save},
    life::{Place, Rule, Soup, Universe, parse_place},
};
use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::document::{parse, with_version};
use crate::game::{
    base::{Merge, Revision},
    files::ledger::Ledger,
    world::{
        Source, World, Worlds,
        blast::{Blast, Crater},
        schedule::{Change, Schedule},
        state::Loaded,
        timeline::Timeline,
    },
};

/// Version 2 adds blasts, and drawings that are settled.
const VERSION: u64 = 2;
const MANIFEST: &str = "manifest.json";
const LARGEST_MANIFEST: u64 = 256 << 20;

/// Worlds to keep, and which of their drawings are in files.
pub struct SavedSession {
    pub worlds: Worlds,
    pub ledger: Ledger,
    /// Whether these edits gave way to another world, and were not in play at the end.
    pub is_set_aside: bool,
}

pub struct Restored {
    pub session: SavedSession,
    pub path: PathBuf,
}

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    pub title: String,
    /// Milliseconds since 1970.
    pub kept_at: u64,
    pub set_aside: bool,
    deep_rule: String,
    /// The shown world, and perhaps the parked one.
    pub worlds: Vec<WorldEntry>,
}

/// A `String` that stands for cells is the name of a save file in the archive.
#[derive(Serialize, Deserialize)]
pub struct WorldEntry {
    unsaved: bool,
    source: SourceEntry,
    present: String,
    head: u64,
    edits: Vec<EditEntry>,
    to_come: Vec<ChangeEntry>,
    #[serde(default)]
    craters: Vec<CraterEntry>,
}

#[derive(Serialize, Deserialize)]
struct CraterEntry {
    balls: Vec<String>,
    before: String,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum SourceEntry {
    Random { start: String },
    Loaded { name: String, path: Option<String>, corner: PlaceEntry, cells: String },
    Drawn,
}

#[derive(Serialize, Deserialize)]
struct EditEntry {
    cells: String,
    by_hand: bool,
    /// A file that the user saved, and that holds these cells.
    #[serde(default)]
    saved_as: Option<PathBuf>,
    /// Whether its world has been saved since, at any generation.
    #[serde(default)]
    settled: bool,
}

impl EditEntry {
    fn save(&self) -> Option<&Path> {
        self.saved_as.as_deref().filter(|file| file.is_file())
    }
}

impl WorldEntry {
    pub fn has_unfiled(&self) -> bool {
        self.edits.iter().any(|edit| edit.by_hand && edit.save().is_none())
    }

    pub fn has_unsaved(&self) -> bool {
        self.edits.iter().any(|edit| edit.by_hand && edit.save().is_none() && !edit.settled)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum ChangeEntry {
    Cells { generation: u64, merge: Merge, cells: String, offset: PlaceEntry },
    TypedOver { generation: u64, typed: Vec<(PlaceEntry, bool)> },
    Blast { generation: u64, ball: String, mirrored_as: Option<String> },
}

/// JSON's readers take 64 bits, so a place that lies further out is text.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum PlaceEntry {
    Near([i64; 3]),
    Far([String; 3]),
}

impl PlaceEntry {
    fn of(place: Place) -> Self {
        match place.map(i64::try_from) {
            [Ok(x), Ok(y), Ok(z)] => Self::Near([x, y, z]),
            _ => Self::Far(place.map(|at| at.to_string())),
        }
    }

    fn place(&self) -> Result<Place> {
        match self {
            Self::Near(place) => Ok(place.map(i128::from)),
            Self::Far(texts) => parse_place(&texts.join(",")).context("a place in it is damaged"),
        }
    }
}

fn parsed<T: FromStr<Err: Display>>(text: &str) -> Result<T> {
    text.parse().map_err(|error| anyhow!("{error}"))
}

struct Packer<W: Write + Seek> {
    zip: ZipWriter<W>,
    files: usize,
}

impl<W: Write + Seek> Packer<W> {
    fn start(&mut self, name: &str) -> Result<()> {
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        Ok(self.zip.start_file(name, stored.large_file(true))?)
    }

    fn cells(&mut self, universe: &Universe, of: Option<&Loaded>) -> Result<String> {
        self.files += 1;
        let name = format!("{}.txt", self.files);
        self.start(&name)?;
        let mut out = BufWriter::new(&mut self.zip);
        let comments = of.map_or(&[][..], |loaded| &loaded.comments);
        write_save(universe, comments, of.and_then(|loaded| loaded.soup), &mut out)?;
        out.flush()?;
        Ok(name)
    }

    fn world(&mut self, world: &World, ledger: &Ledger) -> Result<WorldEntry> {
        let World { source, now, timeline, .. } = world;
        let present = self.cells(now, None)?;
        let source = match source {
            Source::Random(soup) => SourceEntry::Random { start: soup.to_string() },
            Source::Drawn => SourceEntry::Drawn,
            Source::Loaded(loaded) => SourceEntry::Loaded {
                name: loaded.name.clone(),
                path: loaded.path.as_ref().and_then(|path| {
                    std::path::absolute(path).ok()?.into_os_string().into_string().ok()
                }),
                corner: PlaceEntry::of(loaded.corner),
                cells: self.cells(&loaded.start, Some(loaded))?,
            },
        };
        let mut edits = Vec::new();
        for edit in timeline.edited() {
            let is_present = edit.universe.generation() == now.generation();
            let cells = if is_present { present.clone() } else { self.cells(edit.universe, None)? };
            let drawing = timeline.hand_edit_at(edit.universe.generation());
            let file = drawing.and_then(|id| ledger.file_of(id));
            let settled = drawing.is_some_and(|id| ledger.is_settled(id));
            let saved_as =
                file.filter(|file| edit.by_hand && file.to_str().is_some()).map(PathBuf::from);
            edits.push(EditEntry { cells, by_hand: edit.by_hand, saved_as, settled });
        }
        let mut to_come = Vec::new();
        for &(generation, ref change) in &timeline.schedule().0 {
            to_come.push(match change.clone() {
                Change::TypedOver(typed) => {
                    let typed =
                        typed.into_iter().map(|(cell, alive)| (PlaceEntry::of(cell), alive));
                    ChangeEntry::TypedOver { generation, typed: typed.collect() }
                }
                Change::Blast(Blast { ball, mirrored_as }) => ChangeEntry::Blast {
                    generation,
                    ball: ball.to_string(),
                    mirrored_as: mirrored_as.map(|soup| soup.to_string()),
                },
                Change::Cells { merge, cells, offset } => {
                    let cells =
                        self.cells(&Universe::new(cells, now.rule(), Default::default())?, None)?;
                    ChangeEntry::Cells { generation, merge, cells, offset: PlaceEntry::of(offset) }
                }
            });
        }
        let mut craters = Vec::new();
        for Crater { balls, before, .. } in timeline.craters() {
            let balls = balls.iter().map(ToString::to_string).collect();
            craters.push(CraterEntry { balls, before: self.cells(before, None)? });
        }
        let unsaved = ledger.has_unsaved(world);
        Ok(WorldEntry { unsaved, source, present, head: timeline.head(), edits, to_come, craters })
    }
}

pub fn write(session: &SavedSession, out: impl Write + Seek) -> Result<()> {
    let mut packer = Packer { zip: ZipWriter::new(out), files: 0 };
    let World { source, now, .. } = &session.worlds.shown;
    let worlds = session.worlds.both();
    let manifest = Manifest {
        title: format!(
            "{}, {}, generation {}",
            source.title(),
            now.rule().in_words(),
            now.generation()
        ),
        kept_at: SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as u64,
        set_aside: session.is_set_aside,
        deep_rule: session.worlds.deep_rule.to_string(),
        worlds: worlds.map(|world| packer.world(world, &session.ledger)).collect::<Result<_>>()?,
    };
    packer.start(MANIFEST)?;
    packer.zip.write_all(&serde_json::to_vec(&with_version(&manifest, VERSION)?)?)?;
    packer.zip.finish()?;
    Ok(())
}

pub struct Unpacker(ZipArchive<BufReader<File>>);

impl Unpacker {
    pub fn open(path: &Path) -> Result<(Self, Manifest)> {
        let mut zip =
            ZipArchive::new(BufReader::new(File::open(path)?)).context("it is damaged")?;
        let mut bytes = Vec::new();
        let entry = zip.by_name(MANIFEST).context("it is damaged")?;
        entry.take(LARGEST_MANIFEST).read_to_end(&mut bytes).context("it is damaged")?;
        Ok((Self(zip), parse(&bytes, VERSION)?))
    }

    fn cells(&mut self, name: &str) -> Result<(Universe, Vec<String>, Option<Soup>)> {
        let file = BufReader::new(self.0.by_name(name)?);
        let mut pattern =
            read_stream(name, file, &ReadOptions { may_be_vast: true, ..ReadOptions::default() })?;
        Ok((pattern.universe(None, None, |_| Rule::LIFE)?, pattern.comments, pattern.soup))
    }

    fn world(&mut self, entry: WorldEntry, ledger: &mut Ledger) -> Result<World> {
        let source = match entry.source {
            SourceEntry::Random { start } => Source::Random(parsed(&start)?),
            SourceEntry::Drawn => Source::Drawn,
            SourceEntry::Loaded { name, path, corner, cells } => {
                let (start, comments, soup) = self.cells(&cells)?;
                let (path, corner) = (path.map(PathBuf::from), corner.place()?);
                Source::Loaded(Arc::new(Loaded { name, path, comments, start, corner, soup }))
            }
        };
        let mut schedule = Schedule::default();
        for change in entry.to_come {
            schedule.0.push(match change {
                ChangeEntry::TypedOver { generation, typed } => {
                    let typed = typed.iter().map(|(cell, alive)| Ok((cell.place()?, *alive)));
                    (generation, Change::TypedOver(typed.collect::<Result<_>>()?))
                }
                ChangeEntry::Blast { generation, ball, mirrored_as } => {
                    let mirrored_as = mirrored_as.as_deref().map(parsed).transpose()?;
                    (generation, Change::Blast(Blast { ball: parsed(&ball)?, mirrored_as }))
                }
                ChangeEntry::Cells { generation, merge, cells, offset } => {
                    let cells = self.cells(&cells)?.0.grid().clone();
                    (generation, Change::Cells { merge, cells, offset: offset.place()? })
                }
            });
        }
        let now = self.cells(&entry.present)?.0;
        let mut timeline: Option<Timeline> = None;
        for edit in entry.edits {
            let universe = self.cells(&edit.cells)?.0;
            ensure!(universe.size() == now.size(), "its generations differ in size");
            let hand_edit = edit.by_hand.then(Revision::new);
            if let Some((drawing, file)) = hand_edit.zip(edit.save()) {
                ledger.note(drawing, file.into());
            }
            if let Some(drawing) = hand_edit.filter(|_| edit.settled) {
                ledger.settle(drawing);
            }
            match &mut timeline {
                Some(timeline) => timeline.branch(&universe, hand_edit),
                None => timeline = Some(Timeline::new(&universe, hand_edit, schedule.clone())),
            }
        }
        let timeline = timeline.filter(|timeline| timeline.first() <= now.generation());
        let mut timeline = timeline.context("its world has no start")?;
        timeline.reach(&now, entry.head);
        for CraterEntry { balls, before } in entry.craters {
            let balls: Vec<_> = balls.iter().map(|ball| parsed(ball)).collect::<Result<_>>()?;
            ensure!(!balls.is_empty(), "a blast in it has no place");
            let before = Arc::new(self.cells(&before)?.0);
            timeline.add_craters([Crater { id: Revision::new(), balls, before }]);
        }
        Ok(World::on(timeline, now, source))
    }

    pub fn session(mut self, manifest: Manifest) -> Result<SavedSession> {
        let mut ledger = Ledger::default();
        let mut worlds = manifest.worlds.into_iter().map(|entry| self.world(entry, &mut ledger));
        let worlds = Worlds {
            shown: worlds.next().context("it holds no world")??,
            parked: worlds.next().transpose()?,
            deep_rule: manifest.deep_rule.parse()?,
        };
        Ok(SavedSession { worlds, ledger, is_set_aside: manifest.set_aside })
    }
}
