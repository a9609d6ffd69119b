//! Everything that a key, a button or a timer can ask of the game.

use std::{mem::discriminant, time::Duration};

use voxlife::{
    formats::{At, ReadOptions},
    life::{Edges, Grid, Position, Preset, Rule, Size, Soup},
};

use super::{Input, Merge, Notice};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    SetRunning(bool),
    TogglePause,
    SetInterval(Duration),
    Faster,
    Slower,
    PauseAtVerdict(bool),
    /// The timer's tick. Steps that do not fit in the time are dropped, so ticks never pile up.
    Advance {
        steps: u64,
        within: Duration,
    },
    Step,
    Back,
    Seek(u64),

    /// A new random start, or the pattern's own start.
    Reset,
    RandomStart,
    SetSoup(Soup),
    UsePreset(&'static Preset),
    Resize(Size),
    /// Restarts the pattern in the middle of a larger world.
    Enlarge,
    SwitchMode,
    Open(Input, ReadOptions),
    Place(At),
    Clear,

    SetRule(Rule),
    SetEdges(Edges),
    Paint {
        cells: Vec<Position>,
        alive: bool,
    },
    Stamp {
        cells: Grid,
        offset: [i64; 3],
    },
    /// Brings a file's cells in at a generation, by default the present one.
    Import {
        input: Input,
        options: ReadOptions,
        merge: Merge,
        generation: Option<u64>,
    },

    /// All changes from here to `Release` are one step of undo.
    Hold,
    Release,
    Undo,
    Redo,
    Save,
    MarkSaved,
    ShowStack(bool),
    ShowBirths(bool),
    Say(Option<Notice>),
}

impl Action {
    /// The keys that the window and the terminal share.
    pub fn for_key(key: char) -> Option<Self> {
        Some(match key.to_ascii_lowercase() {
            ' ' | 'a' => Self::TogglePause,
            '\n' => Self::SetRunning(true),
            'n' => Self::Step,
            'b' => Self::Back,
            'r' => Self::Reset,
            's' => Self::Save,
            'm' => Self::SwitchMode,
            '+' | '=' => Self::Faster,
            '-' | '_' => Self::Slower,
            _ => return None,
        })
    }

    /// Whether a dragged slider's next value makes this one pointless.
    pub(super) fn is_replaced_by(&self, next: &Self) -> bool {
        let is_slider = matches!(
            self,
            Self::Seek(_) | Self::SetSoup(_) | Self::Resize(_) | Self::Place(_) | Self::SetRule(_)
        );
        is_slider && discriminant(self) == discriminant(next)
    }
}
