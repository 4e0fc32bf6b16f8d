//! The shells that a block of code may be written for.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shell {
    Posix,
    /// A POSIX shell's commands, with their prompts and their output.
    Transcript,
    PowerShell,
    Batch,
}

impl Shell {
    /// `language` is what follows a fence.
    pub fn named(language: &str) -> Option<Self> {
        Some(match &*language.to_ascii_lowercase() {
            "bash" | "sh" | "shell" | "zsh" => Self::Posix,
            "console" => Self::Transcript,
            "powershell" | "pwsh" | "ps1" => Self::PowerShell,
            "bat" | "cmd" => Self::Batch,
            _ => return None,
        })
    }

    pub fn is_posix(self) -> bool {
        matches!(self, Self::Posix | Self::Transcript)
    }
}
