//! What is put before the gate.

use skillpeek_harness::fields::FileRole;
use skillpeek_source::File;
use skillpeek_source::change::Change;

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// The files are to say what they said.
    Mend,
    /// They are to say one thing more: that only the user starts the skill.
    MakeManualOnly,
    /// They are to say that no longer.
    StopManualOnly,
}

/// Changes that are made all or not at all. The first is to the file that they are about.
pub type Proposal<'a> = &'a [Change];

/// One file before and after a proposal.
pub struct Rewrite<'a> {
    pub old: &'a File,
    pub new: &'a File,
    pub role: FileRole,
    /// The name of the skill's folder.
    pub name: Option<&'a str>,
    pub is_renamed: bool,
    pub purpose: Purpose,
}
