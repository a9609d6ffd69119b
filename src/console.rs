//! Messages on standard error, and commands for people to paste.

use std::io::{self, Write};

use voxlife::{formats::harmless, life::Setup};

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

/// The options that open a random world, as they are typed into a shell.
pub fn options_of(setup: &Setup) -> String {
    quoted(&setup.description().flags())
}

#[test]
fn a_shell_takes_no_star_of_a_rule_for_files() {
    let words = "--size 9x9 --rule R2,C0,M0,S2..3,B3..3,N* --spawn 12.5 --seed 1";
    let setup = words.parse::<voxlife::life::Description>().unwrap().setup().unwrap();
    let rule = setup.rule;
    let typed = format!("--size 9x9 --rule '{rule}' --spawn 12.5 --seed 1");
    assert!(typed.contains('*'));
    assert_eq!(options_of(&setup), typed);
}
