//! Where two lists differ, such as the lines of two texts.

use std::hash::Hash;
use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput};

/// A run of the old list, and the run of the new one that takes its place. Either may be empty.
#[derive(Clone, Debug)]
pub struct Hunk {
    pub before: Range<usize>,
    pub after: Range<usize>,
}

pub fn hunks<T: Hash + Eq + Copy + Default>(old: &[T], new: &[T]) -> Vec<Hunk> {
    let mut input = InternedInput::default();
    input.update_before(old.iter().copied());
    input.update_after(new.iter().copied());
    let wide = |run: Range<u32>| run.start as usize..run.end as usize;
    let diff = Diff::compute(Algorithm::Myers, &input);
    diff.hunks().map(|hunk| Hunk { before: wide(hunk.before), after: wide(hunk.after) }).collect()
}

/// Each with its line feed, so that together they are the bytes again.
pub fn byte_lines(bytes: &[u8]) -> Vec<&[u8]> {
    bytes.split_inclusive(|byte| *byte == b'\n').collect()
}
