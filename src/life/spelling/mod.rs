//! Rules to text and back.

mod shaped;
mod wide;

use std::{fmt, str::FromStr};

use super::{
    Counts,
    Neighbourhood::{self, Moore},
    Rule, RuleError,
    rule::CountsItself,
    shapes::MIDDLE,
};

/// A rule as it was written, before its numbers are checked.
struct Written {
    survival: Runs,
    birth: Runs,
    states: u32,
    neighbourhood: Neighbourhood,
    counts_itself: bool,
}

type Runs = Vec<[u32; 2]>;

impl Written {
    fn near(survival: Runs, birth: Runs, states: u32, neighbourhood: Neighbourhood) -> Self {
        Self { survival, birth, states, neighbourhood, counts_itself: false }
    }
}

/// The 2D neighbourhoods of range 1 that Golly spells, each with what ends its rules.
const SUFFIXES: [(Neighbourhood, &str); 3] =
    [(Moore, ""), (Neighbourhood::Faces, "V"), (Neighbourhood::Hexagonal, "H")];

const NAMES: [(&[&str], &str); 17] = [
    (&["life", "conway", "conwayslife", "gameoflife", "conwaysgameoflife"], "b3/s23"),
    (&["highlife"], "b36/s23"),
    (&["briansbrain"], "/2/3"),
    (&["starwars"], "345/2/4"),
    (&["seeds"], "b2/s"),
    (&["day&night", "dayandnight", "daynight"], "b3678/s34678"),
    (&["lifewithoutdeath"], "b3/s012345678"),
    (&["maze"], "b3/s12345"),
    (&["mazectric"], "b3/s1234"),
    (&["replicator"], "b1357/s1357"),
    (&["2x2"], "b36/s125"),
    (&["34life"], "b34/s34"),
    (&["morley", "move"], "b368/s245"),
    (&["diamoeba"], "b35678/s5678"),
    (&["anneal"], "b4678/s35678"),
    (&["445"], "4/4/5/m"),
    (&["pyroclastic"], "4-7/6-8/10/m"),
];

fn compact(text: &str) -> String {
    let is_filler = |letter: char| letter.is_whitespace() || "'’\"".contains(letter);
    let compact = text.to_lowercase().replace(is_filler, "").replace('–', "-");
    let named = compact.strip_prefix("rule").map(|rest| rest.trim_start_matches([':', '=']));
    named.unwrap_or(&compact).into()
}

/// The rule under one of Golly's names for it with added states, such as `LifeHistory`.
pub(crate) fn without_history(name: &str) -> Option<&str> {
    let name = name.trim();
    ["history", "super"].into_iter().find_map(|suffix| {
        let (rule, end) = name.split_at_checked(name.len().checked_sub(suffix.len())?)?;
        end.eq_ignore_ascii_case(suffix).then_some(rule)
    })
}

impl Rule {
    /// The rule without the counts that cannot occur in 2D.
    pub(crate) fn in_2d(self) -> Self {
        let most = self.neighbourhood.most_in(super::Size::roomy(true));
        self.with_counts(self.survival.up_to(most), self.birth.up_to(most))
    }

    /// How Golly spells it in 2D, if it can.
    pub(crate) fn in_golly(self) -> Option<String> {
        let flat = self.in_2d();
        if self.has_shapes() || self.neighbourhood.is_wide() {
            return Some(flat.to_string());
        }
        let (_, suffix) = SUFFIXES.into_iter().find(|(known, _)| *known == self.neighbourhood)?;
        let [survival, birth] = [flat.survival, flat.birth].map(Counts::digits);
        Some(match self.states {
            2 => format!("B{birth}/S{survival}{suffix}"),
            states => format!("{survival}/{birth}/{states}{suffix}"),
        })
    }

    /// Its name in Catagolue, such as `b36s23` or `g4b2s345`. Without one, its usual spelling.
    pub(crate) fn catagolue_name(self) -> String {
        let counts = || match self.shapes {
            Some(shapes) => {
                format!("b{}s{}", shaped::hensel(shapes, 0), shaped::hensel(shapes, MIDDLE))
            }
            None => format!("b{}s{}", self.birth.digits(), self.survival.digits()),
        };
        match self.states {
            _ if !self.is_isotropic() => self.to_string(),
            _ if self.neighbourhood != Neighbourhood::Moore
                || (self.survival.bits() | self.birth.bits()) >= 1 << 9 =>
            {
                self.to_string()
            }
            2 => counts(),
            states => format!("g{states}{}", counts()),
        }
    }

