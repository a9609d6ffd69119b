//! Colours as people write them.

/// Reads `#RRGGBB` or `#RGB`. A shell takes a bare `#` for a comment, so it may be left out.
pub fn from_hex(text: &str) -> Option<[u8; 3]> {
    let digits = text.trim().trim_start_matches('#').chars().map(|digit| digit.to_digit(16));
    match digits.collect::<Option<Vec<_>>>()?[..] {
        [r, g, b] => Some([r, g, b].map(|digit| digit as u8 * 17)),
        [r, rr, g, gg, b, bb] => Some([r * 16 + rr, g * 16 + gg, b * 16 + bb].map(|it| it as u8)),
        _ => None,
    }
}

pub fn to_hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
