//! The quick scan of Markdown, held against a full parser.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};
use skillpeek_source::File;
use skillpeek_source::markdown::Markdown;

const BLOCKS: &[&str] = &[
    "# Title",
    "### A `code` title ###",
    "#hashtag",
    "Title\n=====",
    "***",
    "Text with `code`, ``a ` b`` and a lone ` tick.",
    "A `span\nover lines`.",
    "[a](b.md) and ![c](<d e.png> 'title') and [![i](j.png)](k(1).md)",
    "\\[not](a.md) `[nor](b.md)` [nor] (c.md)",
    "```sh\n# comment\n[x](y.md)\n```",
    "````\n```\ninner\n```\n````",
    "~~~python title\ncode\n~~~",
    "1. Step\n\n   ```js\n   code\n   ```\n2. [Next](n.md)",
    "> Quote `q`\n> ```\n> code\n> ```",
    "Text\n\n    # indented [x](y.md)",
    "<!--\n# hidden [x](y.md)\n-->",
    "Text <!-- `hidden` --> `shown`",
    "| a | b |\n|---|---|\n| `c` | [d](e.md) |",
];

#[test]
fn agrees_with_commonmark_on_ordinary_text() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let blocks: Vec<&str> = (0..6).map(|_| BLOCKS[random.usize(..BLOCKS.len())]).collect();
        let text = blocks.join("\n\n").replace('\n', if random.bool() { "\r\n" } else { "\n" });
        let (mut levels, mut languages, mut targets, mut code_spans) = (Vec::new(), Vec::new(), Vec::new(), 0);
        for event in Parser::new_ext(&text, Options::ENABLE_TABLES) {
            match event {
                Event::Start(Tag::Heading { level, .. }) => levels.push(level as u8),
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                    languages.push(info.split(' ').next().unwrap().to_owned())
                }
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    targets.push(dest_url.to_string())
                }
                Event::Code(_) => code_spans += 1,
                _ => {}
            }
        }
        let ours = Markdown::of(&File::new(&*text));
        let mut our_targets: Vec<&str> = ours.links.iter().map(|link| &text[link.target.clone()]).collect();
        our_targets.sort_unstable();
        targets.sort_unstable();
        assert_eq!(our_targets, targets, "{text}");
        assert_eq!(ours.headings.iter().map(|heading| heading.level).collect::<Vec<_>>(), levels, "{text}");
        assert_eq!(
            ours.fences.iter().map(|fence| &text[fence.language.clone()]).collect::<Vec<_>>(),
            languages,
            "{text}"
        );
        assert_eq!(ours.code_spans.len(), code_spans, "{text}");
    }
}

#[test]
fn a_template_may_hold_fences_as_long_as_its_own() {
    let paired = Markdown::of(&File::new("```markdown\n```sh\nls\n```\n# In the template\n```\n# After\n"));
    assert_eq!((paired.fences.len(), paired.headings.len()), (1, 1));
    let unpaired = Markdown::of(&File::new("```markdown\n```sh\nls\n```\n# After\n"));
    assert_eq!((unpaired.fences.len(), unpaired.headings.len()), (1, 1));
}

#[test]
fn frontmatter_in_a_sample_is_code() {
    let markdown = Markdown::of(&File::new("# Template\n\n```yaml\n---\nname: x\n---\n```\n\nSee [this](a.md).\n"));
    assert_eq!((markdown.start, markdown.headings.len(), markdown.fences.len(), markdown.links.len()), (0, 1, 1, 1));
}
