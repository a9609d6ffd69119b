//! What each action on the selection does.

use anyhow::{Context, Result};
use voxlife::{
    formats::{ReadOptions, clip_text},
    life::Symmetry,
};

use super::{Game, action::Action};
use crate::game::{
    base::{ids::Revision, notice::Notice},
    edit::selection::{Selecting, Selection, SelectionEdit},
    files,
    world::state::{Source, Start, World},
};

impl Game {
    pub fn carry_selection(&mut self) {
        self.selection = self.selection.take().and_then(|old| old.carried_to(self.play.world()));
    }

    pub fn select(&mut self, selecting: Selecting) -> Result<()> {
        // Cells that were picked by hand would be other cells a moment later.
        let may_run = matches!(selecting, Selecting::Nothing | Selecting::Shown { .. });
        self.selection = Selection::new(selecting, self.play.world())?;
        self.play.pace.running &= may_run || self.selection.is_none();
        Ok(())
    }

    pub fn edit_selection(&mut self, edit: SelectionEdit) -> Result<()> {
        self.carry_selection();
        let Self { play, selection, .. } = self;
        let now = play.now().clone();
        let chosen = selection.clone().context("nothing is selected; the Select tool is on 5");
        match edit {
            SelectionEdit::Paste(input, middle) => {
                let options = ReadOptions { rule: Some(now.rule()), ..ReadOptions::default() };
                let pattern = input.read(&options)?;
                *selection = Some(Selection::pasted(play, pattern.cells(), middle)?);
                if let Some(own) = pattern.rule.filter(|&own| own != now.rule()) {
                    let notice = Notice::info(format!("The pasted cells are for the rule {own}."));
                    self.say(notice.offering("Use that rule", Action::SetRule(own)));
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
                self.say(Notice::info(format!(
                    "Copied as {}.",
                    if is_flat { "RLE" } else { "RLE3" }
                )));
            }
            SelectionEdit::Cut => {
                self.edit_selection(SelectionEdit::Copy)?;
                self.edit_selection(SelectionEdit::Delete)?;
            }
            SelectionEdit::SaveAs(path) => {
                let part = World::new(Start::new(chosen?.cropped(&now)?, Source::Drawn));
                files::save_as(&mut self.jobs, &part, path);
            }
        }
        Ok(())
    }
}
