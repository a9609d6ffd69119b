//! The one table of keys, for the window, the terminal and their lists of keys.

use std::sync::LazyLock;

use crate::game::{
    Action,
    DiscoverAction::{Revive, Surprise},
    FileAction, Leaving,
    WorldAction::*,
};

/// What a key asks for. Each front end gives the ones that are not the game's its own form.
#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "the table is small")]
#[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the window has tools"))]
pub enum Command {
    Game(Action),
    /// To the right, and down.
    Arrow([i64; 2]),
    Pan([i64; 2]),
    /// Closer or farther. In the terminal, the layer before or the next.
    Page(i64),
    /// Counted from 0.
    Digit(usize),
    Escape,
    Delete,
    Frame,
    Home,
    Projection,
    FaceCamera,
    Explode,
    TurnCells,
    Hud,
    KeyList,
    Panel,
    Comments,
    Still,
    Record,
    Open,
    SaveNamed,
    SaveAs,
    SelectAll,
    Copy,
    Cut,
    Paste,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FrontEnd {
    Window,
    Terminal,
}

pub struct KeyRow {
    /// The keys and their effect, for the list of keys. Without words, the row is not listed.
    pub label: &'static str,
    pub words: &'static str,
    only_in: Option<FrontEnd>,
    keys: Vec<(&'static str, Command)>,
}

#[rustfmt::skip]
static TABLE: LazyLock<Vec<KeyRow>> = LazyLock::new(|| {
    use Command::*;
    fn game(action: impl Into<Action>) -> Command { Game(action.into()) }
    let row = |only_in, label, words, keys: &[_]| KeyRow { label, words, only_in, keys: keys.into() };
    let (both, window, terminal) = (None, Some(FrontEnd::Window), Some(FrontEnd::Terminal));
    let ways = [[-1, 0], [1, 0], [0, -1], [0, 1]];
    let arrows: Vec<_> = ["left", "right", "up", "down"].into_iter().zip(ways.map(Arrow)).collect();
    let shifted = ["shift+left", "shift+right", "shift+up", "shift+down"];
    let pans: Vec<_> = shifted.into_iter().zip(ways.map(Pan)).collect();
    let digits: Vec<_> = "1 2 3 4 5 6 7 8 9".split(' ').zip((0..).map(Digit)).collect();
    let pages = [("pageup", Page(-1)), ("pagedown", Page(1))];
    let quit = |leaving, keys: &[_]| Vec::from_iter(keys.iter().map(|&key| (key, game(Action::Quit(leaving)))));
    vec![
        row(window, "Drag", "orbit (2D: pan)", &[]),
        row(window, "Click", "blast (Shift: one)", &[]),
        row(window, "R-drag", "pan (2D: tilt)", &[]),
        row(window, "Wheel", "zoom", &[]),
        row(window, "Pg up, dn", "zoom", &pages),
        row(terminal, "PageUp, PageDown", "change layer, or zoom", &pages),
        row(window, "Arrows", "turn (Shift: pan)", &[&arrows[..], &pans].concat()),
        row(terminal, "Arrows", "pan", &arrows),
        row(window, "F, Home", "frame, straighten", &[("f", Frame), ("home", Home)]),
        row(terminal, "F", "frame the cells", &[("f", Frame)]),
        row(window, "P, .", "camera, face it", &[("p", Projection), (".", FaceCamera)]),
        row(both, "Space, A", "pause or resume", &[(" ", game(TogglePause)), ("a", game(TogglePause))]),
        row(both, "Enter", "resume", &[("enter", game(SetRunning(true)))]),
        row(both, "N, B", "step, back", &[("n", game(Step)), ("b", game(Back))]),
        row(both, "R", "reset", &[("r", game(Reset))]),
        row(both, "+, -", "faster, slower", &[("+", game(Faster)), ("-", game(Slower))]),
        row(both, "", "", &[("=", game(Faster)), ("_", game(Slower)), ("escape", Escape)]),
        row(both, "D", "surprise me", &[("d", game(Surprise { related: false }))]),
        row(both, "Shift+D", "vary the rule", &[("shift+d", game(Surprise { related: true }))]),
        row(terminal, "L", "nearest living setting", &[("l", game(Revive))]),
        row(window, "E", "explode", &[("e", Explode)]),
        row(window, "M, T", "2D or 3D, stack", &[("m", game(SwitchMode)), ("t", game(ToggleStack))]),
        row(terminal, "M", "2D or 3D", &[("m", game(SwitchMode))]),
        row(window, "1-6, Q", "tools, turn cells", &[&digits[..6], &[("q", TurnCells)]].concat()),
        row(window, "X, O", "HUD, options", &[("x", Hud), ("o", Panel)]),
        row(terminal, "C", "more comments", &[("c", Comments)]),
        row(window, "F12, F9", "still, record", &[("f12", Still), ("f9", Record)]),
        row(window, "S", "stop and save", &[("s", game(FileAction::Save))]),
        row(window, "Ctrl+S", "save by name", &[("ctrl+s", SaveNamed), ("ctrl+shift+s", SaveAs)]),
        row(both, "Ctrl+Z", "undo", &[("ctrl+z", game(Undo))]),
        row(both, "Ctrl+Y", "redo", &[("ctrl+y", game(Redo)), ("ctrl+shift+z", game(Redo))]),
        row(window, "Ctrl+O", "open", &[("ctrl+o", Open)]),
        row(window, "Ctrl+C, V", "copy, paste", &[("ctrl+c", Copy), ("ctrl+v", Paste), ("ctrl+x", Cut)]),
        row(window, "Ctrl+Q", "quit", &quit(Leaving::Asking, &["ctrl+q"])),
        row(window, "", "", &[("h", KeyList), ("ctrl+a", SelectAll), ("delete", Delete), ("backspace", Delete)]),
        row(terminal, "", "", &[("h", KeyList), ("?", KeyList), ("s", game(Action::SaveAndQuit))]),
        row(terminal, "", "", &[quit(Leaving::Forced, &["q", "ctrl+q", "ctrl+c", "ctrl+d"]), digits].concat()),
    ]
});

impl FrontEnd {
    fn rows(self) -> impl Iterator<Item = &'static KeyRow> {
        TABLE.iter().filter(move |row| row.only_in.is_none_or(|only| only == self))
    }

    pub fn listed_keys(self) -> impl Iterator<Item = &'static KeyRow> {
        self.rows().filter(|row| !row.words.is_empty())
    }

    /// `key` is in lower case. Shift counts only where the table gives it a meaning.
    pub fn command(self, key: &str, ctrl: bool, shift: bool) -> Option<Command> {
        let bound = |shift: &str| {
            let chord = format!("{}{shift}{key}", if ctrl { "ctrl+" } else { "" });
            self.rows().flat_map(|row| &row.keys).find(|(name, _)| *name == chord)
        };
        Some(bound("shift+").filter(|_| shift).or_else(|| bound(""))?.1.clone())
    }
}

#[test]
fn no_key_has_two_meanings_in_one_front_end() {
    for front_end in [FrontEnd::Window, FrontEnd::Terminal] {
        let mut seen = std::collections::HashSet::new();
        assert!(front_end.rows().flat_map(|row| &row.keys).all(|(key, _)| seen.insert(key)));
    }
}
