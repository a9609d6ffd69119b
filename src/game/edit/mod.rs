//! Drawing, selecting and pasting.

pub mod selection;

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use voxlife::{
    formats::{ReadOptions, clip_text, clip_world},
    life::{Ball, Grid, Part, Position, State, Symmetry},
};

use super::{
    base::{Jobs, Notice, Offer, Revision},
    files,
    world::{Play, Source, Start, World, blast::Blast, siting, starts},
};
use selection::{Selecting, Selection, SelectionEdit};

#[derive(Clone, Debug)]
pub enum EditAction {
    Clear,
    Paint {
        cells: Vec<Position>,
        alive: bool,
    },
    /// Adds cells to a part of the site, or takes them from it.
    PaintSite {
        part: Part,
        cells: Vec<Position>,
        on: bool,
    },
    Stamp {
        cells: Grid,
        offset: [i64; 3],
    },
    /// Blows a crater round a cell.
    Blast {
        cell: Position,
        is_mirrored: bool,
    },
    Select(Selecting),
    EditSelection(SelectionEdit),
}

/// Front ends see all of it.
#[derive(Clone, Default)]
pub struct Editing {
    pub selection: Option<Selection>,
    /// The text that was last copied, for a front end to put on the clipboard.
    pub copied: Option<(Revision, Arc<str>)>,
}

fn paint(play: &mut Play, cells: &[Position], alive: bool) {
    let mut painted = play.now().clone();
    let state = State::from(alive);
    let changed = cells
        .iter()
        .filter(|&&cell| play.now().grid().get(cell) != state && painted.set(cell, state));
    if changed.count() > 0 {
        // A lone cell would die before its neighbours were drawn.
        play.pace.running = false;
        play.edit(painted, true);
    }
}

fn paint_site(play: &mut Play, part: Part, cells: &[Position], on: bool) -> Result<()> {
    let site = play.now().site_or_open();
    let before = site.part(part).cloned().unwrap_or_else(|| Grid::new(site.size()));
    let mut after = before.clone();
    cells.iter().for_each(|&cell| _ = after.set(cell, on.into()));
    if after != before {
        play.edit(play.now().clone().in_site(Some(site.with(part, &after)))?, true);
    }
    Ok(())
}

fn blast(play: &mut Play, cell: Position, is_mirrored: bool) {
    let now = play.now();
    let origin = now.frame().origin;
    let centre = [0, 1, 2].map(|axis| origin[axis] + i128::from(cell[axis]));
    let radius = (now.size().shortest_side() / if now.size().is_flat() { 10 } else { 7 }).max(2);
    let mirrored_as = play.world().source.grew_from().filter(|_| is_mirrored);
    let mut blasted = now.clone();
    let blast = Blast { ball: Ball { centre, radius }, mirrored_as };
    let crater = blast.survivable_in(now).apply(&mut blasted);
    if blasted != *now {
        play.edit_by_blast(blasted, crater);
    }
}

impl Editing {
    pub fn apply(&mut self, action: EditAction, play: &mut Play, jobs: &mut Jobs) -> Result<()> {
        let is_of_all = matches!(
            action,
            EditAction::Clear | EditAction::Select(Selecting::All | Selecting::Nothing)
        );
        let has_all = matches!(action, EditAction::EditSelection(_))
            && self.selection.as_ref().is_some_and(|it| it.is_everything);
        ensure!(
            play.now().frame().scale == 0 || is_of_all || has_all,
            "from this far each cube is many cells; zoom in to edit them"
        );
        match action {
            EditAction::Clear => {
                play.pace.running = false;
                play.install(starts::cleared(play.world()))?;
            }
            EditAction::Paint { cells, alive } => paint(play, &cells, alive),
            EditAction::PaintSite { part, cells, on } => {
                siting::check_is_box(play.now())?;
                paint_site(play, part, &cells, on)?
            }
            EditAction::Stamp { cells, offset } => {
                let mut stamped = play.now().clone();
                ensure!(stamped.paste(&cells, offset), "the stamp does not fit in the world there");
                play.edit(stamped, true);
            }
            EditAction::Blast { cell, is_mirrored } => blast(play, cell, is_mirrored),
            EditAction::Select(selecting) => {
                // Cells that were picked by hand would be other cells a moment later.
                let may_run = matches!(selecting, Selecting::Nothing | Selecting::Shown { .. });
                self.selection = Selection::new(selecting, play.world())?;
                play.pace.running &= may_run || self.selection.is_none();
            }
            EditAction::EditSelection(edit) => self.edit_selection(edit, play, jobs)?,
        }
        Ok(())
    }

