//! Text as people save it, made uniform.

use std::borrow::Cow;

/// Text that cannot move a terminal's cursor, change its colours or reverse its reading order.
pub fn harmless(text: &str) -> String {
    let tame = |letter: char| match letter {
        '\t' => ' ',
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        _ if letter.is_control() => '\u{fffd}',
        _ => letter,
    };
    text.chars().map(tame).collect()
}

/// The start of some text, short enough for a message.
pub(super) fn excerpt(text: &str) -> String {
    let more = if text.chars().nth(40).is_some() { "…" } else { "" };
    format!("\"{}{more}\"", text.chars().take(40).collect::<String>())
}

/// Decodes UTF-8, or what a byte-order mark names, and leaves only `\n` line ends and plain spaces.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    if text.is_ascii() && !text.contains('\r') && !text.ends_with(['\x1a', '\0']) {
        return text;
    }
    let mut clean = String::with_capacity(text.len());
    let mut letters = text.trim_end_matches(['\x1a', '\0']).chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '\r' => {
                let mut returns = 1;
                while letters.next_if_eq(&'\r').is_some() {
                    returns += 1;
                }
                // A file converted to CRLF twice ends its lines with CR CR LF.
                let ends = if letters.next_if_eq(&'\n').is_some() { 1 } else { returns };
                clean.extend(std::iter::repeat_n('\n', ends));
            }
            '\u{85}' | '\u{2028}' | '\u{2029}' => clean.push('\n'),
            '\u{a0}' | '\u{202f}' | '\u{3000}' => clean.push(' '),
            '\u{feff}' | '\u{200b}' => {}
            _ => clean.push(letter),
        }
    }
    clean.into()
}

/// Lines with their numbers, counted from 1, and without trailing blanks.
pub(super) fn numbered(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines().map(str::trim_end))
}

pub(super) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// The value of `key=value` among a line's settings, up to the next blank.
pub(super) fn setting<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    rest_of_setting(line, key)?.split_whitespace().next()
}

pub(super) fn rest_of_setting<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    line.match_indices('=').find_map(|(at, _)| {
        let name = line[..at].trim_end().rsplit(|letter: char| !letter.is_alphabetic()).next()?;
        name.eq_ignore_ascii_case(key).then(|| line[at + 1..].trim())
    })
}

/// Exactly `N` whole numbers between commas or blanks, each small enough to add without overflow.
pub(super) fn whole_numbers<const N: usize>(text: &str) -> Option<[i64; N]> {
    let mut fields = text.split([',', ' ', '\t']).filter(|field| !field.is_empty());
    let mut numbers = [0; N];
    for number in &mut numbers {
        *number = fields.next()?.parse().ok().filter(|n: &i64| n.unsigned_abs() < 1 << 60)?;
    }
    fields.next().is_none().then_some(numbers)
}
