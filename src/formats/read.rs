//! From a file to the reader for its format.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use super::{
    Format, Pattern, ReadOptions,
    detect::{TextFormat, detect},
    error::{INPUT_LIMIT, ReadError, ReadResult, too_large},
    jjba, lif, plain, rle, rle3, save, table, text, vox, workbook,
};

/// Reads a pattern, table or workbook, telling its format by its content.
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
    read_stream(&name, input, options)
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
        return save::read(bytes.chain(input)).map_err(|error| error.in_file(name));
    }
    input.take(INPUT_LIMIT + 1 - bytes.len() as u64).read_to_end(&mut bytes).map_err(failed)?;
    read_bytes(name, &bytes, options)
}

/// Reads from memory. `name` is for messages, and its extension breaks ties.
pub fn read_bytes(name: &str, bytes: &[u8], options: &ReadOptions) -> Result<Pattern, ReadError> {
    let refuse = |cause| Err(ReadError::new(cause));
    let pattern = match bytes {
        _ if bytes.len() as u64 > INPUT_LIMIT => Err(too_large()),
        [b'V', b'O', b'X', b' ', ..] => vox::read(bytes),
        [b'P', b'K', 3, 4, ..] => workbook::read(bytes, options),
        [0x1f, 0x8b, ..] => refuse("it is compressed with gzip; unpack it first"),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => refuse("it is an old or locked workbook; save it as .xlsx"),
        _ => read_text(&text::decode(bytes), Format::of(name.as_ref()), options),
    };
    pattern.map_err(|error| error.in_file(name))
}

fn read_text(text: &str, named: Option<Format>, options: &ReadOptions) -> ReadResult<Pattern> {
    match detect(text, named, options)? {
        TextFormat::Save => save::read(text.as_bytes()),
        TextFormat::Plain => plain::read(text, options),
        TextFormat::Rle => rle::read(text, options),
        TextFormat::Rle3 => rle3::read(text, options),
        TextFormat::Lif => lif::read(text, options),
        TextFormat::Jjba => jjba::read(text),
        TextFormat::Table => table::read(text, None, options),
    }
}
