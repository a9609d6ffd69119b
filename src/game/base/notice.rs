//! What the game has to tell or ask the user.

use std::path::{self, Path, PathBuf};

use voxlife::formats::{Choice, ModelSize, ReadError, harmless};

use super::ids::Revision;
use crate::game::Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Info,
    Error,
}

#[derive(Clone, Debug)]
pub struct Notice {
    /// Tells a notice from an earlier one with the same words.
    pub id: Revision,
    pub level: Level,
    pub text: String,
    /// Buttons, each with what it does.
    pub offers: Vec<(&'static str, Action)>,
    /// A model whose size is asked for. The offer reads it, once its options say how.
    pub model: Option<ModelSize>,
    /// The folder of a file that was written.
    pub folder: Option<PathBuf>,
}

impl Notice {
    pub fn info(text: impl AsRef<str>) -> Self {
        let text = harmless(text.as_ref());
        Self {
            id: Revision::new(),
            level: Level::Info,
            text,
            offers: Vec::new(),
            model: None,
            folder: None,
        }
    }

    pub fn error(text: impl AsRef<str>) -> Self {
        Self { level: Level::Error, ..Self::info(text) }
    }

    /// Words on a file that was written.
    pub fn of_file(text: impl AsRef<str>, file: &Path) -> Self {
        let folder = path::absolute(file).ok().and_then(|file| Some(file.parent()?.into()));
        Self { folder, ..Self::info(text) }
    }

    pub fn of_notes(notes: &[String]) -> Option<Self> {
        (!notes.is_empty()).then(|| Self::info(format!("Note: {}.", notes.join("; "))))
    }

    pub fn of_failure(error: &anyhow::Error, offer: &Action) -> Self {
        let choices = error.downcast_ref::<ReadError>().map_or(&[][..], |error| &error.choices);
        Self::error(format!("{error:#}")).offering_readings(choices, offer)
    }

    pub fn offering(mut self, label: &'static str, action: impl Into<Action>) -> Self {
        self.offers.push((label, action.into()));
        self
    }

    /// Offers to read a file again, with each other reading.
    pub fn offering_readings(self, choices: &[Choice], offer: &Action) -> Self {
        choices.iter().fold(self, |notice, choice| {
            let mut offer = offer.clone();
            if let Some((_, options)) = offer.reading() {
                choice.apply(options);
            }
            notice.offering(choice.label(), offer)
        })
    }

    /// One notice that says what both say.
    pub fn after(mut self, earlier: Option<Self>) -> Self {
        let Some(mut earlier) = earlier else { return self };
        let stop = if earlier.text.ends_with('.') { "" } else { "." };
        earlier.text = format!("{}{stop} {}", earlier.text, self.text);
        earlier.offers.append(&mut self.offers);
        Self { id: self.id, ..earlier }
    }
}

/// The notice and the question that are showing.
#[derive(Clone, Default)]
pub struct Notices {
    latest: Option<Notice>,
    /// What must be answered, or dismissed, before work goes on.
    question: Option<Notice>,
}

impl Notices {
    pub fn latest(&self) -> Option<&Notice> {
        self.latest.as_ref()
    }

    pub fn question(&self) -> Option<&Notice> {
        self.question.as_ref()
    }

    /// Shows this in place of the last notice. `None` only takes that away.
    pub fn say(&mut self, notice: impl Into<Option<Notice>>) {
        self.latest = notice.into();
    }

    pub fn also_say(&mut self, notice: impl Into<Option<Notice>>) {
        if let Some(notice) = notice.into() {
            self.latest = Some(notice.after(self.latest.take()));
        }
    }

    /// The same as `say`, for the question.
    pub fn ask(&mut self, question: impl Into<Option<Notice>>) {
        self.question = question.into();
    }

    /// Takes away the question, or else the notice.
    pub fn dismiss(&mut self) {
        if self.question.take().is_none() {
            self.latest = None;
        }
    }

    /// Takes away this notice, and none that has come since.
    pub fn dismiss_only(&mut self, id: Revision) {
        self.latest.take_if(|notice| notice.id == id);
    }
}
