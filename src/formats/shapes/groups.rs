//! The groups of a DXF file, as text or binary: each is a code and a value.
//!
//! They are handed on one at a time, so a drawing takes little memory beside its bytes, and a value
//! that voxlife has no use for is never parsed.

use std::borrow::Cow;

use crate::formats::{
    error::{ReadError, ReadResult},
    text::{excerpt, numbered},
};

pub(super) const BINARY_MARK: &[u8] = b"AutoCAD Binary DXF\r\n\x1a\0";

pub(super) enum Value<'a> {
    Text(Cow<'a, str>),
    Number(f64),
}

pub(super) struct Group<'a> {
    pub code: i32,
    pub value: Value<'a>,
    /// The line of the value, in a text file.
    line: Option<usize>,
}

impl Group<'_> {
    pub fn text(&self) -> &str {
        if let Value::Text(text) = &self.value { text } else { "" }
    }

    pub fn number(&self) -> ReadResult<f64> {
        match &self.value {
            Value::Number(number) => Ok(*number),
            Value::Text(text) => text.parse().map_err(|_| ReadError {
                line: self.line,
                ..ReadError::new(format!(
                    "this is not sound DXF: {} is not a number",
                    excerpt(text)
                ))
            }),
        }
    }
}

pub(super) fn of_text(text: &str) -> impl Iterator<Item = ReadResult<Group<'_>>> {
    let mut lines = numbered(text).skip_while(|(_, line)| line.is_empty());
    std::iter::from_fn(move || {
        let ((number, code), (line, value)) = (lines.next()?, lines.next()?);
        let value = Value::Text(value.trim_start().into());
        Some(code.trim_start().parse().map(|code| Group { code, value, line: Some(line) }).map_err(
            |_| {
                ReadError::at(
                    number,
                    format!("this is not sound DXF: {} is not a group code", excerpt(code)),
                )
            },
        ))
    })
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

fn binary_value<'a>(code: i32, bytes: &mut &'a [u8]) -> Option<Value<'a>> {
    Some(Value::Number(match code {
        10..=59 | 110..=149 | 210..=239 | 460..=469 | 1010..=1059 => {
            f64::from_le_bytes(take(bytes)?)
        }
        60..=79 | 170..=179 | 270..=289 | 370..=389 | 400..=409 | 1060..=1070 => {
            i16::from_le_bytes(take(bytes)?).into()
        }
        90..=99 | 420..=429 | 440..=459 | 1071 => i32::from_le_bytes(take(bytes)?).into(),
        160..=169 => i64::from_le_bytes(take(bytes)?) as f64,
        290..=299 => take::<1>(bytes)?[0].into(),
        310..=319 | 1004 => {
            let [length] = take(bytes)?;
            bytes.split_off(..usize::from(length)).map(|_| 0.0)?
        }
        _ => {
            let end = bytes.iter().position(|&byte| byte == 0)?;
            return Some(Value::Text(String::from_utf8_lossy(&bytes.split_off(..=end)?[..end])));
        }
    }))
}

/// `bytes` follow the mark. It ends where they do.
pub(super) fn of_binary(mut bytes: &[u8]) -> impl Iterator<Item = ReadResult<Group<'_>>> {
    // The first code is 0, which up to R12 takes one byte, and since then two.
    let has_wide_codes = bytes.starts_with(&[0, 0]);
    std::iter::from_fn(move || {
        let is_escaped = !has_wide_codes && bytes.starts_with(&[255]);
        bytes = &bytes[usize::from(is_escaped)..];
        let code = if has_wide_codes || is_escaped {
            i16::from_le_bytes(take(&mut bytes)?).into()
        } else {
            take::<1>(&mut bytes)?[0].into()
        };
        Some(Ok(Group { code, value: binary_value(code, &mut bytes)?, line: None }))
    })
}
