//! Keeping what a run has reached when it cannot end as asked.

use std::path::{Path, PathBuf};

use voxlife::life::{Description, Universe};

use super::progress;
use crate::{
    console::quoted,
    game::{Source, rescue},
};

/// Saves a world beside the target, or else in the working folder, under a name that cannot pass
/// for the result.
pub fn save(universe: &Universe, source: &Source, target: &Path) -> Option<PathBuf> {
    let stem = format!("voxlife-rescued-at-{}", universe.generation());
    let save_in = |folder| rescue(universe, source.comments(), source.grew_from(), folder, &stem);
    let folders = [target.parent().unwrap_or("".as_ref()), "".as_ref()];
    progress::spinning("saving", || folders.into_iter().find_map(|folder| save_in(folder).ok()))
}

/// The command that goes on from a rescued save. `words` are those that the run was started with.
pub fn resume_command(save: &Path, steps: u64, reached: u64, words: &[String]) -> String {
    // These shaped the start, which the save now holds.
    const SPENT: [&str; 5] = ["--wall", "--fixed", "--generations", "--preset", "--sheet"];
    const SWITCHES: [&str; 5] =
        ["--force", "--json", "--until-stable", "--snap", "--drop-boundary"];
    let save = save.to_string_lossy();
    let steps = steps.to_string();
    let is_later = |file: &str| {
        file.rsplit_once('@').and_then(|(_, at)| at.parse::<u64>().ok()) > Some(reached)
    };
    let mut command = vec!["voxlife", "run", &save, "--generations", &steps];
    let (mut words, mut at) = (words.iter().map(String::as_str), None);
    while let Some(word) = words.next() {
        let (flag, joined) =
            word.split_once('=').map_or((word, None), |(flag, value)| (flag, Some(value)));
        if SWITCHES.contains(&flag) {
            command.push(flag);
        } else if flag.starts_with("--") && flag != "--" {
            let value = joined.or_else(|| words.next()).unwrap_or_default();
            let is_spent = SPENT.contains(&flag)
                || Description::NAMES.contains(&&flag[2..])
                || ["--add", "--replace", "--blast", "--crater"].contains(&flag)
                    && !is_later(value);
            // The save is in its place already, but patterns that are still to come are not.
            if flag == "--at" {
                at = Some(value);
            } else if !is_spent {
                command.extend([flag, value]);
            }
        }
    }
    let has = |flag| command.contains(&flag);
    if let Some(at) = at.filter(|_| (has("--add") || has("--replace")) && !has("--add-at")) {
        command.extend(["--add-at", at]);
    }
    quoted(&command)
}

#[test]
fn the_command_keeps_what_is_still_to_come() {
    let words = "a.rle --size=9 --at 4 --add b@5 --add c@50 --blast 1,1,0,2 --blast 1,1,0,2@11 --pitch 2 --force --generations 99 --out it's.stl";
    let words: Vec<_> = words.split(' ').map(String::from).collect();
    assert_eq!(
        resume_command("saved.txt".as_ref(), 89, 10, &words),
        r#"voxlife run saved.txt --generations 89 --add c@50 --blast '1,1,0,2@11' --pitch 2 --force --out "it's.stl" --add-at 4"#
    );
}
