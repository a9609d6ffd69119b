//! Rules to text and back.

use std::{fmt, str::FromStr};

use super::{Counts, Neighbourhood, Rule, RuleError};

/// A rule as it was written, before its numbers are checked.
struct Written {
    survival: Vec<[u32; 2]>,
    birth: Vec<[u32; 2]>,
    states: u32,
    neighbourhood: Neighbourhood,
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let compact = text.to_lowercase().replace(char::is_whitespace, "").replace('–', "-");
        let unsupported = || RuleError::Unsupported(text.trim().chars().take(60).collect());
        let written = read(&compact).ok_or_else(unsupported)?;
        let most = written.neighbourhood.most();
        let counts = |ranges: &[[u32; 2]]| match ranges.iter().find(|[_, to]| *to > most.into()) {
            Some(&[_, count]) => Err(RuleError::Count { count, most }),
            None => Ok(ranges.iter().flat_map(|&[from, to]| from as u8..=to as u8).collect()),
        };
        let states = written.states.try_into().map_err(|_| RuleError::States(written.states))?;
        Self::new(
            counts(&written.survival)?,
            counts(&written.birth)?,
            states,
            written.neighbourhood,
        )
    }
}

fn read(text: &str) -> Option<Written> {
    let moore = |survival, birth, states| {
        Some(Written { survival, birth, states, neighbourhood: Neighbourhood::Moore })
    };
    let counts = if text.contains([',', '-']) { list } else { digits };
    match text {
        "life" | "conway" | "lifehistory" => return read("b3/s23"),
        "highlife" => return read("b36/s23"),
        _ if text.starts_with("3d") => return golly_3d(&text[2..].replace("..", "-")),
        _ if text.starts_with(['b', 's']) => return lettered(text, counts),
        _ => {}
    }
    match text.split('/').collect::<Vec<_>>()[..] {
        [bays] => match digits(bays)?[..] {
            [[a, _], [b, _], [c, _], [d, _]] if a <= b && c <= d => {
                moore(vec![[a, b]], vec![[c, d]], 2)
            }
            _ => None,
        },
        [survival, birth] => moore(counts(survival)?, counts(birth)?, 2),
        [survival, birth, states] => moore(counts(survival)?, counts(birth)?, number(states)?),
        [survival, birth, states, letters] => Some(Written {
            survival: list(survival)?,
            birth: list(birth)?,
            states: number(states)?,
            neighbourhood: neighbourhood(letters)?,
        }),
        _ => None,
    }
}

/// `B3/S23`, in either order, with or without slashes, and perhaps with states.
fn lettered(text: &str, counts: fn(&str) -> Option<Vec<[u32; 2]>>) -> Option<Written> {
    let mut survival = None;
    let mut birth = None;
    let mut states = None;
    let mut rest = text;
    while !rest.is_empty() {
        let (letter, tail) = rest.split_at_checked(1)?;
        let end = tail.find(['/', 'b', 's']).unwrap_or(tail.len());
        let repeated = match letter {
            "b" => birth.replace(counts(&tail[..end])?).is_some(),
            "s" => survival.replace(counts(&tail[..end])?).is_some(),
            "c" | "g" => states.replace(number(&tail[..end])?).is_some(),
            _ if birth.is_some() && survival.is_some() => {
                states.replace(number(&rest[..=end])?).is_some()
            }
            _ => return None,
        };
        if repeated {
            return None;
        }
        rest = tail[end..].strip_prefix('/').unwrap_or(&tail[end..]);
    }
    Some(Written {
        survival: survival.unwrap_or_default(),
        birth: birth?,
        states: states.unwrap_or(2),
        neighbourhood: Neighbourhood::Moore,
    })
}

fn golly_3d(text: &str) -> Option<Written> {
    let numbers = text.trim_end_matches(char::is_alphabetic);
    let (survival, birth) = numbers.split_once('/')?;
    let letters = Some(&text[numbers.len()..]).filter(|letters| !letters.is_empty());
    Some(Written {
        survival: list(survival)?,
        birth: list(birth)?,
        states: 2,
        neighbourhood: neighbourhood(letters.unwrap_or("m"))?,
    })
}

fn neighbourhood(letters: &str) -> Option<Neighbourhood> {
    match letters {
        "vn" | "f" => Some(Neighbourhood::Faces),
        _ => Neighbourhood::ALL.iter().copied().find(|n| n.letter().eq_ignore_ascii_case(letters)),
    }
}

fn number(text: &str) -> Option<u32> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

fn digits(text: &str) -> Option<Vec<[u32; 2]>> {
    text.chars().map(|digit| digit.to_digit(10).map(|count| [count; 2])).collect()
}

fn list(text: &str) -> Option<Vec<[u32; 2]>> {
    let range = |item: &str| {
        let (from, to) = item.split_once('-').unwrap_or((item, item));
        Some([number(from)?, number(to)?]).filter(|[from, to]| from <= to)
    };
    text.split_terminator(',').map(range).collect()
}

impl Neighbourhood {
    pub(crate) fn letter(self) -> &'static str {
        match self {
            Self::Moore => "M",
            Self::Faces => "N",
            Self::Edges => "E",
            Self::Corners => "C",
            Self::Hexahedral => "H",
        }
    }
}

impl Counts {
    pub(crate) fn digits(self) -> String {
        self.iter().map(|count| count.to_string()).collect()
    }
}

impl fmt::Display for Counts {
    /// A list of counts and ranges, such as `5-7,12`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts: Vec<u8> = self.iter().collect();
        let runs = counts.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
            [from, .., to] => format!("{from}-{to}"),
            _ => run[0].to_string(),
        });
        f.write_str(&runs.collect::<Vec<_>>().join(","))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { survival, birth, states, neighbourhood } = *self;
        if states == 2 && neighbourhood == Neighbourhood::Moore && (survival.0 | birth.0) < 1 << 9 {
            write!(f, "B{}/S{}", birth.digits(), survival.digits())
        } else {
            write!(f, "{survival}/{birth}/{states}/{}", neighbourhood.letter())
        }
    }
}