    /// Words for a spelling such as `B5/S10`, whose digits may have been meant as one count in 3D.
    pub fn doubt_about(text: &str) -> Option<String> {
        let compact = compact(text);
        let rule = text.parse::<Self>().ok().filter(|rule| rule.shapes.is_none())?;
        let is_digits = !compact.contains([',', '-', '.']) && !compact.starts_with("3d");
        let fields = compact.split(['/', 'b', 's']).filter(|field| !field.is_empty()).take(2);
        let mut pairs = fields.flat_map(|field| field.as_bytes().windows(2));
        let looks_whole =
            pairs.any(|pair| matches!(pair, [b'1', b'0'..=b'9'] | [b'2', b'0'..=b'6']));
        let is_four_fields = !compact.starts_with(['b', 's']) && compact.matches('/').count() == 3;
        (is_digits && looks_whole && !is_four_fields && compact.contains(['/', 'b'])).then(|| {
            format!(
                "each digit of {} is one count, so it survives on {} and is born on {}; for counts above 9, write a rule as 10/5/2/M",
                text.trim(), rule.survival, rule.birth
            )
        })
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let compact = compact(without_history(text).unwrap_or(text));
        let unsupported = || RuleError::Unsupported(text.trim().chars().take(60).collect());
        let map = without_history(text).unwrap_or(text).trim().strip_prefix("MAP");
        let written = match read(&compact) {
            _ if wide::is_meant(&compact) => wide::read(&compact)?,
            Some(written) => written,
            None => {
                let shaped = map.map_or_else(|| shaped::read_hensel(&compact), shaped::read_map);
                let (shapes, states) = shaped.ok_or_else(unsupported)?;
                let states = states.try_into().map_err(|_| RuleError::States(states))?;
                return Ok(Self::new(Counts::default(), Counts::default(), states, Moore)?
                    .with_shapes(shapes));
            }
        };
        let itself = u32::from(written.counts_itself);
        let without_itself =
            |[from, to]: [u32; 2]| Some([from.saturating_sub(itself), to.checked_sub(itself)?]);
        let survival = Counts::of_runs(written.survival.into_iter().filter_map(without_itself));
        // An empty cell never reaches the count that includes itself, though Golly lets a rule name it.
        let whole = |to: u32| {
            written.counts_itself
                && written.neighbourhood.range() <= Neighbourhood::LONGEST_RANGE
                && to == written.neighbourhood.most() + 1
        };
        let birth = Counts::of_runs(
            written.birth.iter().map(|&[from, to]| [from, to - u32::from(whole(to))]),
        );
        let states = written.states.try_into().map_err(|_| RuleError::States(written.states))?;
        let rule = Self::new(survival, birth, states, written.neighbourhood)?;
        Ok(Self { counts_itself: CountsItself(written.counts_itself), ..rule })
    }
}

fn read(text: &str) -> Option<Written> {
    let counts = if text.contains([',', '-']) { list } else { digits };
    if let Some((_, spelling)) = NAMES.iter().find(|(names, _)| names.contains(&text)) {
        return read(spelling);
    }
    if let Some(bays) = text.strip_prefix("life").filter(|rest| digits(rest).is_some()) {
        return read(bays);
    }
    if let Some(rest) = text.strip_prefix("3d") {
        return golly_3d(&rest.replace("..", "-"));
    }
    // One of Golly's suffixes, or a last field that names the neighbourhood.
    let is_lettered = text.starts_with(['b', 's', 'g']);
    let by_suffix = SUFFIXES[1..].iter().find_map(|&(neighbourhood, suffix)| {
        let rest = text.strip_suffix(&suffix.to_lowercase())?;
        (!rest.ends_with('/') || rest.matches('/').count() < 3).then_some((rest, neighbourhood))
    });
    let by_field = text
        .rsplit_once('/')
        .filter(|_| is_lettered)
        .and_then(|(rest, last)| Some((rest, neighbourhood(last)?)));
    if let Some((rest, neighbourhood)) = by_field.or(by_suffix) {
        let written = if is_lettered { lettered(rest, counts) } else { plain(rest, counts) };
        return Some(Written { neighbourhood, ..written? });
    }
    if is_lettered { lettered(text, counts) } else { plain(text, counts) }
}

