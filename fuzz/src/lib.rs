//! What the targets share.

use skillpeek_checks::Analysis;
use skillpeek_harness::{Placement, Settings, Tokenizer};
use skillpeek_source::lines::Span;
use skillpeek_source::{File, Folder};

const FORM_FEED: u8 = 0x0C;

/// Reads a byte of settings, then files: each is a path, a line feed and its content, with form feeds between them.
pub fn input(data: &[u8]) -> (Folder, Settings) {
    let (&choice, files) = data.split_first().unwrap_or((&0, &[]));
    let placements = [None, Some(Placement::Collection), Some(Placement::Root), Some(Placement::Project)];
    let settings = Settings {
        placement: placements[usize::from(choice % 4)],
        codex_descriptions: choice & 4 != 0,
        arguments: if choice & 8 != 0 { r#"é "two words" $1"# } else { "" }.to_owned(),
        ..Settings::default()
    };
    let mut folder = Folder { name: if choice & 16 != 0 { "" } else { "billing" }.to_owned(), ..Folder::default() };
    for file in files.split(|&byte| byte == FORM_FEED) {
        let mut parts = file.splitn(2, |&byte| byte == b'\n');
        let path = String::from_utf8_lossy(parts.next().unwrap_or_default());
        if folder.check_free(&path).is_ok() && !Folder::skips(&path) {
            folder.files.insert(path.into_owned(), File::new(parts.next().unwrap_or_default()));
        }
    }
    (folder, settings)
}

pub fn analyse<'a>(folder: &'a Folder, settings: &'a Settings) -> Analysis<'a> {
    Analysis::new(folder, settings, |id| Some(Tokenizer::bundled(id)))
}

/// The span lies inside the text, on character boundaries.
#[track_caller]
pub fn assert_fits(text: &str, span: &Span) {
    assert!(text.get(span.clone()).is_some(), "{span:?} does not fit {text:?}");
}

#[track_caller]
pub fn assert_fits_file(folder: &Folder, path: &str, span: &Span) {
    assert_fits(folder.text(path).unwrap_or_default(), span);
}
