//! Each format through its public functions.

mod archive;
mod draft;
mod github;
mod history;
mod intake;
mod link;
mod live;
mod patch;
mod state;

use fastrand::Rng;
use skillpeek_exchange::ViewState;
use skillpeek_harness::{Harness, Placement};
use skillpeek_source::{File, Folder};

const SKILL: &str = "---\nname: tides\ndescription: Reads tide tables. Use when asked about tides.\n---\n# Tides\n";

fn paths(folder: &Folder) -> Vec<&str> {
    folder.files.keys().map(String::as_str).collect()
}

fn executable(bytes: &str) -> File {
    let mut file = File::new(bytes);
    file.executable = true;
    file
}

/// Every field is set, so a frozen sample of it pins every field's stored name.
fn full_state() -> ViewState {
    let mut state = ViewState {
        view: "library".into(),
        tab: "activation".into(),
        skill: Some("tides/SKILL.md".into()),
        file: Some("tides/references/a_b &c.md".into()),
        harness: Harness::OpenCode,
        exercise: Some("first-skill".into()),
        extras: [("request".into(), "когда прилив?".into())].into(),
        ..ViewState::default()
    };
    let settings = &mut state.settings;
    settings.placement = Some(Placement::Root);
    settings.models.insert(Harness::Pi, "some-model".into());
    settings.windows.insert(Harness::Codex, 32_000);
    settings.codex_descriptions = true;
    settings.often_used.insert("a/SKILL.md".into());
    settings.switched_off.insert("b/SKILL.md".into());
    settings.manual_only.insert("c/SKILL.md".into());
    settings.tokenizer = Some(skillpeek_harness::TokenizerId::Claude3);
    settings.ignored_harnesses.insert(Harness::Gemini);
    settings.arguments = "--port Dover".into();
    state
}

/// Text files as people really save them, under awkward names.
fn random_folder(rng: &mut Rng) -> Folder {
    const NAMES: [&str; 8] = ["a", "b c", "ссылки", "é.md", "😀", "x%20#?&end", ".hidden", "-_*"];
    const PIECES: [&[u8]; 9] =
        [b"text ", b"\r\n", b"\n", b"\r", b"\xEF\xBB\xBF", b"\xE9", "潮".as_bytes(), b"\t ", b"\x1B[0m"];
    let mut folder = Folder { name: NAMES[rng.usize(..6)].into(), ..Folder::default() };
    for _ in 0..rng.usize(1..8) {
        let path = (0..rng.usize(1..4)).map(|_| NAMES[rng.usize(..NAMES.len())]).collect::<Vec<_>>().join("/");
        let bytes: Vec<&[u8]> = (0..rng.usize(..40)).map(|_| PIECES[rng.usize(..PIECES.len())]).collect();
        let mut file = File::new(bytes.concat());
        file.executable = rng.bool();
        if folder.check_free(&path).is_ok() {
            folder.files.insert(path, file);
        }
    }
    folder
}

fn damaged(rng: &mut Rng, bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.usize(1..4) {
        let at = rng.usize(..bytes.len());
        match rng.u8(..4) {
            0 if bytes.len() > 1 => _ = bytes.remove(at),
            1 => bytes.insert(at, rng.u8(..)),
            2 => bytes[at] = 0xFF,
            _ => bytes[at] = rng.u8(..),
        }
    }
    bytes
}
