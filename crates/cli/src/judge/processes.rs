//! Starting a shell, and ending it with all that it started.

pub use system::{end, shell};

#[cfg(unix)]
mod system {
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use nix::sys::signal::{Signal, kill, killpg};
    use nix::unistd::Pid;

    pub fn shell(line: &str) -> Command {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", "--", line]).process_group(0);
        command
    }

    pub fn end(shell: u32, is_alive: bool) {
        let shell = shell.cast_signed();
        // Some leave the group, as `timeout` does, and can be told only by their parents.
        let family = if is_alive { family(shell) } else { Vec::new() };
        _ = killpg(Pid::from_raw(shell), Signal::SIGKILL);
        family.into_iter().for_each(|id| _ = kill(Pid::from_raw(id), Signal::SIGKILL));
    }

    fn family(first: i32) -> Vec<i32> {
        let listed = Command::new("ps").args(["-A", "-o", "pid=", "-o", "ppid="]).output().map(|it| it.stdout);
        let listed = String::from_utf8(listed.unwrap_or_default()).unwrap_or_default();
        let ids = Vec::from_iter(listed.split_whitespace().map_while(|id| id.parse::<i32>().ok()));
        let (mut family, mut at) = (vec![first], 0);
        while let Some(&parent) = family.get(at) {
            family.extend(ids.as_chunks().0.iter().filter(|[id, of]| *of == parent && *id != first).map(|[id, _]| *id));
            at += 1;
        }
        family
    }
}

#[cfg(windows)]
mod system {
    use std::os::windows::process::CommandExt;
    use std::path::PathBuf;
    use std::process::Command;

    /// By its whole path, so that no file of that name elsewhere is run.
    fn program(name: &str) -> Command {
        let windows = std::env::var_os("SystemRoot").map_or(PathBuf::from(r"C:\Windows"), PathBuf::from);
        Command::new(windows.join("System32").join(name))
    }

    pub fn shell(line: &str) -> Command {
        let mut command = program("cmd.exe");
        command.raw_arg(format!("/d /s /c \"{line}\""));
        command
    }

    pub fn end(shell: u32, is_alive: bool) {
        if is_alive {
            _ = program("taskkill.exe").args(["/t", "/f", "/pid", &shell.to_string()]).output();
        }
    }
}
