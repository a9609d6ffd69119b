//! Timing Golly's `bgolly`, the benchmark's peer.

use std::{
    process::{Command, Stdio},
    time::Instant,
};

use voxlife::{formats::PatternFormat, life::Universe};

/// Seconds a generation less Golly's loading time, if `bgolly` is installed.
pub fn seconds_a_step(start: &Universe, generations: u32) -> Option<f64> {
    let mut text = Vec::new();
    PatternFormat::Rle.write(start, &[], &mut text).ok()?;
    let mut text = String::from_utf8(text).ok()?;
    let is_wide = start.rule().neighbourhood().is_wide();
    if !is_wide {
        // QuickLife is at its fastest on the endless plane, so the world's suffix is cut.
        let suffix = text.find(":P")?;
        text.replace_range(suffix..suffix + text[suffix..].find('\n')?, "");
    }
    let algorithm = if is_wide { "Larger than Life" } else { "QuickLife" };
    let file = tempfile::Builder::new().suffix(".rle").tempfile().ok()?;
    std::fs::write(&file, text).ok()?;
    let time = |generations: u32| {
        let mut bgolly = Command::new("bgolly");
        let count = generations.to_string();
        bgolly.args(["-a", algorithm, "-q", "-q", "-i", &count, "-m", &count]).arg(file.path());
        let started = Instant::now();
        let status = bgolly.stdout(Stdio::null()).stderr(Stdio::null()).status().ok()?;
        status.success().then(|| started.elapsed().as_secs_f64())
    };
    Some((time(generations)? - time(1)?) / f64::from(generations - 1))
}
