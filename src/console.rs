//! Messages on standard error.

use std::io::{self, Write};

use voxlife::formats::harmless;

/// A line on standard error, which may be closed.
pub fn say(text: impl AsRef<str>) {
    _ = writeln!(io::stderr(), "{}", harmless(text.as_ref()));
}

pub fn note_all(notes: &[String]) {
    for note in notes {
        say(format!("note: {note}"));
    }
}
