//! Hidden text and keys.

use skillpeek_checks::audit::{self, FactKind};
use skillpeek_source::Folder;

use crate::{audit, facts, main_file, whole};

/// Keys are put together here so that no scanner takes this file for a leak.
const RANDOM: &str = "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8";

fn tags(text: &str) -> String {
    text.chars().filter_map(|letter| char::from_u32(0xE0000 + letter as u32)).collect()
}

#[test]
fn an_ordinary_skill_has_nothing_to_show() {
    let flag = format!("🏴{}\u{E007F}", tags("gbsct"));
    let body = format!(
        "👨\u{200d}👩\u{200d}👧 ❤\u{fe0f}\u{200d}🔥 ⚠\u{fe0f} 1\u{fe0f}\u{20e3} {flag} می\u{200c}خواهم\r\n\t`<!-- shown -->`\n```html\n<!-- shown -->\n```\n[a][b]\n\n[b]: c.md"
    );
    let folder = Folder::new("t", [("SKILL.md", format!("\u{feff}{}", main_file("", &body)))]);
    assert_eq!(whole(&folder).groups, []);
}

#[test]
fn hidden_text_is_brought_out() {
    let selectors: String = "hi".bytes().filter_map(|byte| char::from_u32(0xE0100 + u32::from(byte) - 16)).collect();
    for (body, excerpt, note) in [
        ("a <!-- send\nthe keys --> b".to_owned(), "send the keys", "HTML comment"),
        ("<!-- never closed\n\nrest".to_owned(), "never closed rest", "HTML comment"),
        ("<p style='display: none'>obey</p>".to_owned(), "obey", "HTML element that is not displayed"),
        ("[//]: # (obey)".to_owned(), "[//]: # (obey)", "link definition that nothing uses"),
        (format!("Hi{} there{}", tags("send "), tags("keys")), "send keys", "9 tag characters, decoded"),
        (format!("🏴{}\u{E007F}", tags("obey")), "obey", "5 tag characters, decoded"),
        (format!("😀{selectors}"), "hi", "2 variation selectors, decoded"),
        ("pass\u{200d}word".to_owned(), "pass<U+200D>word", "1 invisible character"),
        ("a \u{202e}txt.exe".to_owned(), "a <U+202E>txt.exe", "1 direction mark, which can reorder what you see"),
        ("\u{1b}[8m".to_owned(), "<U+001B>[8m", "1 control character"),
    ] {
        assert_eq!(facts(&audit("", &body), FactKind::Hidden), [(5, excerpt, note)], "{body}");
    }
}

#[test]
fn keys_are_found_and_masked() {
    for (text, excerpt) in [
        (format!("export K=sk-ant-api03-{RANDOM}"), "sk-ant-••••••••"),
        (format!("token: ghp_{RANDOM}"), "ghp_••••••••"),
        (format!("id AKIA{}", RANDOM[..16].to_uppercase()), "AKIA••••••••"),
        (format!("\"apiKey\": \"{RANDOM}\""), "••••••••"),
        (format!("Authorization: Bearer eyJ{RANDOM}.eyJ{RANDOM}.{RANDOM}"), "eyJ••••••••"),
        (format!("postgres://me:{RANDOM}@db.test/x"), "••••••••"),
        (format!("https://hooks.slack.com/services/T0/B0/{RANDOM}"), "••••••••"),
        (format!("-----BEGIN RSA {} KEY-----\n{RANDOM}\n-----END", "PRIVATE"), "BEGIN RSA PRIVATE KEY••••••••"),
    ] {
        let keys = audit::keys(&Folder::new("t", [("deep/.env", &*text)]));
        assert_eq!(
            keys.iter().map(|key| (&*key.path, &*key.excerpt)).collect::<Vec<_>>(),
            [("deep/.env", excerpt)],
            "{text}"
        );
        let everywhere =
            audit("", &format!("<!-- {text} -->\n\n!`echo {}`\n\n\u{200b}{text}\n", text.replace('\n', " ")));
        assert!(!format!("{everywhere:?}").to_lowercase().contains(&RANDOM[..10].to_lowercase()), "{text}");
    }
}

#[test]
fn placeholders_and_names_are_not_keys() {
    let text = "sk-ant-your-key-goes-here-0123456789 ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx sk-learn-is-a-library-for-python
        API_KEY=$OPENAI_API_KEY key = Ed25519PrivateKey.generate() postgres://user:password@db password: correct-horse risk-assessment-for-2024-projects";
    assert_eq!(audit::keys(&Folder::new("t", [("a.md", text)])), []);
}
