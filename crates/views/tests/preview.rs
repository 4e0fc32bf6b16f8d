//! The rendered view of a Markdown file.

use skillpeek_checks::Analysis;
use skillpeek_harness::Settings;
use skillpeek_source::Folder;
use skillpeek_views::preview;

fn preview(text: &str) -> String {
    let folder =
        Folder::new("all", [("t/SKILL.md", ""), ("t/docs/a.md", text), ("t/docs/b c.md", ""), ("t/img/\"x\".svg", "")]);
    preview::preview(&Analysis::new(&folder, &Settings::default(), |_| None), "t/docs/a.md").unwrap()
}

fn assert_shows(cases: &[(&str, &str)]) {
    for (text, html) in cases {
        assert!(preview(text).contains(html), "{text} gave {}", preview(text));
    }
}

#[test]
fn frontmatter_and_html_are_shown_as_text() {
    assert_shows(&[
        (
            "\u{feff}---\r\nname: <b>\r\n---\r\nHi",
            "<pre class=\"frontmatter\" tabindex=\"0\"><code>---\nname: &lt;b&gt;\n---</code></pre>",
        ),
        (
            "<script>alert(1)</script>",
            "<pre class=\"raw\" tabindex=\"0\"><code>&lt;script&gt;alert(1)&lt;/script&gt;</code></pre>",
        ),
        ("a <img src=x onerror=y> b", "a <code>&lt;img src=x onerror=y&gt;</code> b"),
        ("```x\" onclick=\"y\n<b>\n```", "<pre tabindex=\"0\"><code>&lt;b&gt;\n</code></pre>"),
    ]);
}

#[test]
fn only_the_web_mail_and_own_files_are_linked() {
    assert_shows(&[
        (
            "[a](https://x.org/?a=\"b\"&c)",
            "<a href=\"https://x.org/?a=&quot;b&quot;&amp;c\" rel=\"noopener noreferrer\" target=\"_blank\">a</a>",
        ),
        ("<a@x.org>", "<a href=\"mailto:a@x.org\""),
        ("[a](b%20c.md#top)", "<a href=\"#\" data-path=\"t/docs/b c.md\">a</a>"),
        ("[a](SKILL.md)", "data-path=\"t/SKILL.md\""),
        ("[](../SKILL.md)", "data-path=\"t/SKILL.md\">../SKILL.md</a>"),
    ]);
    for target in [
        "javascript:alert(1)",
        "JaVa&#83;cript:x",
        "< javascript:x>",
        "data:text/html,x",
        "//x.org",
        "file:///etc/passwd",
        "#top",
        "gone.md",
    ] {
        assert_eq!(preview(&format!("[a]({target})")), "<p>a</p>\n");
    }
}

#[test]
fn images_fetch_nothing() {
    assert_shows(&[
        ("![*A* \"b\"](../img/\"x\".svg)", "<img data-path=\"t/img/&quot;x&quot;.svg\" alt=\"A &quot;b&quot;\">"),
        (
            "![<b>](https://x.org/p.png)",
            "<span class=\"no-image\">Remote image from x.org, not loaded: &lt;b&gt;</span>",
        ),
        ("![](data:image/svg+xml,x)", "<span class=\"no-image\">Embedded image, not shown</span>"),
        (
            "[![CI](//x.org/b.svg)](https://x.org)",
            "target=\"_blank\"><span class=\"no-image\">Remote image from x.org, not loaded: CI</span></a>",
        ),
    ]);
}

#[test]
fn the_markup_suits_a_screen_reader_and_a_strict_policy() {
    assert_eq!(preview("## a\n##### b\n#\n### c\n# d"), "<h3>a</h3><h4>b</h4><h4>c</h4><h3>d</h3>");
    assert_shows(&[
        ("- [x] ~~a~~", "<li><span class=\"task\">[x]</span> <del>a</del></li>"),
        (
            "| | b |\n|:-:|--:|\n| c | d |",
            "<td class=\"center\"></td><th class=\"right\">b</th></tr></thead><tbody>\n<tr><td class=\"center\">c</td>",
        ),
    ]);
}

#[test]
fn no_mixture_of_markup_lets_the_authors_html_through() {
    const PIECES: &str = "\n¦\n\n¦\r\n¦ ¦    ¦\t¦`¦```¦~~~¦[¦]¦](¦)¦![¦]: ¦[^a]¦<¦>¦<!--¦-->¦<?¦*¦_¦# ¦- ¦- [x] ¦1. ¦|¦\
        \n|-|\n¦---¦===¦\\¦\"¦'¦&lt;¦%3C¦é¦😀¦\u{feff}¦a¦SKILL.md¦https://¦data:¦---\nname: ¦\n---\n¦\
        <div hidden>¦<div¦</div>¦<script>¦<img src=x>";
    let pieces: Vec<&str> = PIECES.split('¦').collect();
    let mut escaped = 0;
    for seed in 0..3_000 {
        let mut random = fastrand::Rng::with_seed(seed);
        // A few pieces at a time, so that they meet each other often.
        let few: Vec<&str> = (0..random.usize(2..20)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let text: String = (0..random.usize(..100)).map(|_| few[random.usize(..few.len())]).collect();
        let html = preview(&text);
        for raw in ["<div", "</div", "<script", "<img src", "<!--", "<?"] {
            assert!(!html.contains(raw), "seed {seed}: {text:?} gave {html}");
        }
        escaped += usize::from(html.contains("&lt;div"));
    }
    assert!(escaped > 300, "only {escaped} texts had a tag to escape");
}
