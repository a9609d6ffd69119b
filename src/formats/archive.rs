//! Zip archives, which workbooks and 3MF files are.

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use super::error::{INPUT_LIMIT, ReadError, ReadResult, too_large};

pub(super) type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub(super) fn damaged(error: impl std::fmt::Display) -> ReadError {
    ReadError::new(format!(
        "it is not a whole .xlsx or .ods workbook, .3mf or zip archive ({error})"
    ))
}

/// An archive may understate its sizes, so they are counted too.
pub(super) fn open(bytes: &[u8]) -> ReadResult<Archive<'_>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.decompressed_size().is_some_and(|size| size > INPUT_LIMIT.into()) {
        return Err(too_large());
    }
    let mut left = INPUT_LIMIT;
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).map_err(damaged)?.take(left + 1);
        let length = io::copy(&mut entry, &mut io::sink()).map_err(damaged)?;
        left = left.checked_sub(length).ok_or_else(too_large)?;
    }
    Ok(archive)
}
