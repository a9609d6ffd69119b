//! Messages on standard error, and commands for people to paste.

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

/// Words as they are typed into a shell. Only those that need it get quotes.
pub fn quoted(words: &[impl AsRef<str>]) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || ",./-+_=".contains(letter);
    let typed = words.iter().map(AsRef::as_ref).map(|word| {
        if !word.is_empty() && word.chars().all(is_plain) {
            word.into()
        } else {
            shlex::try_quote(word).unwrap_or_default()
        }
    });
    typed.collect::<Vec<_>>().join(" ")
}
