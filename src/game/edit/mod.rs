//! Drawing, selecting and pasting.

pub mod selection;

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use voxlife::{
    formats::{ReadOptions, clip_text},
    life::{Ball, CellIndex, Grid, Part, Place, State, Symmetry},
};

use super::{
    base::{Jobs, Notice, Revision},
    files,
    world::{Play, Source, Start, World, blast::Blast, siting, starts},
};
use crate::game::{Action, WorldAction};
use selection::{Selecting, Selection, SelectionEdit};

#[derive(Clone, Debug)]
pub enum EditAction {
    Clear,
    Paint {
        cells: Vec<Place>,
        alive: bool,
    },
    /// Adds cells to a part of the site, or takes them from it.
    PaintSite {
        part: Part,
        cells: Vec<CellIndex>,
        on: bool,
    },
    Stamp {
        cells: Grid,
        corner: Place,
    },
    /// Blows a crater round a cell.
    Blast {
        cell: Place,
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

fn paint(play: &mut Play, cells: &[Place], alive: bool) {
    let mut painted = play.now().clone();
    painted.set(cells.iter().map(|&cell| (cell, State::from(alive))));
    if cells.iter().any(|&cell| painted.get(cell) != play.now().get(cell)) {
        // A lone cell would die before its neighbours were drawn.
        play.pace.running = false;
        play.edit(painted, true);
    }
}

fn paint_site(play: &mut Play, part: Part, cells: &[CellIndex], on: bool) -> Result<()> {
    let site = play.now().site_or_open();
    let before = site.part(part).cloned().unwrap_or_else(|| Grid::new(site.size()));
    let mut after = before.clone();
    for &cell in cells {
        after.set(cell, on.into());
    }
    if after != before {
        play.edit(play.now().clone().in_site(Some(site.with(part, &after)))?, true);
    }
    Ok(())
}

fn blast(play: &mut Play, centre: Place, is_mirrored: bool) {
    let now = play.now();
    let in_view = play.area().frame.size.shortest_side();
    let radius = (in_view / if now.is_flat() { 10 } else { 7 }).max(2);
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
        let is_by_pen = matches!(action, EditAction::Paint { .. } | EditAction::Blast { .. });
        ensure!(
            !is_by_pen || play.area().scale == 0,
            "from this far each cube is many cells; zoom in to draw"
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
            EditAction::Stamp { cells, corner } => {
                let mut stamped = play.now().clone();
                ensure!(stamped.paste(&cells, corner), "the stamp does not fit in the world there");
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
        match edit {
            SelectionEdit::Paste(input, middle) => {
                let options = ReadOptions {
                    rule: Some(now.rule()),
                    may_be_vast: true,
                    ..ReadOptions::default()
                };
                let pattern = input.read(&options)?;

                let mut notice = match Selection::pasted(play, &pattern.clip(), middle) {
                    Ok(pasted) => {
                        *selection = Some(pasted);
                        Notice::info("Drag the pasted cells into place. Q turns them.")
                    }
                    Err(error) => Notice::error(format!("{error:#}.")),
                };
                if let Some(own) = pattern.rule.filter(|&own| own != now.rule()) {
                    let text = format!("They are for another rule: {}.", own.in_words());
                    notice = Notice::info(text)
                        .offering("Use that rule", WorldAction::SetRule(own))
                        .after(Some(notice));
                }
                play.notices.say(notice.offering("Open as a world", Action::open(input)));
            }
            SelectionEdit::Move(by) => {
                *selection = Some(chosen?.moved(play, Symmetry::IDENTITY, by)?)
            }
            SelectionEdit::Turn(turn) => *selection = Some(chosen?.moved(play, turn, [0; 3])?),
            SelectionEdit::KeepOnly => play.edit(chosen?.isolated(&now), true),
            SelectionEdit::Crop => chosen?.crop(play)?,
            SelectionEdit::Delete => {
                play.edit(chosen?.rest(&now), true);
                *selection = None;
            }
            SelectionEdit::Copy => {
                let text = clip_text(&chosen?.cropped(&now)?)?;
                self.copied = Some((Revision::new(), text.into()));
                play.notices.say(Notice::info("Copied, as text that Golly reads too."));
            }
            SelectionEdit::Cut => {
                self.edit_selection(SelectionEdit::Copy, play, jobs)?;
                self.edit_selection(SelectionEdit::Delete, play, jobs)?;
            }
            SelectionEdit::SaveAs(path) => {
                let part = World::new(Start::new(chosen?.cropped(&now)?, Source::Drawn));
                files::save_as(jobs, &part, path, false);
            }
        }
        Ok(())
    }
}
