//! What the game has to tell the user.

use voxlife::formats::{Choice, ReadError, harmless};

use super::Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Info,
    Error,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub level: Level,
    pub text: String,
    /// Buttons, each with what it does.
    pub offers: Vec<(&'static str, Action)>,
}

impl Notice {
    pub fn info(text: impl AsRef<str>) -> Self {
        Self { level: Level::Info, text: harmless(text.as_ref()), offers: Vec::new() }
    }

    pub fn error(text: impl AsRef<str>) -> Self {
        Self { level: Level::Error, ..Self::info(text) }
    }

    pub fn of_notes(notes: &[String]) -> Option<Self> {
        (!notes.is_empty()).then(|| Self::info(format!("Note: {}.", notes.join("; "))))
    }

    pub(super) fn of_failure(error: &anyhow::Error, action: &Action) -> Self {
        let choices = error.downcast_ref::<ReadError>().map_or(&[][..], |error| &error.choices);
        Self::error(format!("{error:#}")).offering(choices, action)
    }

    /// Offers to repeat an action that read a file, with each other reading.
    pub(super) fn offering(self, choices: &[Choice], action: &Action) -> Self {
        let retry = |choice: &Choice| {
            let mut action = action.clone();
            if let Action::Open(_, options) | Action::Import { options, .. } = &mut action {
                choice.apply(options);
            }
            (choice.label(), action)
        };
        Self { offers: choices.iter().map(retry).collect(), ..self }
    }
}
