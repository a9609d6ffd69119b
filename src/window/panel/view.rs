//! What the panel is made of: small views that read a snapshot and emit intents.

use bevy::math::IVec3;
use bevy_egui::egui::{Rect, Ui};
use voxlife::life::{Rule, Soup};

use crate::window::prelude::*;

/// A view keeps its own state. It starts no thread and touches no file.
pub trait PanelView: Send + Sync {
    fn show(&mut self, ui: &mut Ui, app: &mut Shown);

    /// Takes note of an intent from anywhere, also while the view is hidden.
    fn hear(&mut self, _: &Intent) {}
}

/// A view with no state is a function.
impl<F: Fn(&mut Ui, &mut Shown) + Send + Sync> PanelView for F {
    fn show(&mut self, ui: &mut Ui, app: &mut Shown) {
        self(ui, app);
    }
}

/// All that a view sees and may change.
pub struct Shown<'a> {
    pub game: &'a Snapshot,
    pub world: &'a WorldView,
    /// Whether the snapshot has yet to show something that the user did.
    pub is_behind: bool,
    /// The cell under the pointer.
    pub aim: Option<IVec3>,
    /// While that cell is explained: how far from the pointer its neighbours reach.
    pub explained: Option<f32>,
    /// The box that is being dragged.
    pub marquee: Option<Rect>,
    pub is_recording: bool,
    pub settings: &'a mut Settings,
    pub edited: &'a mut Edited,
    /// Set by the view that shows a forecast.
    pub forecast: Option<Handling>,
    pub interest: Interest,
    pub intents: Vec<Intent>,
}

/// The values that several views each change a part of.
#[derive(Default)]
pub struct Edited {
    rule: Option<Rule>,
    soup: Option<Soup>,
    pub handling: Handling,
}

impl<'a> Shown<'a> {
    pub fn new(
        game: &'a Snapshot,
        is_behind: bool,
        settings: &'a mut Settings,
        edited: &'a mut Edited,
    ) -> Self {
        if !is_behind {
            (edited.rule, edited.soup) = (None, None);
        }
        Self {
            game,
            world: &game.world,
            is_behind,
            aim: None,
            explained: None,
            marquee: None,
            interest: Interest::Spaceships,
            is_recording: false,
            settings,
            edited,
            forecast: None,
            intents: Vec::new(),
        }
    }

    /// The rule as the user last set it, even if the game has yet to catch up.
    pub fn rule(&self) -> Rule {
        self.edited.rule.unwrap_or(self.world.now.rule())
    }

    pub fn set_rule(&mut self, rule: Rule) {
        self.edited.rule = Some(rule);
        self.send(WorldAction::SetRule(rule));
    }

    /// Lets controls change the random start, if there is one.
    pub fn edit_soup(&mut self, edit: impl FnOnce(&mut Soup)) {
        let Some(before) = self.world.source.soup().map(|soup| self.edited.soup.unwrap_or(soup))
        else {
            return;
        };
        let mut soup = before;
        edit(&mut soup);
        if soup != before {
            self.edited.soup = Some(soup);
            self.send(WorldAction::SetSoup(soup));
        }
    }

    pub fn send(&mut self, intent: impl Into<Intent>) {
        self.intents.push(intent.into());
    }

    pub fn button(&mut self, ui: &mut Ui, label: &str, hint: &str, intent: impl Into<Intent>) {
        if ui.button(label).on_hover_text(with_own_keys(hint)).clicked() {
            self.send(intent);
        }
    }

    pub fn switch(
        &mut self,
        ui: &mut Ui,
        label: &str,
        hint: &str,
        mut on: bool,
        set: fn(bool) -> WorldAction,
    ) {
        if ui.checkbox(&mut on, label).on_hover_text(hint).changed() {
            self.send(set(on));
        }
    }
}

/// A control's value. While the game is catching up, it stays what the user last set.
pub struct Pending<T>(Option<T>);

impl<T> Default for Pending<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Clone> Pending<T> {
    pub fn get(&mut self, in_game: T, app: &Shown) -> T {
        self.0.take_if(|_| !app.is_behind);
        self.0.clone().unwrap_or(in_game)
    }

    pub fn set<A: Into<Intent>>(&mut self, value: T, app: &mut Shown, action: impl FnOnce(T) -> A) {
        self.0 = Some(value.clone());
        app.send(action(value));
    }
}
