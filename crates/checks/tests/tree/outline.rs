//! A file as sections inside sections.

use skillpeek_checks::tree;

use crate::skill;

#[test]
fn sections_cover_the_whole_file_and_hold_their_subsections() {
    let folder = skill("Intro.\n\n# One #\n\n```sh\n# no heading\n```\n\nTwo\n---\nText.\n\n# **The** `end`\n", &[]);
    let (sections, text) = (tree::sections(&folder.files["SKILL.md"]), folder.text("SKILL.md").unwrap());
    let outline = Vec::from_iter(sections.iter().map(|it| format!("{} {} {:?}", it.line, it.title, it.parent)));
    assert_eq!(
        outline,
        ["1 Frontmatter None", "5 Introduction None", "7 One None", "13 Two Some(2)", "17 The end None"]
    );
    assert_eq!(sections.iter().map(|section| &text[section.own.clone()]).collect::<String>(), text);
    assert_eq!(sections[2].whole, sections[2].own.start..sections[3].own.end);
}
