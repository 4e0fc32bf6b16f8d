//! Moving a section out, folding a file in, and which sections are suggested.

use skillpeek_checks::tree::{self, SectionMove};
use skillpeek_checks::{Analysis, lint};
use skillpeek_harness::Settings;
use skillpeek_source::Folder;

use crate::{FRONTMATTER, reached, skill, tree_at};

fn applied(folder: &Folder, step: impl FnOnce(&Analysis) -> tree::Slimming) -> Result<Folder, String> {
    let changes = step(&Analysis::new(folder, &Settings::default(), |_| None)).map_err(|why| why.to_string())?;
    let mut changed = folder.clone();
    changed.apply(&changes).expect("the changes fit the folder");
    Ok(changed)
}

fn section(folder: &Folder, title: &str) -> usize {
    tree::sections(&folder.files["SKILL.md"]).iter().position(|it| it.title.to_string() == title).unwrap()
}

fn try_move(folder: &Folder, title: &str, to: &str, sentence: &str) -> Result<Folder, String> {
    let asked = SectionMove { section: section(folder, title), to: to.into(), sentence: sentence.into() };
    applied(folder, |analysis| tree::move_out(folder, analysis.skill("SKILL.md").unwrap(), &asked, ""))
}

fn moved(folder: &Folder, title: &str) -> Folder {
    try_move(folder, title, "references/out.md", "If asked, read `references/out.md`.").unwrap()
}

fn folded(folder: &Folder, path: &str) -> Result<Folder, String> {
    applied(folder, |analysis| {
        let skill = analysis.skill("SKILL.md").unwrap();
        tree::fold_in(folder, skill, &analysis.tree(skill), path)
    })
}

fn body(folder: &Folder) -> &str {
    folder.text("SKILL.md").unwrap().strip_prefix(FRONTMATTER).unwrap()
}

const LINKED: &str = "\
# Tides

