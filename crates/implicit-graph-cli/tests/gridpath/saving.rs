//! Saving a picture or a page loses no file.

#![cfg(unix)]

use std::fs;
use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::TempDir;

/// A folder that holds the maze `m`, and a `log` with a line in it.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("m"), "S.E").unwrap();
        fs::write(folder.path().join("log"), "old\n").unwrap();
        Self(folder)
    }

    /// Runs a shell script in which `maze` is the command, and returns its status.
    fn run(&self, script: &str) -> i32 {
        let script = format!(r#"maze() {{ "$0" maze "$@"; }}; {script}"#);
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_gridpath")]).current_dir(&self.0);
        shell.output().unwrap().status.code().unwrap()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn the_input_is_refused_by_any_name() {
    for script in [
        "maze m --svg m",
        "maze ./m --svg \"$PWD/m\"",
        "ln -s m link; maze m --svg link",
        "ln m twin; maze twin --svg m",
        "maze --svg m <m",
        "maze m --png m",
        "maze /dev/stdin --svg m <m",
        "maze m --svg - >>m",
    ] {
        let folder = Folder::new();
        assert_eq!((folder.run(script), &*folder.read("m")), (2, "S.E"), "{script}");
    }
}

#[test]
fn a_stream_is_written_through() {
    for (script, end) in [
        ("maze m --svg /dev/stdout >>log", "</svg>\n2\n"),
        ("{ echo old; maze m --svg /dev/stdout; } >log", "</svg>\n2\n"),
        ("maze m --svg /dev/stderr 2>>log", "</svg>\n"),
        ("maze m --svg /dev/fd/3 3>>log", "</svg>\n"),
        ("mkfifo pipe; maze m --svg pipe & cat pipe >>log; wait", "</svg>\n"),
    ] {
        let folder = Folder::new();
        assert_eq!(folder.run(script), 0, "{script}");
        let log = folder.read("log");
        assert!(log.starts_with("old\n<svg") && log.ends_with(end), "{script}: {log}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_that_fails_late_changes_no_file() {
    for name in ["log", "new"] {
        // The first cannot print its answer, and the second cannot write all of the picture.
        for script in
            ["maze m --svg NAME >/dev/full", "trap '' XFSZ; ulimit -f 1; maze m --svg NAME"]
        {
            let folder = Folder::new();
            assert_eq!(folder.run(&script.replace("NAME", name)), 2, "{script}");
            assert_eq!(
                (&*folder.read("log"), fs::read_dir(&folder.0).unwrap().count()),
                ("old\n", 2)
            );
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_page_is_saved_with_the_same_care() {
    let folder = Folder::new();
    let compare = |rest| folder.run(&format!(r#""$0" compare maze {rest}"#));
    for (rest, status) in [
        ("m --html ./m", 2),
        ("--html m <m", 2),
        ("m --html - >>m", 2),
        ("m --html log >/dev/full", 2),
        ("m --html log --max-nodes 1", 3),
    ] {
        assert_eq!(compare(rest), status, "{rest}");
        assert_eq!([folder.read("m"), folder.read("log")], ["S.E", "old\n"], "{rest}");
    }
    assert_eq!(compare("m --html log >table"), 0);
    assert!(folder.read("log").contains("Maze: m") && folder.read("table").starts_with("solver"));
}

#[test]
fn links_and_permissions_are_kept() {
    let folder = Folder::new();
    let script = "umask 022; chmod 640 log; ln -s log a; ln -s new b
        maze m --svg a && maze m --svg b && test -L a && test -L b && ls -l log new >list";
    assert_eq!(folder.run(script), 0);
    assert!(folder.read("log").starts_with("<svg") && folder.read("new").starts_with("<svg"));
    let list = folder.read("list");
    assert!(list.starts_with("-rw-r-----") && list.contains("\n-rw-r--r--"), "{list}");
}

#[test]
fn an_interrupted_run_leaves_no_file_behind() {
    for (name, number) in [("HUP", 1), ("INT", 2), ("TERM", 15)] {
        // Under `nohup` or in the background, a signal is ignored here, and so by the command too.
        let probe = Command::new("sh").args(["-c", &format!("kill -{name} $$")]).status().unwrap();
        if probe.success() && name != "TERM" {
            continue;
        }
        let folder = Folder::new();
        // The route is more than a pipe holds, so the run waits with its picture ready.
        fs::write(folder.0.path().join("m"), ".".repeat(10_000)).unwrap();
        let mut child =
            crate::command("maze m --json --svg log").current_dir(&folder.0).spawn().unwrap();
        let mut answer = child.stdout.take().unwrap();
        answer.read_exact(&mut [0]).unwrap();
        assert_eq!(folder.run(&format!("kill -{name} {}", child.id())), 0);
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_eq!((&*folder.read("log"), fs::read_dir(&folder.0).unwrap().count()), ("old\n", 2));
    }
}

#[test]
fn a_signal_in_the_middle_of_a_save_leaves_no_file_behind() {
    // The write that passes the limit on a file's size raises a signal.
    let folder = Folder::new();
    assert!(folder.run("ulimit -c 0; ulimit -f 1; maze m --svg log") > 128);
    assert_eq!((&*folder.read("log"), fs::read_dir(&folder.0).unwrap().count()), ("old\n", 2));
}

#[test]
fn a_hang_up_while_the_temporary_file_exists_leaves_none_behind() {
    // The file is there only briefly, so a run may end before it is seen.
    for _ in 0..20 {
        let folder = Folder::new();
        let files = || fs::read_dir(&folder.0).unwrap().count();
        let mut child = crate::command("maze m --svg log").current_dir(&folder.0).spawn().unwrap();
        while files() == 2 && child.try_wait().unwrap().is_none() {}
        if child.try_wait().unwrap().is_some() {
            continue;
        }
        kill(Pid::from_raw(child.id() as i32), Signal::SIGHUP).unwrap();
        let (was_saving, status) = (files() == 3, child.wait().unwrap());
        assert!(files() == 2 && folder.read("log").ends_with("</svg>\n"));
        if was_saving {
            return assert_eq!(status.signal(), Some(1));
        }
    }
}

#[test]
fn a_signal_that_is_ignored_stays_ignored() {
    let (folder, script) = (Folder::new(), r#"trap '' INT; exec "$0" maze --json --svg log"#);
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_gridpath")]).current_dir(&folder.0);
    let mut child = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(&[b'.'; 10_000]).unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    assert_eq!(folder.run(&format!("kill -INT {}", child.id())), 0);
    assert!(child.wait_with_output().unwrap().status.success());
    assert!(folder.read("log").starts_with("<svg"));
}
