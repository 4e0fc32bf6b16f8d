//! The picture, read back as XML.

use skillpeek_harness::Harness;
use skillpeek_source::Folder;
use skillpeek_views::picture::tree::{self, Group, Options, Spot, Target};
use skillpeek_views::picture::{Colour, Theme};

use crate::{disclosure, skill};

fn labels(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|text| text.descendants().filter(|it| it.is_text()).filter_map(|it| it.text()).collect()).collect()
}

fn drawn(folder: &Folder, harness: Harness, options: &Options) -> (Vec<String>, Vec<Spot>, i32) {
    let (picture, spots) = tree::draw(&disclosure(folder, harness), options);
    (labels(&picture.svg), spots, picture.height)
}

fn saved() -> Options {
    Options::to_save(Theme::Light)
}

#[test]
fn it_shows_each_kind_of_file_and_the_sentence_that_leads_there() {
    let body = "## Ports\n\nFor a port, read `docs/ports.md`. Then stop.\n\n## Plots\n\nRun `plot.py`. Copy `assets/a.css`. See [old](docs/old.md).\n";
    let files = [
        ("docs/ports.md", "See `brest.md`."),
        ("docs/brest.md", "High."),
        ("plot.py", ""),
        ("assets/a.css", ""),
        ("lost.md", "?"),
    ];
    let folder = skill(body, &files);
    let (labels, spots, _) = drawn(&folder, Harness::ClaudeCode, &saved());
    let cards = [
        "Entry",
        "Ports",
        "docs/ports.md",
        "docs/brest.md",
        "Plots",
        "plot.py",
        "run",
        "assets/a.css",
        "copied",
        "docs/old.md",
        "missing",
        "lost.md",
    ];
    assert_eq!(Vec::from_iter(labels.iter().filter(|label| cards.contains(&label.as_str()))), cards);
    assert!(labels.contains(&"Never reached".to_owned()));

    let edge = spots.iter().find(|spot| spot.quote.is_some()).unwrap();
    let Target::Source(path, span) = &edge.target else { panic!("an edge opens its sentence") };
    assert_eq!(&folder.text(path).unwrap()[span.clone()], "docs/ports.md");
    assert_eq!(edge.quote.as_deref(), Some("For a port, read `docs/ports.md`."));
}

#[test]
fn the_cut_is_drawn_only_for_the_harness_that_makes_it() {
    let folder = skill(&format!("## Ports\n\n{}", "A long line about the tides of Brest.\n".repeat(1_200)), &[]);
    let is_cut = |harness| {
        let svg = tree::draw(&disclosure(&folder, harness), &saved()).0.svg;
        [svg.contains("url(#stripes)"), labels(&svg).iter().any(|label| label.contains("leaves out lines"))]
    };
    assert_eq!([Harness::Codex, Harness::ClaudeCode].map(is_cut), [[true; 2], [false; 2]]);
}

#[test]
fn hundreds_of_files_are_folded_but_the_heaviest_and_the_dead_stay() {
    let mut files = Vec::from_iter((0..300).map(|at| (format!("rules/r{at}.md"), "A rule.".to_owned())));
    files.iter_mut().take(200).for_each(|(_, text)| *text = text.repeat(5));
    files[170].1 = "A heavy rule. ".repeat(500);
    files[299].1 = "See [this](gone.md).".to_owned();
    let folder = skill("Read `rules/`.\n", &Vec::from_iter(files.iter().map(|(path, text)| (&**path, &**text))));
    let (labels, spots, height) = drawn(&folder, Harness::Pi, &saved());
    let shown = labels.iter().filter(|label| label.starts_with("rules/r")).count();
    for label in ["rules/r170.md", "1 dead reference", &format!("{} more in rules/", 300 - shown)] {
        assert!(labels.iter().any(|it| it == label), "{label} in {labels:?}");
    }
    assert!(height < 1_300, "{height}");

    let groups =
        spots.into_iter().filter_map(|spot| if let Target::Folded(it) = spot.target { Some(it) } else { None });
    let (labels, ..) = drawn(
        &folder,
        Harness::Pi,
        &Options { unfolded: groups.collect::<std::collections::BTreeSet<Group>>(), ..saved() },
    );
    assert_eq!(labels.iter().filter(|label| label.starts_with("rules/r")).count(), 300);
}

