//! Dead references, and the many paths that are not.

use skillpeek_checks::tree::Breakage;
use skillpeek_source::Folder;

use crate::{FRONTMATTER, reached, tree, tree_at};

#[test]
fn a_missing_file_is_found_even_without_its_folder() {
    for (body, target, is_link) in [
        ("See [tables](references/x.md#top).", "references/x.md", true),
        ("See [tables](TABLES.md).", "TABLES.md", true),
        ("![chart](assets/chart.png)", "assets/chart.png", true),
        ("For spring tides read `references/x.md`.", "references/x.md", false),
        ("Details: references/x.md", "references/x.md", false),
        ("To create a chart, see `references/x.md`.", "references/x.md", false),
        ("For an example, see `references/x.md`.", "references/x.md", false),
        ("Before you write your answer, read `references/x.md`.", "references/x.md", false),
        ("Read `references/x.md` before you change the project.", "references/x.md", false),
        ("| Create a chart | `references/x.md` |", "references/x.md", false),
        ("Подробности см. в `references/x.md`.", "references/x.md", false),
        ("Run `scripts/y.py`.", "scripts/y.py", false),
        ("`scripts/y.py` draws the chart.", "scripts/y.py", false),
        ("Generate the chart with `scripts/y.sh`.", "scripts/y.sh", false),
        ("```bash\npython scripts/y.py in.csv\n```", "scripts/y.py", false),
        ("Check your data:\n\n```bash\npython scripts/y.py in.csv\n```", "scripts/y.py", false),
        ("```bash\nuv run ${CLAUDE_SKILL_DIR}/y.py\n```", "${CLAUDE_SKILL_DIR}/y.py", false),
        ("Fill in `assets/report.md`.", "assets/report.md", false),
        ("## Resources\n\n- `assets/logo.png`: the logo", "assets/logo.png", false),
    ] {
        let tree = tree(body, &[]);
        let found: Vec<_> = tree.broken.iter().map(|broken| (&*broken.target, broken.kind, broken.is_link)).collect();
        assert_eq!(found, [(target, Breakage::Missing, is_link)], "{body}");
        assert_eq!(&[FRONTMATTER, body].concat()[tree.broken[0].span.clone()], target);
    }
}

#[test]
fn other_paths_are_not_dead() {
    for body in [
        "Edit `package.json` and `src/app.ts`, for `owner/repo`, as `image/png`, in Node.js with `@scope/pkg`, at `/api/v1.json`.",
        "Write the result to `out/report.md`.",
        "Save the notes to `references/notes.md`. Later, read `references/notes.md`.",
        "This creates:\n\n- `assets/chart.png`\n- `scripts/run.py`",
        "Сохрани результат в `assets/out.json`.",
        "Read `references/local.md` if it exists.",
        "There is no `references/old.md`. Your copy may contain `references/local.md`.",
        "Run the project's `scripts/test.sh`.",
        "Run `scripts/test.sh` in the repository.",
        "In this repo tests are slow. Run `./scripts/test.sh`.",
        "Keep detail apart (e.g. `references/finance.md`).",
        "See the seo skill's `references/terms.md`.",
        "See `seo-audit`'s\n`references/terms.md`.",
        "A SKILL.md is short. Name it SKILL.md. Keep SKILL.md lean. From SKILL.md, point to `references/api.md`.",
        "Read `references/<topic>.md`, `references/foo.md` or `path/to/file.md`.",
        "```markdown\nSee [the guide](docs/guide.md).\n```bash\nls\n```\nAnd [more](references/more.md).\n```",
        "Write links as `[text](guide.md)`.",
        "A template:\n\n    See [the guide](guide.md).",
        "<!-- [old](references/old.md) -->",
        "[site](https://example.com/a.md) [mail](mailto:a@b.co) [top](#top) [text](url) [docs](/docs/a.md) [w](www.a.org/b.html)",
        "```bash\ngit clone x && cd x\n./scripts/install.sh\n```",
        "```bash\npytest tests/\npython scripts/train.py\n```",
        "```yaml\nrun: python scripts/ci.py\n```",
        "```bash\ncat > scripts/new.py <<EOF\nEOF\npython scripts/new.py\n```",
        "```js\nimport x from '../utils.js';\n```",
    ] {
        assert_eq!(tree(body, &[]).broken, [], "{body}");
    }
    let template = [("assets/readme.md", "[licence](LICENCE.md)"), ("unreached.md", "[x](gone.md)")];
    assert_eq!(tree("Copy `assets/readme.md`.", &template).broken, []);
}

