//! Which paths a `.gitignore` hides.

use skillpeek_harness::ignore::{GIT_FILE, Ignores};
use skillpeek_source::Folder;

#[test]
fn the_last_pattern_that_matches_decides_whatever_its_form() {
    let hidden = |patterns: &[&str]| {
        let folder = Folder::new("mine", [(GIT_FILE, patterns.join("\n"))]);
        Ignores::new(&folder, &[GIT_FILE]).hide("", "logs/May.tar.gz")
    };
    let forms =
        ["*", "*.gz", "*.tar.gz", "May.tar.gz", "/logs/May*", "**/M?y.*", "logs/**", "*.[fg]z", "May\\.tar\\.gz"];
    for first in forms {
        assert!(hidden(&[first]), "{first}");
        for last in forms.into_iter().filter(|_| first != "*") {
            assert!(!hidden(&[first, &format!("!{last}")]), "{first} !{last}");
            assert!(hidden(&[&format!("!{first}"), last]), "!{first} {last}");
        }
    }
    assert!(!hidden(&["*.tar", "may.tar.gz", "/May.tar.gz", "May.tar.gz/", "old/logs/*.gz"]));
}
