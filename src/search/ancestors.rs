//! Finds of long searches, chosen by their pictures. A short search breeds from them.

use super::setup::Setup;

/// Each ancestor, and whether it is living and no form.
pub(super) fn ancestors() -> impl Iterator<Item = (Setup, bool)> {
    let lines = include_str!("ancestors.txt").lines().filter_map(|line| line.split_once(' '));
    lines.map(|(kind, setup)| (setup.parse().expect("every search reads them"), kind == "living"))
}
