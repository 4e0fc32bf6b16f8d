//! A quick test that turns away most of the text that only looks like a path, before any real work is done on it.

use rustc_hash::FxHashSet;

use super::mention::{Form, Mention, Place};

/// The parts of paths that matter to one skill, as hashes that ignore letter case.
pub(super) struct Prefilter(FxHashSet<u32>);

/// Letters outside ASCII are left out, since their case cannot be folded a byte at a time.
fn extended(hash: u32, byte: u8) -> u32 {
    if byte.is_ascii() { hash.wrapping_mul(31).wrapping_add(u32::from(byte | 0x20)) } else { hash }
}

impl Prefilter {
    pub fn new<'a>(parts: impl Iterator<Item = &'a str>) -> Self {
        Self(parts.filter(|part| !part.is_empty()).map(|part| part.bytes().fold(0, extended)).collect())
    }

    /// False only if the mention neither names a file of the skill nor could have been meant to.
    pub fn may_match(&self, text: &str, mention: &Mention) -> bool {
        let written = &text.as_bytes()[mention.span.clone()];
        let is_anchored =
            matches!(written, [b'.', b'.' | b'/' | b'\\', ..] | [b'S', b'K', ..] | [b'$' | b'%' | b'[', ..]);
        if is_anchored || mention.place == Place::Link || mention.form == Form::Joined {
            return true;
        }
        let mut hash = 0;
        for (at, &byte) in written.iter().enumerate() {
            match byte {
                b'*' | b'<' | b'{' => return written.iter().any(u8::is_ascii_alphanumeric),
                b'\\' if written.get(at + 1) == Some(&b'_') => return true,
                b'/' | b'\\' if self.0.contains(&hash) => return true,
                b'/' | b'\\' => hash = 0,
                b'.' if mention.form == Form::Module => hash = 0,
                _ => hash = extended(hash, byte),
            }
        }
        self.0.contains(&hash)
    }
}
