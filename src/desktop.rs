//! A start by a double click, after which nobody sees standard error.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::{Mutex, PoisonError},
};

use anyhow::Result;
use rfd::{MessageDialog, MessageLevel};
use voxlife::formats::harmless;

/// Runs the window, and shows its error or its panic in a message box too.
pub fn showing_failure(play: impl FnOnce() -> Result<()>) -> Result<()> {
    static FIRST_PANIC: Mutex<Option<String>> = Mutex::new(None);
    let first_panic = || FIRST_PANIC.lock().unwrap_or_else(PoisonError::into_inner);
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        first_panic().get_or_insert_with(|| info.to_string());
        usual(info);
    }));
    match panic::catch_unwind(AssertUnwindSafe(play)) {
        Ok(outcome) => outcome.inspect_err(|error| show(&format!("{error:#}"))),
        Err(payload) => {
            let cause = first_panic().take().unwrap_or_default().replace('\n', " ");
            show(&format!("it has a bug, and {cause}. Its next start offers your last world"));
            panic::resume_unwind(payload)
        }
    }
}

fn show(cause: &str) {
    let text = format!("voxlife has to close: {}.", harmless(cause));
    let dialog = MessageDialog::new().set_level(MessageLevel::Error).set_title("voxlife");
    dialog.set_description(text).show();
}
