//! A person at a desk over many launches, with a list of the drawings that they are owed.

use std::{fs, io::Read, path::Path};

use voxlife::{
    formats::read_bytes,
    life::{Grid, Universe},
};

use super::*;
use crate::game::{base::jobs::Progress, edit::selection::SelectionEdit};

/// Live cells, wherever they lie.
type LiveCells = Vec<[u32; 3]>;

fn shape(grid: &Grid) -> LiveCells {
    let corner = grid.bounds().map_or([0; 3], |cells| cells.min);
    grid.live_cells().map(|cell| std::array::from_fn(|i| cell[i] - corner[i])).collect()
}

/// All of an endless world's, also outside its box.
fn shape_of(world: &Universe) -> LiveCells {
    shape(&world.cells_in(world.enclosing_frame().unwrap()).unwrap())
}

/// The shape of every save file below a folder, also of those in archives.
fn shapes_in(path: &Path) -> Vec<LiveCells> {
    let of_save = |bytes: &[u8]| {
        read_bytes("", bytes, &Default::default()).ok().map(|save| shape(save.cells()))
    };
    if let Ok(folder) = fs::read_dir(path) {
        return folder.flat_map(|entry| shapes_in(&entry.unwrap().path())).collect();
    }
    let Ok(mut zip) = zip::ZipArchive::new(fs::File::open(path).unwrap()) else {
        return Vec::from_iter(of_save(&fs::read(path).unwrap()));
    };
    let unpacked = |index| {
        let mut bytes = Vec::new();
        zip.by_index(index).ok()?.read_to_end(&mut bytes).ok().and_then(|_| of_save(&bytes))
    };
    (0..1000).filter_map(unpacked).collect()
}

/// The shape at each edited generation.
fn edited(snapshot: &Snapshot) -> Vec<(u64, LiveCells)> {
    let at =
        |generation| snapshot.world.timeline.replay_while(generation, &Progress::default()).next();
    let edits = snapshot.world.timeline.edits();
    edits.map(|generation| (generation, shape_of(&at(generation).unwrap()))).collect()
}

pub struct Desk {
    pub game: Game,
    pub folder: tempfile::TempDir,
    /// Each drawing, and whether an undo could still take back the making of it.
    owed: Vec<(LiveCells, bool)>,
}

impl Desk {
    pub fn new() -> Self {
        let mut desk =
            Self { game: game("Block"), folder: tempfile::tempdir().unwrap(), owed: Vec::new() };
        fs::create_dir_all(desk.folder.path().join("home/worlds")).unwrap();
        desk.launch();
        desk
    }

    fn launch(&mut self) {
        self.game = game("size=14x14 spawn=0 seed=1");
        self.game.files.folder = self.folder.path().into();
        self.game.remember_in(&self.folder.path().join("home"));
        self.game.offer_to_continue();
        let limit = |size: voxlife::life::Size, _| {
            if size.cells() > 200_000 { anyhow::bail!("too large") } else { Ok(()) }
        };
        self.game.limit(Box::new(limit)).unwrap();
    }

    pub fn act(&mut self, action: impl Into<Action>) {
        let action = action.into();
        let is_by_hand = match &action {
            Action::Edit(EditAction::EditSelection(edit)) => {
                !matches!(edit, SelectionEdit::Copy | SelectionEdit::SaveAs(_))
            }
            Action::Edit(edit) => {
                matches!(
                    edit,
                    EditAction::Paint { .. }
                        | EditAction::PaintSite { .. }
                        | EditAction::Stamp { .. }
                )
            }
            other => matches!(other, Action::Files(FileAction::Import(_))),
        };
        let before = self.game.snapshot();
        self.game.after(all![action.clone(), ObjectAction::StopHunting]);
        let after = self.game.snapshot();
        if before.world.subject == after.world.subject {
            return;
        }
        let (earlier, later) = (edited(&before), edited(&after));
        let is_same_world = before.world.subject.world == after.world.subject.world;
        for (generation, old) in earlier.iter().filter(|edit| !later.contains(edit)) {
            let is_drawn_over = (is_by_hand || matches!(action, Action::World(WorldAction::Redo)))
                && is_same_world
                && after.world.timeline.is_handmade()
                && later.iter().any(|(at, _)| at == generation);
            let is_undone =
                matches!(action, Action::World(WorldAction::Undo | WorldAction::UndoChange));
            self.owed.retain(|(shape, is_fresh)| {
                shape != old || !(is_drawn_over || is_undone && (*is_fresh || is_same_world))
            });
        }
        if is_by_hand && !after.world.now.grid().is_empty() {
            self.owed.push((shape_of(&after.world.now), true));
        }
    }

    pub fn resume(&mut self, index: usize) {
        if let Some(world) = self.game.snapshot().store.kept.get(index) {
            self.game.after([StoreAction::Resume(world.path.clone())]);
        }
    }

    pub fn wait(&mut self) {
        self.game.after_seconds(30);
    }

    /// A file in the place of the folder of worlds stops every write, as a full disk does.
    pub fn switch_store(&mut self) {
        let [worlds, aside] =
            ["home/worlds", "home/aside"].map(|name| self.folder.path().join(name));
        let sessions = &self.game.store.autosave.as_ref().unwrap().sessions;
        if worlds.is_file() {
            fs::remove_file(&worlds).and_then(|()| fs::rename(aside, worlds)).unwrap();
            sessions.set_locked(true);
        } else {
            sessions.set_locked(false);
            fs::rename(&worlds, aside).and_then(|()| fs::write(worlds, "")).unwrap();
        }
    }

    /// Checks what is on the disk between the two launches.
    pub fn relaunch(&mut self, leaving: Leaving, continues: bool) {
        self.game.after([Action::Quit(leaving)]);
        assert!(self.game.after([Action::Quit(Leaving::Anyway)]).has_ended);
        self.game = game("Block");
        let on_disk = shapes_in(self.folder.path());
        for (shape, is_fresh) in &mut self.owed {
            assert!(on_disk.contains(shape), "a drawing of {} cells is lost", shape.len());
            *is_fresh = false;
        }
        self.launch();
        let offers = self.game.snapshot().notice.into_iter().flat_map(|notice| notice.offers);
        self.game.after(offers.filter(|_| continues).map(|(_, action)| action));
    }
}
