use skillpeek_exchange::ViewState;
use skillpeek_source::paths::inside;

#[test]
fn narrowing_to_one_skill_keeps_its_state_and_nothing_about_the_others() {
    let state = |json| serde_json::from_str::<ViewState>(json).unwrap();
    let mut library = state(
        r#"{"skill": "b/SKILL.md", "file": "a/notes.md", "settings": {"often_used": ["a/SKILL.md", "b/SKILL.md"]},
            "extras": {"caller": "1", "routing:a/SKILL.md": "mine", "routing:b/SKILL.md": "theirs"}}"#,
    );
    library.move_paths(&|path| inside("a", path).map(str::to_owned));
    let alone = r#"{"file": "notes.md", "settings": {"often_used": ["SKILL.md"]},
                    "extras": {"caller": "1", "routing:SKILL.md": "mine"}}"#;
    assert_eq!(library, state(alone));
}