#[test]
fn a_near_match_is_what_to_write_instead() {
    let files =
        [("references/tides.md", ""), ("references/step-2.md", ""), ("scripts/plot_tides.py", ""), ("forms.md", "")];
    for (body, kind, near_match) in [
        ("[x](references/tide.md)", Breakage::Missing, Some("references/tides.md")),
        ("[x](./tides.md)", Breakage::Missing, Some("./references/tides.md")),
        ("See `reference/tides.md`.", Breakage::Missing, Some("references/tides.md")),
        ("See `references/tides.txt`.", Breakage::Missing, Some("references/tides.md")),
        ("Run `{baseDir}/scripts/plot-tides.py`.", Breakage::Missing, Some("{baseDir}/scripts/plot_tides.py")),
        ("[x](references/step-3.md)", Breakage::Missing, None),
        ("[x](References/Tides.md)", Breakage::WrongCase, Some("references/tides.md")),
        ("Read FORMS.md.", Breakage::WrongCase, Some("forms.md")),
        ("```sh\npython Scripts/plot_tides.py\n```", Breakage::WrongCase, Some("scripts/plot_tides.py")),
    ] {
        let before = tree(body, &files);
        let [broken] = &before.broken[..] else { panic!("{body}: {:?}", before.broken) };
        assert_eq!((broken.kind, broken.near_match.as_deref()), (kind, near_match), "{body}");
        assert!(reached(&before).is_empty(), "{body}");
        if let Some(near_match) = near_match {
            let after = tree(&body.replace(&broken.target, near_match), &files);
            assert_eq!((reached(&after), after.broken.len()), (vec![broken.meant.as_deref().unwrap()], 0), "{body}");
        }
    }
}

#[test]
fn one_dead_path_is_reported_once_and_as_a_link() {
    let tree = tree("See `references/x.md`.\n\n[references/x.md](references/x.md)", &[]);
    assert_eq!(tree.broken.iter().map(|broken| (broken.line, broken.is_link)).collect::<Vec<_>>(), [(7, true)]);
}

#[test]
fn a_path_that_leaves_the_folder() {
    let body = "See [rules](../shared/rules.md), `../shared/more.md` and [moon](../moon/SKILL.md).";
    let files = vec![("tides/SKILL.md", body), ("moon/SKILL.md", ""), ("shared/rules.md", ""), ("shared/more.md", "")];
    let library = Folder::new("all", files.clone());
    let tree = tree_at(&library, "tides/SKILL.md");
    let found: Vec<_> = tree.broken.iter().map(|broken| (broken.kind, broken.meant.as_deref())).collect();
    assert_eq!(
        found,
        [(Breakage::LeavesFolder, Some("shared/rules.md")), (Breakage::LeavesFolder, Some("shared/more.md"))]
    );
    assert_eq!(tree.outside[0].target, "../moon/SKILL.md");
    assert_eq!(tree_at(&library.subfolder("tides"), "SKILL.md").broken.len(), 3);
}

#[test]
fn files_of_the_plugin_or_a_sibling_are_not_dead() {
    let body =
        "Run `scripts/shared.py`. See `references/phases.md`, and [rules](../../rules.md). See `references/gone.md`.";
    let plugin = Folder::new(
        "sea",
        [
            (".claude-plugin/plugin.json", "{\"name\":\"sea\"}"),
            ("skills/tides/SKILL.md", body),
            ("skills/moon/SKILL.md", ""),
            ("skills/moon/references/phases.md", ""),
            ("scripts/shared.py", ""),
            ("rules.md", ""),
        ],
    );
    let tree = tree_at(&plugin, "skills/tides/SKILL.md");
    assert_eq!(tree.broken.iter().map(|broken| &*broken.target).collect::<Vec<_>>(), ["references/gone.md"]);
    assert_eq!(tree.outside.len(), 1);
}
