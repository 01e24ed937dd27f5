//! The files that are loaded into programs, embedded in the binary.

use std::path::Path;
use std::{fs, io};

macro_rules! embedded {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_bytes!(concat!("shims/", $name)).as_slice())),*]
    };
}

/// Writes the shims into `folder`.
pub fn unpack(folder: &Path) -> io::Result<()> {
    let sources = embedded![
        "python/_judge_channel.py",
        "python/_judge_clock.py",
        "python/_judge_console.py",
        "python/_judge_luck.py",
        "python/_judge_warm.py",
        "python/sitecustomize.py",
        "c/include/conio.h",
        "c/include/windows.h",
        "c/prelude.h",
        "c/void_main.c",
    ];
    let compiled: [(_, &[u8]); 2] = [
        (
            "c/shim.o",
            include_bytes!(concat!(env!("OUT_DIR"), "/shim.o")),
        ),
        (
            "c/shim.so",
            include_bytes!(concat!(env!("OUT_DIR"), "/shim.so")),
        ),
    ];
    for (name, content) in sources.into_iter().chain(compiled) {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, content)?;
    }
    Ok(())
}
