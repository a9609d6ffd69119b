//! The spellings of rules with a range: Golly's, HROT and Evans's.

use std::fmt;

use super::{Written, number};
use crate::life::{Neighbourhood, Outline, Rule, RuleError, Run};

const EXAMPLE: &str = "a rule with a range looks like R5,C0,M1,S34..58,B34..45,NM";

/// Whether compact text is meant as one of these spellings.
pub(super) fn is_meant(text: &str) -> bool {
    let starts_with_range =
        text.strip_prefix('r').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    starts_with_range && text.contains(',') || evans(text).is_some()
}

fn evans(text: &str) -> Option<[u32; 5]> {
    text.trim_matches(['(', ')'])
        .split(',')
        .map(number)
        .collect::<Option<Vec<_>>>()?
        .try_into()
        .ok()
}

/// What follows each letter. An item with no letter goes on with the list before it.
fn fields(text: &str) -> Result<[Option<Vec<&str>>; 6], RuleError> {
    let mut fields: [Option<Vec<&str>>; 6] = Default::default();
    let mut open = 0;
    for item in text.split_terminator(',') {
        let mut value = item;
        if let Some(field) = "rcmsbn".chars().position(|letter| item.starts_with(letter)) {
            (open, value) = (field, &item[1..]);
            if fields[open].is_some() {
                return Err(RuleError::Range(format!("{} comes twice", item[..1].to_uppercase())));
            }
        }
        fields[open].get_or_insert_default().push(value);
    }
    Ok(fields)
}

fn misread(item: &str) -> RuleError {
    RuleError::Range(format!(
        "{:?} is not understood; {EXAMPLE}",
        item.chars().take(30).collect::<String>()
    ))
}

fn runs(items: &[&str]) -> Result<Vec<Run>, RuleError> {
    let run = |item: &&str| {
        let (from, to) = item.split_once("..").or(item.split_once('-')).unwrap_or((item, item));
        number(from).zip(number(to)).map(Run::from).ok_or_else(|| misread(item))
    };
    items.iter().filter(|item| !item.is_empty()).map(run).collect()
}

fn lettered(text: &str) -> Result<Written, RuleError> {
    let [range, states, middle, survival, birth, outline] = fields(text)?;
    let single = |field: Option<Vec<&str>>| {
        let text = field.map_or("0".into(), |items| items.join(","));
        number(&text).ok_or_else(|| misread(&text))
    };
    let (Some(survival), Some(birth)) = (survival, birth) else {
        return Err(RuleError::Range(format!("it needs both S and B; {EXAMPLE}")));
    };
    let letter = outline.map_or("m".into(), |items| items.join(","));
    let outline =
        Outline::ALL.into_iter().find(|outline| outline.letter().eq_ignore_ascii_case(&letter));
    let outline = outline.ok_or_else(|| {
        let named = format!("N{:.8}", letter.to_uppercase());
        RuleError::Range(format!(
            "its neighbourhood {named:?} is none of NM, NN, NC, N2, N+, NX and N*"
        ))
    })?;
    Ok(Written {
        survival: runs(&survival)?,
        birth: runs(&birth)?,
        states: single(states)?.max(2),
        neighbourhood: Neighbourhood::within(outline, single(range)?),
        counts_itself: match single(middle)? {
            middle @ ..2 => middle == 1,
            other => return Err(RuleError::Range(format!("M is 0 or 1, not {other}"))),
        },
    })
}

pub(super) fn read(text: &str) -> Result<Written, RuleError> {
    let written = match evans(text) {
        Some([range, born_from, born_to, from, to]) => Written {
            survival: vec![[from, to]],
            birth: vec![[born_from, born_to]],
            states: 2,
            neighbourhood: Neighbourhood::within(Outline::Cube, range),
            counts_itself: true,
        },
        None => lettered(text)?,
    };
    match written.survival.iter().chain(&written.birth).find(|[from, to]| from > to) {
        Some([from, to]) => {
            Err(RuleError::Range(format!("its counts from {from} to {to} run backwards")))
        }
        None => Ok(written),
    }
}

/// HROT's spelling, which every rule with a range has.
pub(super) fn listed(rule: Rule) -> String {
    let Rule { survival, birth, states, neighbourhood, .. } = rule;
    format!(
        "R{},C{states},S{survival},B{birth},N{}",
        neighbourhood.range(),
        neighbourhood.outline().letter()
    )
}

pub(super) fn write(rule: Rule, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let [survival, birth] =
        [rule.survival, rule.birth].map(|counts| counts.runs().collect::<Vec<_>>());
    let (&[[from, to]], &[[born_from, born_to]]) = (&survival[..], &birth[..]) else {
        return f.write_str(&listed(rule));
    };
    let middle = u32::from(rule.counts_itself.0);
    write!(
        f,
        "R{},C{},M{middle},S{}..{},B{born_from}..{born_to},N{}",
        rule.range(),
        if rule.states == 2 { 0 } else { rule.states },
        from + middle,
        to + middle,
        rule.neighbourhood.outline().letter()
    )
}

impl Rule {
    /// A rule with a range as part of an object's code, such as `r4c2s101-141b102-133nm`.
    pub(crate) fn wide_word(self) -> String {
        let outline = self.neighbourhood.outline();
        let listed = listed(self).to_lowercase();
        let text = format!("{}{}", &listed[..listed.len() - 1], outline.code_letter());
        let items = text.split(',').map(|item| {
            if item.starts_with(|c: char| c.is_ascii_digit()) {
                format!("x{item}")
            } else {
                item.into()
            }
        });
        items.collect()
    }

    /// The reverse of [`wide_word`](Self::wide_word).
    pub(crate) fn of_wide_word(word: &str) -> Option<Self> {
        let (counts, outline) = word.split_once('n')?;
        let counts =
            counts.replace('x', ",").replace('c', ",c").replace('s', ",s").replace('b', ",b");
        let outline = Outline::ALL.into_iter().find(|known| known.code_letter() == outline)?;
        format!("{counts},n{}", outline.letter()).parse().ok()
    }
}