    /// Brings the selection up to date with the world.
    pub fn carry(&mut self, world: &World) {
        self.selection = self.selection.take().and_then(|old| old.carried_to(world));
    }

    fn edit_selection(
        &mut self,
        edit: SelectionEdit,
        play: &mut Play,
        jobs: &mut Jobs,
    ) -> Result<()> {
        self.carry(play.world());
        let (now, selection) = (play.now().clone(), &mut self.selection);
        let chosen = selection.clone().context("nothing is selected; the Select tool is on 5");
        // All of an endless world may be far more than its frame shows.
        let is_beyond_frame =
            !now.shows_all() && selection.as_ref().is_some_and(|it| it.is_everything);
        match edit {
            SelectionEdit::Copy if is_beyond_frame => {
                self.copied = Some((Revision::new(), clip_world(&now)?.into()));
                play.say(Notice::info("Copied the whole pattern."));
            }
            SelectionEdit::Delete if is_beyond_frame => {
                let mut empty = now;
                empty.clear();
                play.edit(empty, true);
                *selection = None;
            }
            SelectionEdit::SaveAs(path) if is_beyond_frame => {
                files::save_as(jobs, play.world(), path)
            }
            SelectionEdit::Move(_)
            | SelectionEdit::Turn(_)
            | SelectionEdit::KeepOnly
            | SelectionEdit::Crop
                if is_beyond_frame =>
            {
                anyhow::bail!("that needs all of the selection in view, cell by cell")
            }
            SelectionEdit::Paste(input, middle) => {
                let pattern = input
                    .read(&ReadOptions { rule: Some(now.rule()), ..ReadOptions::default() })?;
                *selection = Some(Selection::pasted(play, pattern.cells(), middle)?);
                if let Some(own) = pattern.rule.filter(|&own| own != now.rule()) {
                    let notice = Notice::info(format!(
                        "The pasted cells are for another rule: {}.",
                        own.in_words()
                    ));
                    play.say(notice.offering("Use that rule", Offer::UseRule(own)));
                }
            }
            SelectionEdit::Move(by) => {
                *selection = Some(chosen?.moved(play, Symmetry::IDENTITY, by)?)
            }
            SelectionEdit::Turn(turn) => *selection = Some(chosen?.moved(play, turn, [0; 3])?),
            SelectionEdit::KeepOnly => play.edit(chosen?.isolated(&now)?, true),
            SelectionEdit::Crop => chosen?.crop(play)?,
            SelectionEdit::Delete => {
                play.edit(chosen?.rest(&now)?, true);
                *selection = None;
            }
            SelectionEdit::Copy => {
                let is_flat = now.size().is_flat();
                let text = clip_text(chosen?.cropped(&now)?.grid(), now.rule(), is_flat)?;
                self.copied = Some((Revision::new(), text.into()));
                play.say(Notice::info(if is_flat { "Copied as RLE." } else { "Copied as RLE3." }));
            }
            SelectionEdit::Cut => {
                self.edit_selection(SelectionEdit::Copy, play, jobs)?;
                self.edit_selection(SelectionEdit::Delete, play, jobs)?;
            }
            SelectionEdit::SaveAs(path) => {
                let part = World::new(Start::new(chosen?.cropped(&now)?, Source::Drawn));
                files::save_as(jobs, &part, path);
            }
        }
        Ok(())
    }
}
