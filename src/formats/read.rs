//! From a file to the reader for its format.

use std::{
    cell::LazyCell,
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use flate2::read::MultiGzDecoder;

use super::{
    Format, Pattern, PatternFormat, ReadOptions,
    detect::{detect, marked},
    error::{INPUT_LIMIT, ReadError, ReadResult, too_large},
    pasted, picture, save, shapes, text, vox, workbook,
};

const GZIP: [u8; 2] = [0x1f, 0x8b];

/// Reads a pattern, table, workbook, mesh, drawing or picture, telling its format by its content.
pub fn read_file(path: &Path, options: &ReadOptions) -> Result<Pattern, ReadError> {
    let name = path.display().to_string();
    let failed = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => ReadError::new("there is no such file").in_file(&name),
        _ => ReadError::new(error).in_file(&name),
    };
    let file = File::open(path).map_err(failed)?;
    let length = file.metadata().map_err(failed)?.len();
    let mut input = BufReader::new(file);
    if length > INPUT_LIMIT && !save::begins(input.fill_buf().map_err(failed)?) {
        return Err(too_large().in_file(&name));
    }
    read_stream(&name, input, &options.beside(path))
}

/// Reads from a stream, such as standard input. `name` is for messages, and its extension breaks ties.
pub fn read_stream(
    name: &str,
    mut input: impl BufRead,
    options: &ReadOptions,
) -> Result<Pattern, ReadError> {
    let failed = |error| ReadError::new(error).in_file(name);
    let mut bytes = Vec::new();
    input.by_ref().take(256).read_to_end(&mut bytes).map_err(failed)?;
    if save::begins(&bytes) {
        return finished(save::read(bytes.chain(input)), name, options);
    }
    input.take(INPUT_LIMIT + 1 - bytes.len() as u64).read_to_end(&mut bytes).map_err(failed)?;
    read_bytes(name, &bytes, options)
}

/// Reads from memory. `name` is for messages, and its extension breaks ties.
pub fn read_bytes(name: &str, bytes: &[u8], options: &ReadOptions) -> Result<Pattern, ReadError> {
    let pattern = if bytes.starts_with(&GZIP) {
        gunzipped(bytes)
            .and_then(|inner| read_unpacked(&inner, Path::new(name).with_extension(""), options))
    } else {
        read_unpacked(bytes, name, options)
    };
    finished(pattern, name, options)
}

pub(super) fn finished(
    pattern: ReadResult<Pattern>,
    name: &str,
    options: &ReadOptions,
) -> ReadResult<Pattern> {
    let mut pattern = pattern.map_err(|error| error.in_file(name))?;
    if !options.may_be_vast {
        pattern.cells.fill_grid().map_err(|error| ReadError::new(error).in_file(name))?;
    }
    if pattern.cells().is_empty() && !pattern.cells.is_vast() {
        pattern.notes.push(text::harmless(&format!("{name} has no live cells")));
    }
    Ok(pattern)
}

/// It is unpacked twice, first only to count, so that a bomb takes no memory.
fn gunzipped(bytes: &[u8]) -> ReadResult<Vec<u8>> {
    let damaged = |error| ReadError::new(format!("it is not a whole gzip file ({error})"));
    let unpacked = || MultiGzDecoder::new(bytes).take(INPUT_LIMIT + 1);
    let length = io::copy(&mut unpacked(), &mut io::sink()).map_err(damaged)?;
    if length > INPUT_LIMIT {
        return Err(too_large());
    }
    let mut inner = Vec::with_capacity(length as usize);
    unpacked().read_to_end(&mut inner).map_err(damaged)?;
    Ok(inner)
}

fn read_unpacked(
    bytes: &[u8],
    name: impl AsRef<Path>,
    options: &ReadOptions,
) -> ReadResult<Pattern> {
    let refuse = |cause| Err(ReadError::new(cause));
    match bytes {
        _ if bytes.len() as u64 > INPUT_LIMIT => Err(too_large()),
        _ if bytes.starts_with(&GZIP) => refuse("it is packed with gzip twice; unpack it first"),
        [b'V', b'O', b'X', b' ', ..] => vox::read(bytes),
        [b'P', b'K', 3, 4, ..] => shapes::read(bytes, || "", None, options)
            .unwrap_or_else(|| workbook::read(bytes, options)),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => refuse("it is an old or locked workbook; save it as .xlsx"),
        [0x89, b'P', b'N', b'G', ..] => picture::read(bytes, options),
        [0xff, 0xd8, 0xff, ..] | [b'G', b'I', b'F', b'8', ..] => {
            refuse("the only pictures that open are PNG")
        }
        _ => {
            let named = Format::of(name.as_ref());
            let text = LazyCell::new(|| text::decode(bytes));
            shapes::read(bytes, || &**text, named, options)
                .unwrap_or_else(|| read_text(&text, named, options))
        }
    }
}

fn read_text(text: &str, named: Option<Format>, options: &ReadOptions) -> ReadResult<Pattern> {
    let unwrapped = |text: &str| marked(text).is_none().then(|| pasted::unwrapped(text)).flatten();
    let outer = unwrapped(text);
    // A fence may hold a board, or a label before the header.
    let inner = outer.as_ref().and_then(|(own, _)| unwrapped(own));
    let own = inner.as_ref().or(outer.as_ref()).map_or(text, |(own, _)| own);
    let mut pattern = detect(own, named, options)?(own, options)?;
    // A board of plain rows is a box, unless it is known to be a pattern from a collection.
    let is_collected = named == Some(Format::Pattern(PatternFormat::Cells))
        || named.is_none() && (options.is_pasted || own.starts_with('!'));
    pattern.is_unbounded |= is_collected && !pattern.has_coordinates();
    pattern.notes.extend(outer.and_then(|(_, note)| note).map(String::from));
    Ok(pattern)
}
