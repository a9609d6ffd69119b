//! Which files can give back which drawings.

use std::{
    collections::{HashMap, HashSet},
    path::{self, Path, PathBuf},
};

use crate::game::{
    base::Revision,
    world::{World, timeline::Drawing},
};

#[derive(Clone, Default)]
pub struct Ledger {
    files: HashMap<Revision, Vec<PathBuf>>,
    /// The drawings whose world has been saved since, at any generation. The store still keeps those
    /// that no file holds, but the user is not asked about them.
    settled: HashSet<Revision>,
}

/// What a finished write has changed.
pub struct LedgerEntry {
    pub path: PathBuf,
    /// Where the file that had this name has gone, if it was not replaced.
    pub earlier: Option<PathBuf>,
    /// The drawing that the file holds, cell for cell.
    pub holds: Option<Revision>,
    /// All the drawings of the world, if the file is a save of it.
    pub settles: Vec<Revision>,
}

fn real(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| path::absolute(path)).unwrap_or_else(|_| path.into())
}

impl Ledger {
    pub fn enter(&mut self, LedgerEntry { path, earlier, holds, settles }: LedgerEntry) {
        self.settled.extend(settles);
        let path = real(&path);
        for files in self.files.values_mut().filter(|files| files.contains(&path)) {
            files.retain(|file| *file != path);
            files.extend(earlier.as_deref().map(real));
        }
        if let Some(drawing) = holds {
            self.files.entry(drawing).or_default().push(path);
        }
    }

    pub fn extend(&mut self, other: Self) {
        self.files.extend(other.files);
        self.settled.extend(other.settled);
    }

    pub fn file_of(&self, drawing: Revision) -> Option<&Path> {
        self.files.get(&drawing)?.last().map(PathBuf::as_path)
    }

    pub fn note(&mut self, drawing: Revision, file: PathBuf) {
        self.files.entry(drawing).or_default().push(file);
    }

    pub fn settle(&mut self, drawing: Revision) {
        self.settled.insert(drawing);
    }

    pub fn is_settled(&self, drawing: Revision) -> bool {
        self.settled.contains(&drawing)
    }

    /// A world's drawings that no file holds.
    pub fn unfiled<'a>(&self, world: &'a World) -> impl Iterator<Item = Drawing<'a>> {
        world.timeline.drawings().filter(|drawing| self.file_of(drawing.id).is_none())
    }

    pub fn has_unfiled(&self, world: &World) -> bool {
        self.unfiled(world).next().is_some()
    }

    /// Whether something has been drawn since the world was last saved.
    pub fn has_unsaved(&self, world: &World) -> bool {
        self.unfiled(world).any(|drawing| !self.is_settled(drawing.id))
    }
}