/// The forms that put survival first, with no letters.
fn plain(text: &str, counts: fn(&str) -> Option<Runs>) -> Option<Written> {
    let moore = |survival, birth, states| Some(Written::near(survival, birth, states, Moore));
    match text.split('/').collect::<Vec<_>>()[..] {
        [bays] => match digits(bays)?[..] {
            [[a, _], [b, _], [c, _], [d, _]] if a <= b && c <= d => {
                moore(vec![[a, b]], vec![[c, d]], 2)
            }
            _ => None,
        },
        [survival, birth] => moore(counts(survival)?, counts(birth)?, 2),
        [survival, birth, states] => moore(counts(survival)?, counts(birth)?, number(states)?),
        [survival, birth, states, letters] => Some(Written::near(
            list(survival)?,
            list(birth)?,
            number(states)?,
            neighbourhood(letters)?,
        )),
        _ => None,
    }
}

/// `B3/S23`, in either order, with or without slashes, and perhaps with states.
fn lettered(text: &str, counts: fn(&str) -> Option<Runs>) -> Option<Written> {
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
    Some(Written::near(survival.unwrap_or_default(), birth?, states.unwrap_or(2), Moore))
}

fn golly_3d(text: &str) -> Option<Written> {
    let numbers = text.trim_end_matches(char::is_alphabetic);
    let (survival, birth) = numbers.split_once('/')?;
    let letters = Some(&text[numbers.len()..]).filter(|letters| !letters.is_empty());
    Some(Written::near(list(survival)?, list(birth)?, 2, neighbourhood(letters.unwrap_or("m"))?))
}

fn neighbourhood(letters: &str) -> Option<Neighbourhood> {
    match letters {
        "moore" => Some(Neighbourhood::Moore),
        "vn" | "v" | "f" | "vonneumann" | "von-neumann" | "neumann" | "face" | "faces" => {
            Some(Neighbourhood::Faces)
        }
        "edge" | "edges" => Some(Neighbourhood::Edges),
        "corner" | "corners" => Some(Neighbourhood::Corners),
        "hexahedral" => Some(Neighbourhood::Hexahedral),
        _ => Neighbourhood::NEAR.iter().copied().find(|n| n.letter().eq_ignore_ascii_case(letters)),
    }
}

fn number(text: &str) -> Option<u32> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

fn digits(text: &str) -> Option<Runs> {
    text.chars().map(|digit| digit.to_digit(10).map(|count| [count; 2])).collect()
}

fn list(text: &str) -> Option<Runs> {
    let range = |item: &str| {
        let (from, to) = item.split_once('-').unwrap_or((item, item));
        Some([number(from)?, number(to)?]).filter(|[from, to]| from <= to)
    };
    text.split_terminator(',').map(range).collect()
}

impl Neighbourhood {
    pub(crate) fn letter(self) -> &'static str {
        match self {
            // No spelling for 3D has the second.
            Self::Moore | Self::Hexagonal => "M",
            Self::Faces => "N",
            Self::Edges => "E",
            Self::Corners => "C",
            Self::Hexahedral => "H",
            Self::Wide(outline, _) => outline.letter(),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { survival, birth, states, neighbourhood, .. } = *self;
        if let Some(shapes) = self.shapes {
            shaped::write(*self, shapes, f)
        } else if neighbourhood.is_wide() {
            wide::write(*self, f)
        } else if neighbourhood == Neighbourhood::Hexagonal {
            f.write_str(&self.in_golly().unwrap_or_default())
        } else if states == 2
            && neighbourhood == Neighbourhood::Moore
            && (survival.bits() | birth.bits()) < 1 << 9
        {
            write!(f, "B{}/S{}", birth.digits(), survival.digits())
        } else {
            write!(f, "{survival}/{birth}/{states}/{}", neighbourhood.letter())
        }
    }
}