#[test]
fn an_authors_text_stays_text() {
    let heading = "</text><script>\"&'\u{1}\u{ffff}";
    let folder = skill(
        &format!("## {heading}\n\n<b onload=\"x\">Read [it](a&b.md)\u{1b}[2J.\n"),
        &[("a&b.md", ""), ("<c>.md", "")],
    );
    for theme in [Theme::Light, Theme::Page] {
        let svg = tree::draw(&disclosure(&folder, Harness::Pi), &Options::to_save(theme)).0.svg;
        let labels = labels(&svg);
        assert!(
            ["</text><script>\"&'", "a&b.md", "<c>.md"].iter().all(|text| labels.iter().any(|it| it.starts_with(text)))
        );
        assert!(!svg.contains("<script") && !svg.contains("<b "));
    }
}

#[test]
fn any_tree_fits_any_width_and_no_cards_overlap() {
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (count, sections) = (random.usize(1..60), random.usize(..40));
        let name = |at: usize| format!("docs/{}{at}.md", "long-name-".repeat(at % 5));
        let mut text = |sections: usize, most_lines: usize| {
            let section = |_| {
                let (marks, lines) = ("#".repeat(random.usize(1..5)), "Words. ".repeat(random.usize(..most_lines)));
                format!(
                    "{marks} {}\n\n{lines}\nRead [it](/{}).\n\n",
                    "Title ".repeat(random.usize(1..12)),
                    name(random.usize(..count + 2))
                )
            };
            (0..sections).map(section).collect::<String>()
        };
        let files = Vec::from_iter((0..count).map(|at| (name(at), text(at % 3, 300).replace("(/docs/", "("))));
        let folder = skill(
            &text(sections, 100).replace("(/", "("),
            &Vec::from_iter(files.iter().map(|(path, text)| (&**path, &**text))),
        );
        let it = disclosure(&folder, Harness::Codex);
        for (width, is_small) in [(240, true), (350, false), (560, true), (1_200, false)] {
            let (picture, _) = tree::draw(&it, &Options { width, is_small, ..Options::to_save(Theme::Page) });
            let document = roxmltree::Document::parse(&picture.svg).unwrap();
            let cards = document.descendants().filter(|node| node.attribute("class") == Some("card"));
            let frames = cards.map(|card| {
                let rect = card.first_element_child().unwrap();
                let [x, y, width, height] =
                    ["x", "y", "width", "height"].map(|it| rect.attribute(it).unwrap().parse::<i32>().unwrap());
                (x..x + width, y..y + height)
            });
            let frames = Vec::from_iter(frames);
            for (at, (across, down)) in frames.iter().enumerate() {
                assert!(
                    across.start >= 0 && across.end <= width && down.start >= 0 && down.end <= picture.height,
                    "seed {seed}"
                );
                for (other_across, other_down) in &frames[..at] {
                    let meet = |a: &std::ops::Range<i32>, b: &std::ops::Range<i32>| a.start < b.end && b.start < a.end;
                    let is_subsection = other_across.start < across.start
                        && other_down.start < down.start
                        && down.end <= other_down.end;
                    assert!(
                        !meet(across, other_across) || !meet(down, other_down) || is_subsection,
                        "seed {seed} at {width}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_saved_picture_has_the_pages_colours() {
    let sheet = include_str!("../../../../style/base.css");
    for Colour { name, light, dark } in Colour::ALL {
        assert!(sheet.contains(&format!("--{name}: light-dark({light}, {dark});")), "{name}");
    }
}
