//! Showing long work.

use std::{thread, time::Duration};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// A bar that appears after a second, on a terminal only, and is wiped when dropped.
/// With a length of 0 it is a spinner.
pub fn bar(doing: &'static str, length: u64) -> ProgressBar {
    let template = if length == 0 {
        "{spinner} {msg} {elapsed}"
    } else {
        "{spinner} {msg} {wide_bar} {human_pos}/{human_len}, {eta} left"
    };
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::with_draw_target(Some(length), ProgressDrawTarget::hidden());
    let bar = bar.with_style(style).with_message(doing).with_finish(ProgressFinish::AndClear);
    let later = bar.downgrade();
    thread::spawn(move || {
        thread::sleep(Duration::from_secs(1));
        if let Some(bar) = later.upgrade() {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.enable_steady_tick(Duration::from_millis(120));
        }
    });
    bar
}

pub fn spinning<T>(doing: &'static str, work: impl FnOnce() -> T) -> T {
    let _spinner = bar(doing, 0);
    work()
}
