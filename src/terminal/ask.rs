//! The questions that `voxlife term` asks when no option says what to run.

use std::{
    fmt::Display,
    io::{BufRead, Write},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use voxlife::{
    formats::{ReadOptions, harmless},
    life::parse_percent,
};

use crate::game::{Input, Recipe, Start};

struct Dialogue<'a> {
    answers: &'a mut dyn BufRead,
    out: &'a mut dyn Write,
}

impl Dialogue<'_> {
    /// Asks until `accept` takes the answer, which is empty for the default.
    fn ask<T, E: Display>(
        &mut self,
        question: &str,
        default: &str,
        accept: impl Fn(&str) -> Result<T, E>,
    ) -> Result<T> {
        loop {
            write!(self.out, "{question} [{default}]: ")?;
            self.out.flush()?;
            let mut answer = Vec::new();
            ensure!(self.answers.read_until(b'\n', &mut answer)? > 0, "no answer was given");
            match accept(String::from_utf8_lossy(&answer).trim()) {
                Ok(value) => return Ok(value),
                Err(error) => self.complain(error)?,
            }
        }
    }

    fn complain(&mut self, error: impl Display) -> Result<()> {
        Ok(writeln!(self.out, "  {}", harmless(&format!("{error:#}")))?)
    }
}

fn or<'a>(answer: &'a str, default: &'a str) -> &'a str {
    if answer.is_empty() { default } else { answer }
}

pub fn ask(flags: &Recipe, answers: &mut dyn BufRead, out: &mut dyn Write) -> Result<Start> {
    let mut dialogue = Dialogue { answers, out };
    let mut recipe = flags.clone();
    let gun = "GosperGliderGun.txt";
    let file = |answer: &str| {
        // Dragging a file into a terminal quotes its name.
        let name = PathBuf::from(or(answer, gun).trim_matches(['\'', '"']));
        ensure!(name.as_os_str() != "-", "give the name of a file");
        let input = Input::named(&name);
        input.read(&ReadOptions { may_be_vast: true, ..flags.read_options() })?;
        Ok(input)
    };
    let question = "Start from a pattern (f)ile, or at (r)andom? Or type a file's name";
    let (from_file, named) =
        dialogue.ask(question, "f", |answer| match or(answer, "f").to_lowercase().as_str() {
            "f" | "file" | "p" | "pattern" | "pattern file" | "1" => Ok((true, None)),
            "r" | "random" | "2" => Ok((false, None)),
            _ => file(answer).map(|input| (true, Some(input))),
        })?;
    if from_file {
        recipe.input = Some(named.map_or_else(|| dialogue.ask("File name", gun, file), Ok)?);
    } else {
        let question = "Spawn percentage: how many cells in 100 start alive";
        recipe.world.spawn =
            Some(dialogue.ask(question, "35", |answer| parse_percent(or(answer, "35")))?);
    }
    let asks_size = flags.world.size.is_none();
    let asks_position = from_file && flags.at.is_none();
    loop {
        if asks_size {
            let (default, shown) = if from_file {
                ("", "at least 50x50, to suit the pattern")
            } else {
                ("50x50", "50x50")
            };
            recipe.world.size = dialogue.ask("Size, as WxH or WxHxD", shown, |answer| {
                Some(or(answer, default))
                    .filter(|size| !size.is_empty())
                    .map(str::parse)
                    .transpose()
            })?;
        }
        if asks_position {
            recipe.at = dialogue.ask(
                "Position, as X,Y or center",
                "10,10, or the file's own",
                |answer| (!answer.is_empty()).then(|| answer.parse()).transpose(),
            )?;
        }
        match recipe.start() {
            Err(error) if asks_size || asks_position => dialogue.complain(error)?,
            result => return result,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answer(answers: &str) -> (Result<Start>, String) {
        let mut said = Vec::new();
        let start = ask(&Recipe::default(), &mut answers.as_bytes(), &mut said);
        (start, String::from_utf8(said).unwrap())
    }

    #[test]
    fn enter_alone_gives_the_gun_at_10_10() {
        let world = answer("\n\n\n\n").0.unwrap().universe;
        assert_eq!(
            (world.grid().population(), world.grid().bounds().unwrap().min),
            (36, [10, 10, 0])
        );
        assert!(world.is_flat() && world.size().height() >= 50);
    }

    #[test]
    fn the_first_answer_may_be_a_file() {
        let (start, said) = answer("GosperGliderGun.txt\n\n\n");
        assert_eq!(start.unwrap().universe.grid().population(), 36);
        assert!(!said.contains("File name"));
    }

    #[test]
    fn bad_answers_are_asked_again() {
        let (start, said) = answer("x\nf\nnowhere.txt\n\n30x30\n\n60x40\n1,2\n");
        assert_eq!(start.unwrap().universe.grid().bounds().unwrap().min, [1, 2, 0]);
        assert!(
            said.contains("nowhere.txt: there is no such file") && said.contains("46×19"),
            "{said}"
        );
        let (start, said) = answer("r\n150\n100\n\n");
        assert_eq!(start.unwrap().universe.grid().population(), 2500);
        assert!(said.contains("0 to 100"));
        assert!(answer("r\n").0.is_err());
    }
}
