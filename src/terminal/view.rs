//! The part of the world that is in view, as lines of text.

use std::{env, fmt::Write};

use crossterm::style::{Color, ResetColor, SetForegroundColor};
use voxlife::life::{ALIVE, EMPTY, Health, Shading, Universe};

use crate::{
    game::{self, Level, Snapshot, WorldId},
    keys::FrontEnd,
};

const KEYS: &str = "Space pause  Enter resume  N step  S save and quit  Q quit  H more keys";

const MOST_COMMENT_LINES: usize = 4;
const PAN_STEP: i64 = 4;

#[derive(Default)]
pub struct TextView {
    /// The top-left cell and the layer, or `None` until the cells have been framed.
    corner: Option<[i64; 3]>,
    world_id: WorldId,
    coloured: bool,
    /// The columns and rows that an endless world's frame should fill.
    pub screen: [u32; 2],
    pub comment_page: usize,
    pub show_keys: bool,
}

fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split_inclusive(' ') {
        let letters: Vec<char> = word.chars().collect();
        for piece in letters.chunks(width) {
            match lines.last_mut().filter(|line| line.chars().count() + piece.len() <= width) {
                Some(line) => line.extend(piece),
                None => lines.push(piece.iter().collect()),
            }
        }
    }
    lines
}

/// A corner that shows the middle of the cells, or some cell if their middle is bare.
fn framing(world: &Universe, columns: usize, rows: usize) -> [i64; 3] {
    let room = [columns as i64, rows as i64, 1];
    let about = |middle: [u32; 3]| [0, 1, 2].map(|axis| i64::from(middle[axis]) - room[axis] / 2);
    let Some(cells) = world.grid().bounds() else { return [0; 3] };
    let corner = about([0, 1, 2].map(|axis| cells.min[axis].midpoint(cells.max[axis])));
    let window = (0..room[1])
        .flat_map(|y| (0..room[0]).map(move |x| [corner[0] + x, corner[1] + y, corner[2]]));
    let shows_some = window
        .filter_map(|point| world.size().index_of(point.map(i128::from)))
        .any(|cell| world.grid().get(cell) == ALIVE);
    world.grid().live_cells().next().filter(|_| !shows_some).map_or(corner, about)
}

impl TextView {
    pub fn new() -> Self {
        let coloured = env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        Self { coloured, ..Self::default() }
    }

    pub fn pan(&mut self, x: i64, y: i64, z: i64) {
        self.corner = self.corner.map(|at| [at[0] + x * PAN_STEP, at[1] + y * PAN_STEP, at[2] + z]);
    }

    pub fn frame(&mut self) {
        self.corner = None;
    }

    fn tinted(&self, text: String, colour: Color) -> String {
        if self.coloured {
            format!("{}{text}{ResetColor}", SetForegroundColor(colour))
        } else {
            text
        }
    }

    fn comments(&self, game: &Snapshot, width: usize, room: usize) -> Vec<String> {
        let comments = game.world.source.comments().iter().take(2000);
        let lines: Vec<String> = comments.flat_map(|comment| wrapped(comment, width)).collect();
        if lines.len() <= room {
            return lines;
        }
        let pages: Vec<&[String]> = lines.chunks(room.max(2) - 1).collect();
        let page = self.comment_page % pages.len();
        let mut shown = pages[page].to_vec();
        shown.resize(pages[0].len(), String::new());
        let place = format!("(comments {}/{}: C for more)", page + 1, pages.len());
        shown.push(wrapped(&place, width).remove(0));
        shown
    }

    fn messages(&self, game: &Snapshot, width: usize) -> Vec<String> {
        let mut texts = Vec::from_iter(
            game.world.verdict_text().map(|verdict| (format!("Verdict: {verdict}"), Color::Cyan)),
        );
        texts.extend(game.activities.iter().map(|activity| {
            let share = activity.share.map(|share| format!(" {:.0}%", share * 100.0));
            let stop = if game.world.seeking.is_some() { " Esc cancels." } else { "" };
            (format!("{}…{}{stop}", activity.words(), share.unwrap_or_default()), Color::Reset)
        }));
        if let Some(notice) = game.question.as_ref().or(game.notice.as_ref()) {
            let offers =
                (1..).zip(&notice.offers).map(|(key, (label, _))| format!(" [{key}] {label}"));
            let colour = if notice.level == Level::Error { Color::Red } else { Color::Reset };
            texts.push((notice.text.clone() + &offers.collect::<String>(), colour));
        }
        if self.show_keys {
            let keys = FrontEnd::Terminal
                .listed_keys()
                .map(|row| format!("{}: {}. ", row.label, row.words));
            texts.push((keys.collect::<String>() + "Paste a pattern to open it.", Color::Reset));
        }
        let lines = |(text, colour): (String, Color)| {
            wrapped(&text, width).into_iter().map(move |line| self.tinted(line, colour))
        };
        texts.into_iter().flat_map(lines).collect()
    }

