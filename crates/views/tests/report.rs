use pulldown_cmark::{Event, Options, Parser, Tag};
use skillpeek_checks::Analysis;
use skillpeek_harness::{Settings, Tokenizer};
use skillpeek_source::Folder;
use skillpeek_views::report::markdown;

const SKILL: &str = "---\nname: tides\ndescription: Reads tide tables. Use when asked about tides.\n---\n# Tides\n";

fn report(folder: &Folder) -> String {
    markdown(&Analysis::new(folder, &Settings::default(), |id| Some(Tokenizer::bundled(id))), None)
}

#[test]
fn one_skill_gets_verdicts_costs_and_findings() {
    let report = report(&Folder::new("tides", [("SKILL.md", SKILL.replace("Reads", "Use when: reading"))]));
    let row = |harness: &str| report.lines().find(|line| line.starts_with(&format!("| {harness} "))).unwrap();
    assert!(report.starts_with("## Skillpeek: tides\n"), "{report}");
    assert!(row("Claude Code").contains("| listed whole |"), "{report}");
    assert!(row("pi").contains("| dropped: ") && row("pi").contains("| 0 | 0 |"), "{report}");
    assert!(report.contains("- **Error** `SKILL.md:3` "), "{report}");
}

#[test]
fn what_a_harness_does_to_every_skill_is_said_once() {
    let moon = SKILL.replace("name: tides", "name: moon");
    let sound = report(&Folder::new("sea", [("tides/SKILL.md", SKILL), ("moon/SKILL.md", &moon)]));
    assert!(
        sound.contains("Codex lists every skill by its name alone") && !sound.contains("not listed whole"),
        "{sound}"
    );
    let broken = moon.replace("Reads", "Use when: reading");
    let report = report(&Folder::new("sea", [("tides/SKILL.md", SKILL), ("moon/SKILL.md", &broken)]));
    assert!(report.contains("**1 of 2 skills does not arrive whole everywhere.**"), "{report}");
    assert!(
        report.contains("1 skill not listed whole") && report.contains("| moon/SKILL.md | listed whole |"),
        "{report}"
    );
}

#[test]
fn a_library_with_many_faults_leads_with_one_screen() {
    let faults = [
        ("Reads", "Use when: a"),
        ("tide ", "#1 "),
        ("---\nname", "\u{FEFF}---\nname"),
        ("---\n", ""),
        ("# Tides", "[a](a.md)"),
    ];
    let skill = |at: usize| {
        let (from, to) = faults[at % faults.len()];
        (format!("s{at}/SKILL.md"), SKILL.replace("name: tides", &format!("name: s{at}")).replacen(from, to, 1))
    };
    let report = report(&Folder::new("sea", (0..80).map(skill)));
    let unfolded = String::from_iter(report.split("<details>").map(|part| part.rsplit("</details>").next().unwrap()));
    assert!(unfolded.lines().filter(|line| !line.is_empty()).count() <= 40, "{unfolded}");
    let parts = [
        "Taken as a collection",
        "**The frontmatter is not valid YAML** (16 skills): dropped in pi",
        "`skillpeek lint --fix --rule invalid-yaml` fixes 16 of 16",
        "█",
    ];
    assert!(parts.map(|part| unfolded.find(part).unwrap_or_else(|| panic!("{part} in {unfolded}"))).is_sorted());
    assert!(report.contains("`s10/SKILL.md:3`") && !unfolded.contains("`s10/SKILL.md:3`"), "{report}");
}

#[test]
fn a_large_library_fits_into_a_comment() {
    let files = (0..600).map(|at| (format!("skill-{at}/SKILL.md"), "no frontmatter"));
    let report = report(&Folder::new("library", files));
    assert!(report.starts_with("## Skillpeek: 600 skills\n") && report.contains(" more.\n"));
    assert!(report.chars().count() < 65_536);
}

#[test]
fn an_authors_text_stays_text() {
    let attempts = [
        "<img src=x>",
        "[a](https:b) ![c](d)",
        "@octocat #12 GH-12 www.example.org :smile:",
        "a` <b> @octocat `c",
        "a` @octocat",
        "a|b\\|c",
        "*a* _b_ ~~c~~ $d$",
        "a\n\n# @octocat\u{1B}[2J",
    ];
    for attempt in attempts {
        let quoted = serde_json::to_string(attempt).unwrap();
        let skill = format!("---\nname: {quoted}\ndescription: Tides.\n{quoted}: 1\n---\n[a](<{attempt}.md>)\n");
        let one = Folder::new(attempt, [("SKILL.md", &*skill)]);
        let two = Folder::new("two", [(format!("{attempt}/SKILL.md"), &*skill), (format!("b{attempt}/SKILL.md"), "")]);
        for report in [report(&one), report(&two)] {
            assert!(!report.contains('\u{1B}'));
            let mut prose = String::new();
            for event in Parser::new_ext(&report, Options::all() - Options::ENABLE_SMART_PUNCTUATION) {
                match event {
                    Event::Text(text) => prose += &text,
                    Event::Html(html) => assert!(html.starts_with("<details><summary>") || &*html == "</details>\n"),
                    Event::InlineHtml(_)
                    | Event::InlineMath(_)
                    | Event::Start(Tag::Link { .. } | Tag::Image { .. } | Tag::Emphasis | Tag::Strikethrough) => {
                        panic!("{event:?} in {report}")
                    }
                    _ => prose.push(' '),
                }
            }
            for live in ["@octocat", "#12", "GH-12", "www.example", ":smile:"] {
                assert!(!prose.contains(live), "{live} in {report}");
            }
        }
    }
}
