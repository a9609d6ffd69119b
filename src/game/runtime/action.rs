//! Everything that a key, a button or a timer can ask of the game. Each room has its own part.

use crate::game::{
    base::{Leaving, Offer, Revision, jobs::JobId},
    discover::DiscoverAction,
    edit::{EditAction, selection::Selecting},
    files::FileAction,
    objects::ObjectAction,
    store::StoreAction,
    world::WorldAction,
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

impl From<Offer> for Action {
    fn from(offer: Offer) -> Self {
        match offer {
            Offer::RunOn => WorldAction::SetRunning(true).into(),
            Offer::Undo => WorldAction::UndoChange.into(),
            Offer::Enlarge => WorldAction::Enlarge.into(),
            Offer::SwitchMode => WorldAction::SwitchMode.into(),
            Offer::UseRule(rule) => WorldAction::SetRule(rule).into(),
            Offer::Follow(sighting) => {
                EditAction::Select(Selecting::Shown { sighting, follow: true }).into()
            }
            Offer::Open(input, options) => FileAction::Open(input, options).into(),
            Offer::Import(import) => FileAction::Import(import).into(),
            Offer::ImportInstead(import) => FileAction::ImportInstead(import).into(),
            Offer::Export(order) => FileAction::Export(order).into(),
            Offer::Keep(pick) => DiscoverAction::KeepFind(pick).into(),
            Offer::Resume(path) => StoreAction::Resume(path).into(),
            Offer::SaveDrawings => StoreAction::SaveDrawings.into(),
            Offer::SaveAndQuit => Self::SaveAndQuit,
            Offer::Quit(leaving) => Self::Quit(leaving),
        }
    }
}

impl Action {
    pub fn open(input: crate::game::base::input::Input) -> Self {
        FileAction::Open(input, Default::default()).into()
    }

    /// Whether this shows that the user has taken an interest in the world.
    pub fn is_interest(&self) -> bool {
        use WorldAction::{Advance, CountAges, Hold, Release};
        match self {
            Self::World(action) => {
                !matches!(action, Advance { .. } | CountAges(_) | Hold | Release)
            }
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