See [ports](#ports), [Brest](#brest) and [the last notes](#notes-1).

## Ports

Back to [the top](#tides), on to [Brest](#brest). ![Map](assets/map.svg) [Gone](gone.md) [Web](https://example.com/a.md)

### Brest

Use [the table][table].

### Notes

Deep.

---

## Notes

Read [more](more.md).

[table]: assets/table.csv
";

fn linked() -> Folder {
    let more = "[Brest](SKILL.md#brest), [notes](SKILL.md#notes-1), [all](SKILL.md)\n";
    skill(LINKED, &[("assets/map.svg", ""), ("assets/table.csv", ""), ("more.md", more)])
}

#[test]
fn links_anchors_and_definitions_follow_a_section() {
    let after = moved(&linked(), "Ports");
    let left = "\
# Tides

See [ports](#ports), [Brest](references/out.md#brest) and [the last notes](#notes).

## Ports

If asked, read `references/out.md`.

---

## Notes

Read [more](more.md).

[table]: assets/table.csv
";
    let gone = "\
# Ports

Back to [the top](../SKILL.md#tides), on to [Brest](#brest). ![Map](../assets/map.svg) [Gone](gone.md) [Web](https://example.com/a.md)

## Brest

Use [the table][table].

## Notes

Deep.

[table]: ../assets/table.csv
";
    assert_eq!((body(&after), after.text("references/out.md").unwrap()), (left, gone));
    assert_eq!(
        after.text("more.md").unwrap(),
        "[Brest](references/out.md#brest), [notes](SKILL.md#notes), [all](SKILL.md)\n"
    );
    let files = ["assets/map.svg", "assets/table.csv", "more.md", "references/out.md"];
    assert_eq!(reached(&tree_at(&after, "SKILL.md")), files);
}

#[test]
fn folding_in_takes_a_move_back() {
    let files = [("assets/map.svg", ""), ("assets/table.csv", ""), ("more.md", "[Brest](SKILL.md#brest)\n")];
    let text = [FRONTMATTER, LINKED].concat();
    for text in [text.clone(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        let before = Folder::new("tides", files.into_iter().chain([("SKILL.md", &*text)]));
        for title in ["Ports", "Brest"] {
            let after = moved(&before, title);
            let new = after.text("references/out.md").unwrap();
            assert_eq!(new.matches("\r\n").count(), if text.contains('\r') { new.lines().count() } else { 0 });
            assert_eq!(folded(&after, "references/out.md").unwrap().text("SKILL.md"), Some(&*text));
            assert_eq!(folded(&after, "references/out.md").unwrap(), before);
        }
    }
}

#[test]
fn a_file_is_folded_in_under_the_section_that_names_it() {
    let neap = "# Neap tides\n\nSee [the chart](chart.svg) and [use](#use).\n\n## Use\n\nRarely.\n";
    let files = [("docs/neap.md", neap), ("docs/chart.svg", ""), ("docs/b.md", "Also [this](neap.md#use).\n")];
    let before =
        skill("## Use\n\nFor small tides, read `docs/neap.md`.\nThen stop.\n\n## End\n\n[B](docs/b.md)\n", &files);
    let after = folded(&before, "docs/neap.md").unwrap();
    let expected = "## Use\n\nFor small tides, read [Neap tides](#neap-tides).\nThen stop.\n\n### Neap tides\n\n\
        See [the chart](docs/chart.svg) and [use](#use-1).\n\n#### Use\n\nRarely.\n\n## End\n\n[B](docs/b.md)\n";
    assert_eq!(body(&after), expected);
    assert_eq!(after.text("docs/b.md").unwrap(), "Also [this](../SKILL.md#use-1).\n");
    assert!(!after.files.contains_key("docs/neap.md"));
}

#[test]
fn html_links_footnotes_and_loosely_typed_labels_follow() {
    let text = "## Use\n\n<img src=\"a.png\"> `<a href=\"b.md\">` High[^1], [Ref  One].\n\n### Sub\n\n## End\n\n\
        [^1]: In March,\n    mostly.\n\n[ref one]: https://example.com/\n";
    let before = skill(text, &[("a.png", ""), ("b.md", "<a href=\"SKILL.md#sub\">Sub</a>\n")]);
    let after = moved(&before, "Use");
    let gone = "# Use\n\n<img src=\"../a.png\"> `<a href=\"b.md\">` High[^1], [Ref  One].\n\n## Sub\n\n\
        [ref one]: https://example.com/\n\n[^1]: In March,\n    mostly.\n";
    assert_eq!(after.text("references/out.md"), Some(gone));
    assert_eq!(after.text("b.md"), Some("<a href=\"references/out.md#sub\">Sub</a>\n"));
    assert_eq!(folded(&after, "references/out.md").unwrap(), before);
}

#[test]
fn a_move_tears_no_list_and_no_pair_of_tags() {
    let list = "1. One\n\n   ## Inner\n\n   Text.\n2. Two\n\n> ## Quoted\n";
    let before =
        skill(&format!("<details>\n\n## A\n\n{list}\n</details>\n\n## B\n\nB.\n\n<rules>\n\n## C\n\n</rules>\n"), &[]);
    assert_eq!(tree::sections(&before.files["SKILL.md"]).len(), 5);
    let after = moved(&before, "A");
    assert_eq!(after.text("references/out.md").unwrap(), format!("# A\n\n{}", list.replace("## ", "# ")));
    assert!(body(&after).contains("out.md`.\n\n</details>\n\n## B"));
    assert!(body(&moved(&before, "B")).contains("out.md`.\n\n<rules>\n\n## C"));
}

#[test]
fn folding_in_keeps_every_instruction_and_the_titles_marks() {
    let fold = |line: &str, file| {
        body(&folded(&skill(&format!("## Deploy\n\n{line}\n"), &[("d.md", file)]), "d.md").unwrap()).to_owned()
    };
    assert_eq!(fold("To deploy, read `d.md`.", "# Deploy\n\nPush.\n"), "## Deploy\n\nPush.\n");
    for line in
        ["Never on Friday. Read `d.md`.", "Read `d.md` and run `x`.", "Read `d.md` but never do it on a Friday."]
    {
        let kept = line.replace("`d.md`", "[Deploy](#deploy)");
        assert_eq!(fold(line, "# Deploy\n\nPush.\n"), format!("## Deploy\n\n{kept}\n\nPush.\n"));
    }
    let title = "The [API](https://example.com/) `<id>`";
    assert!(fold("Read `d.md`.", format!("# {title}\n\nPush.\n").leak()).contains(&format!("\n### {title}\n")));
}

#[test]
fn a_file_that_would_change_what_is_round_it_stays() {
    let main = "Read `a.md`, `b.md` and [the docs][1]. Copy `assets/c.md`.\n\n[1]: https://example.com/main\n";
    let files = [("a.md", "[1]: https://example.com/a\n"), ("b.md", "```sh\nls\n"), ("assets/c.md", "Dear X,\n")];
    for (path, why) in [("a.md", "Both files define `[1]`"), ("b.md", "inside a code block"), ("assets/c.md", "copied")]
    {
        assert!(folded(&skill(main, &files), path).unwrap_err().contains(why), "{path}");
    }
}

#[test]
fn a_file_that_is_needed_as_a_file_stays() {
    let files =
        [("a.md", "Text.\n"), ("run.py", "print(open('a.md').read())\n"), ("b.md", "B.\n"), ("far.md", "Far.\n")];
    let folder = skill("Read `a.md`, run `run.py`.\n\n```sh\ngrep tide b.md\n```\n", &files);
    assert_eq!(folded(&folder, "a.md").unwrap_err(), "`run.py` needs it as a file, in line 1.");
    assert_eq!(folded(&folder, "b.md").unwrap_err(), "`SKILL.md` needs it as a file, in line 8.");
    assert!(folded(&folder, "run.py").unwrap_err().contains("Only a Markdown file"));
    assert!(folded(&folder, "far.md").unwrap_err().contains("that the main file names"));
}

#[test]
fn a_move_that_would_lose_or_hide_text_is_refused() {
    let folder = skill("Intro.\n\n## Empty\n\n## Ports\n\nBrest.\n", &[("docs/Taken.md", "Mine.")]);
    for (title, to, sentence, why) in [
        ("Ports", "docs/taken.md", "If asked, read it.", "docs/Taken.md"),
        ("Ports", "../out.md", "If asked, read it.", "../out.md"),
        ("Ports", "out.txt", "If asked, read it.", "must end in `.md`"),
        ("Ports", "docs/skill.md", "If asked, read it.", "another skill"),
        ("Ports", "out.md", " `out.md`. ", "Write when"),
        ("Empty", "out.md", "If asked, read it.", "nothing under this heading"),
        ("Introduction", "out.md", "If asked, read it.", "with a heading"),
    ] {
        let refusal = try_move(&folder, title, to, sentence).unwrap_err();
        assert!(refusal.contains(why), "{to}: {refusal}");
    }
    let after = try_move(&folder, "Ports", "out.md", "When a port\nis named.").unwrap();
    assert!(body(&after).ends_with("## Ports\n\nWhen a port is named: `out.md`\n"));
}

#[test]
fn what_is_seldom_needed_is_suggested_and_the_core_is_not() {
    let (prose, code) =
        ("Look at the water.\n".repeat(40), format!("```sh\n{}```\n", "tide --port brest\n".repeat(60)));
    let sections = [
        ("# Tides", &prose),
        ("## Workflow", &prose.repeat(4)),
        ("### Step 1: Compile", &code),
        ("## Port codes", &code),
        ("## Examples", &prose),
        ("### A bad example", &prose),
        ("## 7. Troubleshooting", &prose.repeat(2)),
        ("## If the gauge is dry", &format!("{prose}Wait.\n")),
        ("## Example of arguments", &format!("{prose}Use $ARGUMENTS.\n")),
        ("## Reference files", &format!("{prose}For Brest, read `brest.md`.\n")),
        ("## Installation", &"Short.\n".to_owned()),
    ];
    let folder = skill(&sections.map(|(heading, text)| format!("{heading}\n\n{text}\n")).concat(), &[("brest.md", "")]);
    let settings = Settings::default();
    let analysis = Analysis::new(&folder, &settings, |_| None);
    let skill = &analysis.skills()[0];
    let drafts =
        lint::seldom_needed(&analysis, skill).into_iter().map(|it| lint::draft_move(&analysis, skill, it.section));
    assert_eq!(
        Vec::from_iter(drafts.map(|draft| draft.unwrap().sentence)),
        [
            "For examples, read `references/examples.md`.",
            "If something fails, read `references/troubleshooting.md`.",
            "If the gauge is dry, read `references/if-the-gauge-is-dry.md`.",
            "For port codes, read `references/port-codes.md`.",
        ]
    );
}
