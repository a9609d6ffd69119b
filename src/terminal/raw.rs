//! The terminal while the game has it. Dropping it gives the terminal back.

use std::io::{self, Write};

use crossterm::{
    cursor::{Hide, MoveTo, Show},
    event::{DisableBracketedPaste, EnableBracketedPaste},
    execute, queue,
    style::{Print, ResetColor},
    terminal::{
        self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
        LeaveAlternateScreen,
    },
};

pub struct RawTerminal {
    shown: Vec<String>,
}

impl RawTerminal {
    pub fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let raw = Self { shown: Vec::new() };
        execute!(io::stdout(), EnterAlternateScreen, Hide, DisableLineWrap)?;
        // Old Windows consoles lack it, and only pasting needs it.
        _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(raw)
    }

    /// Makes the next frame start from a cleared screen.
    pub fn forget(&mut self) {
        self.shown.clear();
    }

    /// Rewrites only the lines that differ, in one write, so nothing flickers.
    pub fn show(&mut self, lines: Vec<String>) -> io::Result<()> {
        if lines == self.shown {
            return Ok(());
        }
        let mut frame = Vec::new();
        queue!(frame, terminal::BeginSynchronizedUpdate)?;
        if self.shown.is_empty() {
            queue!(frame, Clear(ClearType::All))?;
        }
        for (row, line) in
            lines.iter().enumerate().filter(|&(row, line)| self.shown.get(row) != Some(line))
        {
            queue!(frame, MoveTo(0, row as u16), Print(line), Clear(ClearType::UntilNewLine))?;
        }
        queue!(frame, terminal::EndSynchronizedUpdate)?;
        self.shown = lines;
        io::stdout().write_all(&frame)?;
        io::stdout().flush()
    }
}

impl Drop for RawTerminal {
    fn drop(&mut self) {
        _ = execute!(io::stdout(), DisableBracketedPaste);
        _ = execute!(io::stdout(), ResetColor, EnableLineWrap, Show, LeaveAlternateScreen);
        _ = terminal::disable_raw_mode();
    }
}
