//! The zip for Windows, under Wine.

use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use super::{assert_credits, output_of, package, week};
use crate::support::browser::Browser;
use crate::support::{Server, finish};

/// What is part of Windows 10, beside the sets whose names start with `api-ms-win-core-`.
const OWN_LIBRARIES: &str = "advapi32 bcrypt bcryptprimitives combase iphlpapi kernel32 msvcrt ntdll ole32 \
                             psapi shell32 shlwapi user32 userenv ws2_32";

/// A new Windows, with the zip unpacked in a folder whose name is awkward for a launcher.
struct Windows {
    drive: TempDir,
    unpacked: PathBuf,
    browser: Browser,
}

impl Windows {
    fn new() -> Self {
        let drive = TempDir::new().unwrap();
        let unpacked = drive.path().join("Zoë's games (1)");
        output_of(
            Command::new("unzip")
                .arg(package(".zip"))
                .arg("-d")
                .arg(&unpacked),
        );
        let windows = Self {
            drive,
            unpacked,
            browser: Browser::new(),
        };
        assert!(
            windows
                .wine("wineboot")
                .arg("--init")
                .status()
                .unwrap()
                .success()
        );
        windows.compile("random.c", "bcryptprimitives.dll", &["-shared"]);
        windows.compile("console_event.c", "console_event.exe", &[]);
        windows
    }

    /// Makes a part of the system, called `name`, from the `source` beside this file.
    fn compile(&self, source: &str, name: &str, flags: &[&str]) {
        let mut compiler = Command::new("x86_64-w64-mingw32-gcc");
        compiler.current_dir(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/tests/server/packages"
        ));
        let result = self
            .drive
            .path()
            .join("wine/drive_c/windows/system32")
            .join(name);
        output_of(
            compiler
                .args(["-Wall", "-Werror", source])
                .args(flags)
                .arg("-o")
                .arg(result),
        );
    }

    /// A command for one of Wine's own programs.
    fn wine(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        let browser = self.browser.program();
        let path = format!(
            "{}:{}",
            browser.parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        command
            .env("WINEPREFIX", self.drive.path().join("wine"))
            .env("PATH", path)
            .env_remove("BROWSER");
        // Wine would offer to fetch its own .NET and browser, and add to the user's menus.
        command.envs([
            ("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe="),
            ("WINEDEBUG", "-all"),
            ("LC_ALL", "C.UTF-8"),
        ]);
        command
    }

    /// A command for the unpacked file called `name`.
    fn command(&self, name: &str) -> Command {
        let mut command = self.wine("wine");
        command.arg(self.unpacked.join(name));
        command
    }

    /// Tells the server of a console's `event`, and waits for it to end.
    fn stop(&self, server: Server, event: &str) {
        output_of(self.wine("wine").args(["console_event.exe", event]));
        assert_eq!(server.exit().0, Some(0));
    }
}

impl Drop for Windows {
    fn drop(&mut self) {
        // It ends only what runs under this test's prefix.
        let _ = self.wine("wineserver").arg("--kill").status();
    }
}

#[test]
#[ignore = "needs the packages, so .ci/package runs it"]
fn the_zip_needs_only_windows_and_serves_a_week_whether_its_window_is_closed_or_windows_shuts_down()
{
    let windows = Windows::new();
    assert_credits(
        &windows.unpacked.join("Licence notices.txt"),
        &["tokio", "windows-sys", "The MinGW-w64"],
    );
    let program = windows.unpacked.join("hangman-server.exe");
    let headers = output_of(
        Command::new("x86_64-w64-mingw32-objdump")
            .arg("-p")
            .arg(program),
    )
    .to_lowercase();
    let needed = Vec::from_iter(
        headers
            .lines()
            .filter_map(|line| line.trim().strip_prefix("dll name: ")?.strip_suffix(".dll")),
    );
    let is_own = |name: &&str| {
        name.starts_with("api-ms-win-core-") || OWN_LIBRARIES.split(' ').any(|known| known == *name)
    };
    assert!(
        needed.contains(&"ws2_32") && needed.iter().all(is_own),
        "{needed:?}"
    );

    for event in ["close", "shutdown"] {
        let state = format!(r"C:\Élèves {event}.db");
        let flags = [
            "--game",
            "hangman",
            "--web",
            "127.0.0.1:0",
            "--state",
            &state,
        ];
        let start = || Server::launch(windows.command("hangman-server.exe"), &flags, &[]);
        week::play(start, |server| windows.stop(server, event));
    }
}

#[test]
#[ignore = "needs the packages, so .ci/package runs it"]
fn the_launcher_opens_the_page_and_a_second_start_only_opens_it_again() {
    let windows = Windows::new();
    let launcher = |web: &str| {
        let mut command = windows.wine("wine");
        let script = windows.unpacked.join("Teach a class.cmd");
        command.args([
            "cmd",
            "/c",
            "call",
            &format!("Z:{}", script.display()).replace('/', r"\"),
        ]);
        command.args(["--listen", "127.0.0.1:0", "--web", web]);
        command
    };
    let first = crate::support::Process::start(&mut launcher("127.0.0.1:0"), windows.drive.path());
    let url = windows.browser.next_page();
    let port = url
        .strip_prefix("http://localhost:")
        .unwrap()
        .trim_end_matches('/');

    let (code, output, _) = finish(
        &mut launcher(&format!("127.0.0.1:{port}")),
        windows.drive.path(),
    );
    assert!(
        code == 0 && output.ends_with(&format!("already running at {url}\n")),
        "{output}"
    );
    assert_eq!(windows.browser.next_page(), url);

    let (_, _, error) = finish(
        &mut launcher(&format!("0.0.0.0:{port}")),
        windows.drive.path(),
    );
    assert!(
        error.contains("running already, but only for this computer"),
        "{error}"
    );
    drop(first);
}
