//! The names that one write fills: a file, or a numbered series.

use std::{
    io::BufWriter,
    path::{Path, PathBuf},
    sync::atomic::AtomicBool,
};

use super::{Guard, Numbering, StagedFile, Staging, WriteError};

/// How far past its first number the second file of an earlier series is looked for.
const LONGEST_STRIDE: u64 = 10_000;

#[derive(Clone, Debug)]
pub enum Targets {
    One(PathBuf),
    /// Files whose numbers lie evenly apart.
    Series {
        numbering: Numbering,
        first: u64,
        every: u64,
        /// The number of files, at least 1.
        count: u64,
    },
}

impl Targets {
    fn numbers(&self) -> [u64; 3] {
        match *self {
            Self::One(_) => [0, 1, 1],
            Self::Series { first, every, count, .. } => [first, every, count],
        }
    }

    fn last(&self) -> u64 {
        let [first, every, count] = self.numbers();
        first.saturating_add((count - 1).saturating_mul(every))
    }

    fn path(&self, number: u64) -> PathBuf {
        match self {
            Self::One(path) => path.clone(),
            Self::Series { numbering, .. } => numbering.path(number, self.last()),
        }
    }

    pub fn first(&self) -> PathBuf {
        self.path(self.numbers()[0])
    }

    fn own_numbers(&self) -> impl Iterator<Item = u64> {
        let [first, every, count] = self.numbers();
        (0..count).map(move |index| first.saturating_add(index.saturating_mul(every)))
    }

    fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.own_numbers().map(|number| self.path(number))
    }

    /// Finds what would stop the write, and makes the hidden folder for it.
    pub fn stage(&self, guard: &Guard) -> Result<Staging, WriteError> {
        // Only a series makes its folder. For one file a missing folder is more likely a typo.
        let folder = if let Self::One(path) = self { path.parent() } else { None };
        if let Some(missing) = folder.filter(|&folder| folder != Path::new("") && !folder.is_dir())
        {
            return WriteError::refuse(format!("there is no folder {}", missing.display()));
        }
        self.paths().try_for_each(|target| guard.check(&target))?;
        Staging::beside(&self.first())
    }

    /// The files of an earlier series that this one replaces, and does not write over.
    fn leftovers(&self) -> Vec<PathBuf> {
        let [first, every, _] = self.numbers();
        let exists =
            |number: &u64| matches!(self, Self::Series { .. }) && self.path(*number).is_file();
        let Some(start) = self.own_numbers().find(exists) else { return Vec::new() };
        let later =
            |stride: u64| (1..).map_while(move |index: u64| start.checked_add(index * stride));
        let second = later(1).take(every.clamp(LONGEST_STRIDE, 1 << 20) as usize).find(exists);
        let Some(stride) = second.map(|second| second - start) else { return Vec::new() };
        let series: Vec<u64> = later(stride).take_while(exists).collect();
        // One file with a far number, such as a year, is no series.
        let is_series = series.len() > 1 || stride <= every;
        let is_own = |number: u64| number <= self.last() && (number - first).is_multiple_of(every);
        let left = series.into_iter().filter(|&number| is_series && !is_own(number));
        left.map(|number| self.path(number)).collect()
    }

    /// Gives the staged files their names, and returns their size.
    pub fn commit(&self, staging: Staging, guard: &Guard) -> Result<u64, WriteError> {
        let leftovers = self.leftovers();
        let bytes = staging.commit(&self.paths().collect::<Vec<_>>(), guard)?;
        for leftover in leftovers.iter().filter(|path| guard.check(path).is_ok()) {
            std::fs::remove_file(leftover)?;
        }
        Ok(bytes)
    }
}

impl Staging {
    pub fn write_one<T, E: From<WriteError>>(
        target: &Path,
        guard: &Guard,
        cancel: &AtomicBool,
        fill: impl FnOnce(&mut BufWriter<StagedFile>) -> Result<T, E>,
    ) -> Result<T, E> {
        let target = Targets::One(target.into());
        let mut staging = target.stage(guard)?;
        let result = staging.write(cancel, fill)?;
        target.commit(staging, guard)?;
        Ok(result)
    }
}
