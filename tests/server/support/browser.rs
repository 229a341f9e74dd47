//! A stand-in for the default browser, which only tells what it was asked to open.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::sync::mpsc::Receiver;

use tempfile::TempDir;

use super::{PATIENCE, folder, lines_of, make_pipe};

/// Wine looks for this name on the `PATH`.
const PROGRAM: &str = "xdg-open";

pub struct Browser {
    folder: TempDir,
    pages: Receiver<String>,
}

impl Browser {
    pub fn new() -> Self {
        let folder = folder(&[(PROGRAM, "#!/bin/sh\necho \"$1\" >\"$0.pages\"\n")]);
        let program = folder.path().join(PROGRAM);
        let pipe = folder.path().join(format!("{PROGRAM}.pages"));
        fs::set_permissions(program, fs::Permissions::from_mode(0o700)).unwrap();
        make_pipe(&pipe);
        // With a writer of its own, the pipe opens at once and never ends.
        let pages = lines_of(File::options().read(true).write(true).open(pipe).ok());
        Self { folder, pages }
    }

    pub fn program(&self) -> PathBuf {
        self.folder.path().join(PROGRAM)
    }

    #[track_caller]
    pub fn next_page(&self) -> String {
        self.pages.recv_timeout(PATIENCE).unwrap()
    }
}