    fn row(
        &self,
        view: &game::View,
        shading: &Shading,
        [left, y, z]: [u32; 3],
        width: usize,
    ) -> String {
        let mut line = String::new();
        let mut ink = None;
        let world = &view.cells;
        let walls = world.walls();
        for cell in (left..world.size().width()).take(width).map(|x| [x, y, z]) {
            let (letter, colour) = match world.grid().get(cell) {
                EMPTY if walls.is_some_and(|walls| walls.get(cell) == ALIVE) => ('#', Color::Grey),
                EMPTY if world.forced(cell).is_some() => (' ', Color::DarkGrey),
                ALIVE if world.forced(cell).is_some() => ('@', Color::Magenta),
                EMPTY => ('.', Color::DarkGrey),
                // From afar, a letter stands for many cells.
                ALIVE if view.area.scale > 0 => {
                    (['-', '+', 'o', '@'][usize::from(shading.shade(cell)) / 4], Color::Cyan)
                }
                ALIVE => match shading.health(cell) {
                    Health::Lonely => ('O', Color::Blue),
                    Health::Surviving => ('O', Color::Green),
                    Health::Crowded if shading.is_barely_crowded(cell) => ('O', Color::Yellow),
                    Health::Crowded => ('O', Color::Red),
                },
                _ => ('+', Color::DarkMagenta),
            };
            if self.coloured && ink.replace(colour) != Some(colour) {
                _ = write!(line, "{}", SetForegroundColor(colour));
            }
            line.push(letter);
        }
        if self.coloured { format!("{line}{ResetColor}") } else { line }
    }

    /// Exactly one line for each row of the terminal.
    pub fn lines(&mut self, game: &Snapshot, columns: usize, rows: usize) -> Vec<String> {
        // The last column stays free, since clearing to the end of a full line would erase it.
        let (now, area) = (&game.world.now, game.world.view.area);
        let world = &game.world.view.cells;
        let width = columns.saturating_sub(1).max(1);
        if std::mem::replace(&mut self.world_id, game.world.subject.world)
            != game.world.subject.world
        {
            self.corner = None;
            self.comment_page = 0;
        }
        let mut lines = self.comments(game, width, MOST_COMMENT_LINES.min(rows / 4));
        self.screen = [width, rows.saturating_sub(lines.len() + 3)].map(|side| side as u32);
        let mut messages = self.messages(game, width);
        messages.truncate(rows / 3);
        let height = rows.saturating_sub(lines.len() + messages.len() + 2);

        let sides = world.size().sides().map(i64::from);
        let room = [width as i64, height.max(1) as i64, 1];
        // The game moves an endless world's frame, and only the layer is chosen here.
        if now.is_endless() && game.world.viewport.follows && game.world.pace.running {
            self.corner = None;
        }
        let corner = self.corner.unwrap_or_else(|| framing(world, width, height));
        let corner = [0, 1, 2].map(|axis| corner[axis].clamp(0, (sides[axis] - room[axis]).max(0)));
        self.corner = Some(corner);
        let [left, top, layer] = corner.map(|value| value as u32);
        let shading = game.world.view.shading();

        let in_world = (top..world.size().height())
            .map(|y| self.row(&game.world.view, &shading, [left, y, layer], width));
        lines.extend(in_world.chain(std::iter::repeat(String::new())).take(height));
        lines.extend(messages);

        let pace =
            if game.world.pace.running { game.world.pace.to_string() } else { "PAUSED".into() };
        let mut status = format!(
            "Generation {}  Population {}  {pace}",
            now.generation(),
            game.world.whole_population
        );
        if sides[2] > 1 {
            _ = write!(status, "  z={}", area.place(corner)[2]);
        }
        _ = write!(status, "  {:.40} {}", world.rule().to_string(), game.world.size_text());
        if now.is_endless() {
            let [x, y, _] = area.place(corner);
            _ = write!(status, "  from {x},{y}");
        } else if (0..2).any(|axis| sides[axis] > room[axis]) {
            _ = write!(status, "  from {left},{top}");
        }
        if let Some(soup) = game.world.source.soup() {
            _ = write!(status, "  seed {}", soup.seed);
        }
        lines.extend([status.as_str(), KEYS].map(|line| line.chars().take(width).collect()));
        lines.split_off(lines.len().saturating_sub(rows))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Input, Start};

    fn snapshot(text: &str, size: &str, at: &str) -> Snapshot {
        let input = Input::Pasted(text.into());
        let pattern = input.read(&Default::default()).unwrap();
        let start = Start::loaded(&input, pattern, size.parse().ok(), at.parse().ok(), |_| {
            voxlife::life::Rule::LIFE
        });
        crate::game::tests::game_of(start.unwrap()).snapshot()
    }

    #[test]
    fn a_pattern_far_into_a_large_world_starts_in_view() {
        let mut view = TextView::default();
        let lines = view.lines(&snapshot("#hello\nOO.O", "900x900", "700,800"), 40, 12);
        assert_eq!((lines.len(), lines[0].as_str()), (12, "hello"));
        assert!(lines.iter().any(|line| line.contains(".OO.O.")));
        assert!(lines.iter().all(|line| line.len() < 40));
    }

    #[test]
    fn any_terminal_size_gets_one_line_a_row_and_comments_page() {
        let game = snapshot(
            &format!("{}O", (0..9).map(|n| format!("#c{n}\n")).collect::<String>()),
            "9x9",
            "1,1",
        );
        let mut view = TextView::new();
        for (columns, rows) in [(0, 0), (1, 1), (3, 2), (2, 9), (200, 60)] {
            assert_eq!(view.lines(&game, columns, rows).len(), rows);
        }
        view.comment_page = 2;
        assert_eq!(view.lines(&game, 80, 24)[..3], ["c6", "c7", "c8"]);
    }
}
