//! Everything that a key, a button or a timer can ask of the game.

use std::{fmt, mem::discriminant, path::PathBuf, sync::Arc, time::Duration};

use anyhow::Result;
use voxlife::{
    cad::Export,
    formats::{At, ReadOptions},
    life::{Edges, Grid, Palette, Position, Preset, Rule, Size, Soup},
    search::{Object, Setup},
};

use crate::game::{
    base::{
        ids::Revision,
        input::Input,
        jobs::{JobId, Lane, Progress},
    },
    discover::{dials::Handling, gallery::Pick},
    edit::selection::{Selecting, SelectionEdit},
    objects::inventory::Interest,
    store::ViewSettings,
    world::schedule::Merge,
};

#[derive(Clone, Debug)]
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
    /// Seeks a generation that the run may have yet to reach.
    GoTo(u64),
    StopSeeking,

    /// A new random start, or the pattern's own start.
    Reset,
    RandomStart,
    SetSoup(Soup),
    UsePreset(&'static Preset),
    Resize(Size),
    /// Restarts the pattern in the middle of a larger world.
    Enlarge,
    SwitchMode,
    /// Switches mode, unless the world is 2D, or 3D, already.
    SetFlat(bool),
    Open(Input, ReadOptions),
    Place(At),
    Clear,

    SetRule(Rule),
    /// Rescales the rule to a neighbourhood of this range.
    SetRange(u32),
    SetEdges(Edges),
    Paint {
        cells: Vec<Position>,
        alive: bool,
    },
    Stamp {
        cells: Grid,
        offset: [i64; 3],
    },
    Select(Selecting),
    EditSelection(SelectionEdit),
    /// Brings a file's cells in at a generation, by default the present one.
    Import {
        input: Input,
        /// By default those that were last set.
        options: Option<ReadOptions>,
        merge: Merge,
        generation: Option<u64>,
    },
    SetImportOptions(ReadOptions),
    /// Makes the present generation follow a file, or no file.
    Link(Option<PathBuf>),

    /// Forecasts the settings that such a click reaches, or with `None` stops forecasting.
    Forecast(Option<Handling>),
    /// Goes to the nearest setting that lives.
    Rescue,
    /// Finds and plays a new rule, or a relative of the present one.
    Surprise {
        related: bool,
    },
    /// Fills the gallery anew, perhaps with the relatives of one setup.
    Explore(Option<Setup>, Palette),
    /// Draws the presets and the kept finds.
    DrawPictures(Palette),
    Play(Pick),
    KeepFind(Pick),
    ForgetFind(Pick),
    Spot(Interest),
    Hunt(Palette),
    StopHunting,
    /// Opens an object alone, or the soup with this code.
    OpenObject(Arc<Object>, Option<String>),
    KeepObject {
        object: Arc<Object>,
        soup: Option<String>,
        keep: bool,
    },
    ListKeptObjects(Palette),

    /// All changes from here to `Release` are one step of undo.
    Hold,
    Release,
    Undo,
    Redo,
    /// Takes back the import that the notice tells of, and does this in its place.
    Instead(Box<Action>),
    ShowStack(bool),
    ToggleStack,
    ShowBirths(bool),
    CountAges(bool),

    Save,
    /// Writes the present generation to exactly this path, over any file that is there.
    SaveAs(PathBuf),
    Export(Box<ExportOrder>),
    /// Works out the print that this export would give, and writes nothing.
    Measure(Box<ExportOrder>),
    Write(Task),
    Cancel(JobId),

    /// Opens a world from the store.
    Resume(PathBuf),
    /// Deletes a world from the store.
    Discard(PathBuf),
    /// Changes these view settings in the store.
    Remember(ViewSettings),

    Inform(String),
    Complain(String),
    /// Takes away the question, or else the notice.
    Dismiss,
    /// Takes away this notice, and none that has come since.
    DismissNotice(Revision),
    /// Gives each drawing that no file holds a save file of its own.
    SaveDrawings,
    SaveAndQuit,
    Quit(Leaving),
}

/// How firmly the user wants to leave. Saves under way are always finished first, and drawings
/// that the store cannot take go to save files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Leaving {
    /// Asks first if there are unsaved edits or a running export.
    Asking,
    Anyway,
    /// Nobody can be asked, so it ends even if drawings can be kept nowhere.
    Forced,
}

/// An export of the timeline as the user made it.
#[derive(Clone, Debug)]
pub struct ExportOrder {
    pub export: Export,
    pub from: u64,
    /// An STL file to use as the component.
    pub component: Option<PathBuf>,
}

/// Writing that only a front end knows how to do. It returns words for the user.
#[derive(Clone)]
pub struct Task {
    pub lane: Lane,
    pub label: &'static str,
    pub work: Arc<TaskWork>,
}

type TaskWork = dyn Fn(&Progress) -> Result<String> + Send + Sync;

impl fmt::Debug for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.label)
    }
}

impl Action {
    /// The keys that the window and the terminal share.
    pub fn for_key(key: char) -> Option<Self> {
        Some(match key.to_ascii_lowercase() {
            ' ' | 'a' => Self::TogglePause,
            '\n' => Self::SetRunning(true),
            'd' => Self::Surprise { related: key == 'D' },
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

    pub fn open(input: Input) -> Self {
        Self::Open(input, ReadOptions::default())
    }

    /// How this action reads its file, if it reads one.
    pub fn read_options(&mut self) -> Option<&mut ReadOptions> {
        match self {
            Self::Open(_, options) | Self::Import { options: Some(options), .. } => Some(options),
            _ => None,
        }
    }

    /// Whether a dragged slider's next value makes this one pointless.
    pub fn is_replaced_by(&self, next: &Self) -> bool {
        let is_slider = matches!(
            self,
            Self::Seek(_)
                | Self::SetSoup(_)
                | Self::Resize(_)
                | Self::Place(_)
                | Self::SetRule(_)
                | Self::SetRange(_)
        );
        is_slider && discriminant(self) == discriminant(next)
    }

    /// Whether this shows that the user has taken an interest in the world.
    pub fn is_interest(&self) -> bool {
        !matches!(
            self,
            Self::Advance { .. }
                | Self::Forecast(_)
                | Self::Measure(_)
                | Self::Spot(_)
                | Self::ListKeptObjects(_)
                | Self::CountAges(_)
                | Self::DrawPictures(_)
                | Self::Hold
                | Self::Release
                | Self::Remember(_)
                | Self::Discard(_)
                | Self::Inform(_)
                | Self::Complain(_)
                | Self::Dismiss
                | Self::DismissNotice(_)
                | Self::Quit(_)
        )
    }
}
