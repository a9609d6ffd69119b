//! Splitting a table's text into rows and fields.

use csv::{ReaderBuilder, StringRecord};

use crate::formats::error::{ReadError, ReadResult};

/// The rows that are looked at to tell the delimiter and the columns.
pub(super) const SAMPLE_ROWS: usize = 200;
/// In the order that breaks ties. A space stands for any run of blanks.
const DELIMITERS: [u8; 5] = *b";\t,| ";

/// A number with a decimal point or comma.
pub(super) fn number(field: &str) -> Option<f64> {
    let local =
        || field.replace(',', ".").replace('−', "-").parse().ok().filter(|_| !field.ends_with(','));
    field.parse().ok().or_else(local).filter(|value: &f64| value.is_finite())
}

fn bare(field: &str) -> &str {
    field.trim_matches(|letter: char| letter.is_whitespace() || "\"'{}()".contains(letter))
}

/// 0 if the line is no row with this delimiter, and more the cleaner a row it is.
fn fitness(line: &str, delimiter: u8) -> usize {
    let mut quoted = false;
    let fields = line.split(|letter| {
        quoted ^= letter == '"';
        !quoted && (letter == char::from(delimiter) || delimiter == b' ' && letter == '\t')
    });
    let mut count = 0;
    let mut numbers = 0;
    let mut others = 0;
    for field in fields.take(1000).map(bare) {
        count += 1;
        numbers += usize::from(number(field).is_some());
        others += usize::from(!field.is_empty() && number(field).is_none());
    }
    let sparse = delimiter != b' ' && count > 2 && others == 0;
    usize::from(numbers >= 2) + usize::from(sparse || numbers >= 2 && others == 0)
}

pub(in crate::formats) fn looks_like_row(line: &str) -> bool {
    DELIMITERS.iter().any(|&delimiter| fitness(line, delimiter) > 0)
}

#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    text: &'a str,
    delimiter: u8,
}

pub(super) struct Row<'a> {
    pub line: usize,
    record: &'a StringRecord,
}

impl Row<'_> {
    pub fn fields(&self) -> impl Iterator<Item = &str> + Clone {
        self.record.iter().map(bare)
    }

    pub fn field(&self, column: usize) -> &str {
        self.record.get(column).map_or("", bare)
    }

    pub fn is_blank(&self) -> bool {
        self.fields().all(str::is_empty)
    }

    pub fn is_comment(&self) -> bool {
        self.field(0).starts_with('#')
            && !self.field(0).ends_with(['!', '?'])
            && self.field(0) != "#N/A"
            || self.field(0).starts_with("//")
    }
}

impl<'a> Table<'a> {
    pub fn new(text: &'a str, delimiter: Option<u8>) -> Self {
        let is_data = |line: &&str| !line.is_empty() && !line.trim_start().starts_with(['#', '/']);
        let sample = text.lines().filter(is_data).take(SAMPLE_ROWS);
        let score =
            |&delimiter: &u8| sample.clone().map(|line| fitness(line, delimiter)).sum::<usize>();
        let best = || DELIMITERS.into_iter().rev().max_by_key(score).filter(|best| score(best) > 0);
        Self { text, delimiter: delimiter.or_else(best).unwrap_or(b',') }
    }

    /// Calls `visit` with each line's row while it returns true. Empty lines are not visited.
    pub fn each_row(self, mut visit: impl FnMut(Row) -> ReadResult<bool>) -> ReadResult<()> {
        let mut record = StringRecord::new();
        if self.delimiter == b' ' {
            for (line, text) in
                (1..).zip(self.text.lines()).filter(|(_, text)| !text.trim().is_empty())
            {
                record.clear();
                record.extend(text.split_whitespace());
                if !visit(Row { line, record: &record })? {
                    break;
                }
            }
            return Ok(());
        }
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(self.delimiter);
        let mut reader = builder.from_reader(self.text.as_bytes());
        while reader.read_record(&mut record).map_err(ReadError::new)? {
            // A record's own position is that of the empty lines before it, so count from its end.
            let end = reader.position();
            let terminated = self.text.as_bytes()[..end.byte() as usize].ends_with(b"\n");
            let inner_breaks = record.as_slice().matches('\n').count();
            let line =
                (end.line() as usize).saturating_sub(usize::from(terminated) + inner_breaks).max(1);
            if inner_breaks > 0
                && record.as_slice().lines().skip(1).any(|rest| fitness(rest, self.delimiter) > 1)
            {
                return Err(ReadError::at(line, "a quote opens here and swallows the rows below"));
            }
            if !visit(Row { line, record: &record })? {
                break;
            }
        }
        Ok(())
    }
}
