use skillpeek_exchange::intake::{Need, needs};
use skillpeek_source::limits::OverLimit;

/// The needs of `named`, in a folder that also has `count` files under `filler`.
fn among(named: &[&str], filler: &str, count: usize) -> Result<(Vec<Need>, usize), OverLimit> {
    let others: Vec<String> = (0..count).map(|at| format!("{filler}/{at}.js")).collect();
    let mut needs = needs(&named.iter().copied().chain(others.iter().map(String::as_str)).collect::<Vec<_>>())?;
    let kept = needs.split_off(named.len()).into_iter().filter(|need| *need != Need::Nothing).count();
    Ok((needs, kept))
}

#[test]
fn dependencies_do_not_count_but_their_skills_do() {
    let named = ["node_modules/p/s/SKILL.md", "node_modules/p/s/a.js", "target/CACHEDIR.TAG", "target/a.md"];
    let expected = vec![Need::Bytes, Need::Bytes, Need::NameAndSize, Need::Nothing];
    assert_eq!(among(&named, "node_modules/q", 110_000), Ok((expected, 0)));
    assert_eq!(among(&["SKILL.md"], "node_modules/q", 1_000), Ok((vec![Need::Bytes], 250)));
    assert_eq!(among(&[], "src", 100_001), Err(OverLimit::Files));
}

#[test]
fn a_large_repository_keeps_its_source_unread() {
    let named = ["a/SKILL.md", "a/run.py", "AGENTS.md", ".gitignore", "main.c"];
    assert_eq!(among(&named, "src", 10).unwrap().0, [Need::Bytes; 5]);
    assert_eq!(among(&named, "src", 2_000).unwrap().0, [[Need::Bytes; 4].as_slice(), &[Need::NameAndSize]].concat());
}

#[test]
fn a_large_repository_still_has_its_plugins_scripts_read() {
    for marker in [".claude-plugin/plugin.json", "hooks/hooks.json"] {
        let named = [marker, "run.sh", "scripts/lib/check.py", "src/main.js"];
        assert_eq!(among(&named, "src", 1_200).unwrap().0, [Need::Bytes; 4]);
        assert_eq!(among(&named, "src", 9_000).unwrap().0, [Need::Bytes, Need::Bytes, Need::Bytes, Need::NameAndSize]);
    }
    let named = ["kit/.claude-plugin/plugin.json", "kit/scripts/a.sh", "scripts/a.sh"];
    assert_eq!(among(&named, "src", 1_200).unwrap().0, [Need::Bytes, Need::Bytes, Need::NameAndSize]);
}
