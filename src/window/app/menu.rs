//! The menu bar of macOS.

use objc2::sel;
use objc2_app_kit::NSApplication;
use objc2_foundation::MainThreadMarker;

/// Makes Quit, and so Cmd+Q, ask the window to close, which the game may answer with a question.
/// As winit makes it, it ends the program at once. `None` until there is a menu.
#[allow(unsafe_code, reason = "AppKit has no safe form")]
pub fn let_quit_ask() -> Option<()> {
    let app = NSApplication::sharedApplication(MainThreadMarker::new()?);
    // SAFETY: this is the main thread, and every window answers `performClose:`.
    unsafe {
        let items = app.mainMenu()?.itemArray().first()?.submenu()?.itemArray();
        let quit = items.iter().find(|item| item.action() == Some(sel!(terminate:)))?;
        quit.setAction(Some(sel!(performClose:)));
    }
    Some(())
}
