//! What can be done to the world in play, other than by hand or with a file.

use std::time::Duration;

use anyhow::Result;
use voxlife::{
    formats::At,
    life::{Edges, Envelope, Plot, Preset, Rule, Site, Size, Soup, Unit},
};

use super::{
    changes,
    pace::LONGEST_JUMP,
    play::Play,
    resizing,
    side_effects::{self, Setting},
    starts, tuning,
    viewport::ViewportMove,
};

#[derive(Clone, Debug)]
pub enum WorldAction {
    SetRunning(bool),
    TogglePause,
    SetInterval(Duration),
    /// Top speed, with this power of two of generations a frame.
    SetJump(u32),
    Faster,
    Slower,
    PauseAtVerdict(bool),
    /// Moves the frame of an endless world.
    MoveViewport(ViewportMove),
    /// The timer's tick. Steps that do not fit in the time are dropped, so ticks never pile up.
    Advance {
        steps: u64,
        within: Duration,
    },
    Step,
    Back,
    Seek(u64),
    /// Seeks a generation that the run may have yet to reach.
    GoTo(u64),
    StopSeeking,
    /// A new random start, or the pattern's own start.
    Reset,
    RandomStart,
    SetSoup(Soup),
    UsePreset(&'static Preset),
    /// Goes back to the world that the window opens with.
    StartOver,
    Resize(Size),
    /// Restarts the pattern in the middle of a larger world.
    Enlarge,
    SwitchMode,
    /// Switches mode, unless the world is 2D, or 3D, already.
    SetFlat(bool),
    Place(At),
    SetRule(Rule),
    /// Rescales the rule to a neighbourhood of this range.
    SetRange(u32),
    SetEdges(Edges),
    /// Gives the site a shape, or with `None` the whole box.
    SetShape(Option<Envelope>),
    /// Takes the site away, with its walls, its fixed cells and its plot.
    ClearSite,
    /// Sets the distance between cells along each of CAD's axes.
    SetPitch([f64; 3]),
    SetUnit(Unit),
    /// All changes from here to `Release` are one step of undo.
    Hold,
    Release,
    Undo,
    /// Undoes the last change, and any steps since.
    UndoChange,
    Redo,
    ShowStack(bool),
    ToggleStack,
    ShowBirths(bool),
    CountAges(bool),
}

impl WorldAction {
    pub fn apply(self, play: &mut Play) -> Result<()> {
        let (before, asked) = (play.world().subject(), self.own_settings(play.now().rule()));
        let is_blind_move = play.history().is_held();
        self.carry_out(play)?;
        if let Some(asked) = asked.filter(|_| play.world().subject() != before) {
            side_effects::tell(play, asked);
            play.last_move.is_blind = is_blind_move;
        }
        Ok(())
    }

    /// The settings that it is meant to change, if it comes from a control that has side effects.
    fn own_settings(&self, now: Rule) -> Option<&'static [Setting]> {
        use Setting::*;
        let [old, new] = match self {
            Self::SetRule(rule) => [now, *rule].map(Rule::neighbourhood),
            _ => [now.neighbourhood(); 2],
        };
        Some(match self {
            // Another outline rescales the counts.
            Self::SetRule(_) if old != new && old.range() == new.range() => &[Neighbours],
            Self::SetRule(_) | Self::Release => &[Range, Survive, Birth, States, Neighbours],
            Self::SetRange(_) => &[Range],
            Self::SetEdges(_) => &[Edges],
            Self::SetSoup(_) => &[Spawn, Start],
            Self::Resize(_) => &[Size],
            Self::SetShape(_) | Self::ClearSite => &[],
            _ => return None,
        })
    }

    fn carry_out(self, play: &mut Play) -> Result<()> {
        match self {
            Self::SetRunning(running) => play.pace.running = running,
            Self::TogglePause => play.pace.running ^= true,
            Self::SetInterval(interval) => (play.pace.interval, play.pace.jump) = (interval, 0),
            Self::SetJump(jump) => {
                (play.pace.interval, play.pace.jump) = (Duration::ZERO, jump.min(LONGEST_JUMP))
            }
            Self::MoveViewport(change) => play.move_viewport(change),
            Self::Faster => play.pace.faster(play.now().is_endless()),
            Self::Slower => play.pace.slower(),
            Self::PauseAtVerdict(pause) => play.pace.pause_at_verdict = pause,
            Self::Advance { steps, within } => play.advance(steps, within),
            Self::Step => play.step_once(),
            Self::Back => play.back()?,
            Self::Seek(generation) => play.seek_to(generation),
            Self::GoTo(generation) => play.go_to(generation),
            Self::StopSeeking => play.stop_seeking(),
            Self::Reset => changes::reset(play)?,
            Self::RandomStart => changes::random_start(play)?,
            Self::SetSoup(soup) => tuning::set_soup(play, soup)?,
            Self::UsePreset(preset) => {
                changes::use_preset(play, preset)?;
                play.pace.running = true;
            }
            Self::StartOver => changes::start_over(play)?,
            Self::Resize(size) if size == play.now().size() => {}
            Self::Resize(size) => {
                if !resizing::carry_form(play, size)? {
                    changes::resize(play, size)?;
                }
            }
            Self::Enlarge => changes::enlarge(play)?,
            Self::SetFlat(flat) if flat == play.world().is_flat() => {}
            Self::SwitchMode | Self::SetFlat(_) => changes::switch_mode(play)?,
            Self::Place(at) => play.install(starts::placed(play.world(), at)?)?,
            Self::SetRule(rule) => tuning::set_rule_and_edges(play, rule, play.now().edges())?,
            Self::SetRange(range) => tuning::set_range(play, range)?,
            Self::SetEdges(edges) => tuning::set_rule_and_edges(play, play.now().rule(), edges)?,
            Self::SetShape(shape) => {
                changes::set_site(play, play.now().site_or_open().shaped(shape))?
            }
            Self::ClearSite => changes::set_site(play, Site::open(play.now().size()))?,
            Self::SetUnit(unit) => {
                let site = play.now().site_or_open().with_unit(Some(unit));
                play.edit(play.now().clone().in_site(Some(site))?, false)
            }
            Self::SetPitch(pitch) => {
                let origin = play.now().plot().map_or([0.0; 3], |plot| plot.origin);
                let site = play.now().site_or_open().on(Some(Plot { pitch, origin }));
                play.edit(play.now().clone().in_site(Some(site))?, false)
            }
            Self::Hold => play.hold(true),
            Self::Release => tuning::release(play)?,
            Self::Undo => play.undo(false)?,
            Self::UndoChange => play.undo_last_change()?,
            Self::Redo => play.undo(true)?,
            Self::ShowStack(show) => play.show_stack(show)?,
            Self::ToggleStack => play.show_stack(!play.shows_stack())?,
            Self::ShowBirths(show) => play.show_births(show),
            Self::CountAges(count) => play.count_ages(count)?,
        }
        Ok(())
    }

    /// Whether a dragged slider's next value makes this one pointless.
    pub fn is_replaced_by(&self, next: &Self) -> bool {
        use WorldAction::{Place, Resize, Seek, SetRange, SetRule, SetSoup};
        matches!(self, Seek(_) | SetSoup(_) | Resize(_) | Place(_) | SetRule(_) | SetRange(_))
            && std::mem::discriminant(self) == std::mem::discriminant(next)
    }
}
