//! Everything that a key, a button or a timer can ask of the game. Each module has its own part.

use voxlife::formats::ReadOptions;

use crate::game::{
    base::{Import, Input, Leaving, Revision, jobs::JobId},
    discover::DiscoverAction,
    edit::EditAction,
    files::FileAction,
    objects::ObjectAction,
    store::StoreAction,
    world::{WorldAction, viewport::ViewportMove},
};

#[derive(Clone, Debug, derive_more::From)]
#[allow(clippy::large_enum_variant, reason = "only a few are on their way at a time")]
pub enum Action {
    #[from]
    World(WorldAction),
    #[from]
    Edit(EditAction),
    #[from]
    Files(FileAction),
    #[from]
    Store(StoreAction),
    #[from]
    Discover(DiscoverAction),
    #[from]
    Objects(ObjectAction),
    Inform(String),
    Complain(String),
    /// Takes away the question, or else the notice.
    Dismiss,
    /// Takes away this notice, and none that has come since.
    DismissNotice(Revision),
    Cancel(JobId),
    SaveAndQuit,
    Quit(Leaving),
}

impl Action {
    /// The file that it reads, and how.
    pub fn reading(&mut self) -> Option<(&Input, &mut ReadOptions)> {
        match self {
            Self::Files(
                FileAction::Open(input, options)
                | FileAction::Import(Import { input, options, .. })
                | FileAction::ImportInstead(Import { input, options, .. }),
            ) => Some((input, options)),
            _ => None,
        }
    }

    pub fn open(input: Input) -> Self {
        FileAction::Open(input, Default::default()).into()
    }

    /// Whether this shows that the user has taken an interest in the world.
    pub fn is_interest(&self) -> bool {
        use WorldAction::{Advance, CountAges, Hold, MoveViewport, Release};
        match self {
            Self::World(action) => !matches!(
                action,
                Advance { .. }
                    | CountAges(_)
                    | Hold
                    | Release
                    | MoveViewport(ViewportMove::Aspect(_))
            ),
            Self::Files(action) => !matches!(action, FileAction::Measure(_)),
            Self::Store(action) => {
                matches!(action, StoreAction::Resume(_) | StoreAction::SaveDrawings)
            }
            Self::Discover(action) => {
                !matches!(action, DiscoverAction::Forecast(_) | DiscoverAction::DrawPictures(_))
            }
            Self::Objects(action) => {
                !matches!(action, ObjectAction::Spot(_) | ObjectAction::ListKeptObjects(_))
            }
            other => matches!(other, Self::Edit(_) | Self::Cancel(_) | Self::SaveAndQuit),
        }
    }
}
