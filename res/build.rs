//! Puts the icon and the version into the Windows program.

use std::{env, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=res/icon/voxlife.ico");
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        winresource::WindowsResource::new().set_icon("res/icon/voxlife.ico").compile()?;
    }
    Ok(())
}
