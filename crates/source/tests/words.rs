//! The word matcher and its lists. A list that code names and no file has does not compile.

use std::fs;
use std::path::{Path, PathBuf};

use skillpeek_source::words::{List, fold, has_word_starting, lists, sentence_ends, split};

fn found<'a>(list: &List, text: &'a str) -> Vec<&'a str> {
    list.find(&fold(text)).map(|span| &text[span]).collect()
}

fn files(dir: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(dir).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

#[test]
fn every_list_is_used() {
    let crates = fs::read_dir("..").unwrap().map(|entry| entry.unwrap().path().join("src"));
    let code: String = crates.flat_map(|src| files(&src)).filter_map(|path| fs::read_to_string(path).ok()).collect();
    let names: Vec<&str> = code
        .split("lists::")
        .flat_map(|after| after.split(|c| c != '_' && !char::is_ascii_uppercase(&c)).next())
        .collect();
    for path in files(Path::new("words")) {
        for list in fs::read_to_string(&path).unwrap().lines().filter_map(|line| line.strip_prefix('[')) {
            let name = list.trim_end_matches(']').to_uppercase().replace('-', "_");
            assert!(names.contains(&&*name), "{}: no code has `lists::{name}`", path.display());
        }
    }
}

#[test]
fn entries_match_whole_words_in_every_language() {
    assert_eq!(
        found(&lists::ASIDE_HEADINGS, "İ: Next steps, unrelated, relatedly. See also"),
        ["Next steps", "relatedly", "See also"]
    );
    assert_eq!(found(&lists::READ_VERBS, "ПРОЧИТАЙ! Reread"), ["ПРОЧИТАЙ"]);
    assert_eq!(found(&lists::REFUSALS, "pdf不适用于表格; not format; 请勿"), ["不适用", "请勿"]);
    assert_eq!(found(&lists::CONDITIONS, "if iffy, if"), ["if", "if"]);
    for (word, is_there) in [("read", true), ("reader", false), ("прочитай", true), ("请先阅读文件", true), ("", false)]
    {
        assert_eq!(lists::READ_VERBS.has(word), is_there, "{word}");
    }
    assert!(lists::ASIDE_HEADINGS.opens("next steps") && !lists::ASIDE_HEADINGS.opens("the next steps"));
    assert!(has_word_starting("ask for approval", "approv") && !has_word_starting("disapprove", "approv"));
}

#[test]
fn finding_in_a_text_agrees_with_asking_of_each_word() {
    let mut random = fastrand::Rng::with_seed(1);
    let pieces: Vec<&str> = lists::OCCASIONS.entries().chain([" ", " ", ", ", "я", "x", "é", "🙂"]).collect();
    for _ in 0..2_000 {
        let text: String = (0..8)
            .map(|_| pieces[random.usize(..pieces.len())])
            .flat_map(|piece| [piece, [" ", ""][piece.len() % 2]])
            .collect();
        let words: Vec<&str> = split(&text).filter(|word| lists::OCCASIONS.has(word)).collect();
        assert_eq!(found(&lists::OCCASIONS, &text), words, "{text}");
    }
}

#[test]
fn a_sentence_ends_at_a_stop_that_is_no_part_of_a_word() {
    let text = "Read a.md, e.g. now. Say “go!” См. выше? 好。End.";
    let ends: Vec<&str> = sentence_ends(text, 0..text.len()).filter_map(|end| text[..end].rsplit(' ').next()).collect();
    assert_eq!(ends, ["now.", "“go!”", "выше?", "好。"]);
}
