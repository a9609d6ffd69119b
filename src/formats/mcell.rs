//! The Life, Generations and Larger than Life files of MCell.

use super::{
    Choice, Pattern, ReadOptions,
    error::{ReadError, ReadResult},
    golly::RuleLine,
    runs,
    text::{after, excerpt, numbered},
};
use crate::life::Rule;

pub(super) fn read(text: &str, options: &ReadOptions) -> ReadResult<Pattern> {
    let tagged = |tag: &'static str| {
        numbered(text).filter_map(move |(number, line)| {
            let rest = after(line.trim_start(), tag)?;
            (rest.is_empty() || rest.starts_with([' ', '\t'])).then(|| (number, rest.trim()))
        })
    };
    let setting = |tag| tagged(tag).next();
    let is_known = |game: &str| {
        ["Life", "Generations", "Larger than Life"]
            .iter()
            .any(|known| game.eq_ignore_ascii_case(known))
    };
    let other_game = setting("#GAME").filter(|(_, game)| !is_known(game));
    if let Some((line, game)) = other_game.filter(|_| options.rule.is_none()) {
        let cause = format!(
            "MCell's game {} is not supported, only Life, Generations and Larger than Life",
            excerpt(game)
        );
        return Err(ReadError::at(line, cause).offering(&[Choice::ConwaysRule]));
    }
    let given = options.rule.unwrap_or(Rule::LIFE).to_string();
    let (line, rule) = setting("#RULE").filter(|_| other_game.is_none()).unwrap_or((1, &given));
    let shape = if setting("#WRAP").is_some_and(|(_, wraps)| wraps != "0") { 'T' } else { 'P' };
    let board =
        setting("#BOARD").map(|(_, sides)| format!(":{shape}{}", sides.replace(['x', 'X'], ",")));
    let rule_line =
        RuleLine::read(Some((line, &format!("{rule}{}", board.unwrap_or_default()))), options)?;
    if setting("#L").is_none() {
        return Err(ReadError::new("the file has no #L lines, and so no cells"));
    }
    let body = runs::read(tagged("#L"), rule_line.letters, runs::Dialect::MCell, false)?;
    // The pattern lies in the middle of its board.
    let reach = [0, 1]
        .map(|axis| body.cells.origin[axis] + i128::from(body.cells.grid.size().sides()[axis]));
    let pattern =
        rule_line.pattern(body.cells, reach.map(|side| -(side / 2)), body.extent.map(i128::from));
    let mut pattern = pattern.with_comments(tagged("#D").map(|(_, comment)| comment));
    pattern.notes.extend(body.doubt.map(String::from));
    let is_on = |(_, diversity): (usize, &str)| diversity.to_lowercase().contains("act=1");
    if tagged("#DIV").any(is_on) {
        pattern
            .notes
            .push("its diversities, which add or remove cells as it runs, are left out".into());
    }
    Ok(pattern)
}
