//! Byte-pair merging: join the two neighbours that make the lowest token, leftmost first, until none do.
//! The build script shares this module.

use crate::vocabulary::PairTable;

/// The bytes merged at a time, far above the longest token's 128.
const WINDOW: usize = 2048;
const NO_MERGE: u64 = (PairTable::ABSENT as u64) << 32;

/// Room to work in, kept between pieces.
#[derive(Default)]
pub struct Merger {
    /// Indexed by the offset at which the token starts.
    parts: Vec<Part>,
    /// A tournament tree. A leaf is the token that a part would make with the next, above the part's offset.
    tree: Vec<u64>,
    ends: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Part {
    token: u32,
    previous: u32,
    end: u32,
}

impl Merger {
    pub fn token_ends(&mut self, merges: &PairTable, piece: &[u8]) -> &[usize] {
        let mut width = WINDOW;
        while !self.slide(merges, piece, width) {
            width *= 2;
        }
        &self.ends
    }

    /// Merges a window at a time, so that a long piece takes linear time and a repeating one next to none.
    ///
    /// Tokens are the right ones exactly if every two neighbours, merged on their own, come out as those two.
    /// That holds within a window, so each window starts on the last token kept and must find it again.
    /// If it does not, the width was too small.
    fn slide(&mut self, merges: &PairTable, piece: &[u8], width: usize) -> bool {
        self.ends.clear();
        let (mut start, mut merged) = (0, &[][..]);
        loop {
            let window = &piece[start..piece.len().min(start + width)];
            if start == 0 || window != merged {
                self.merge(merges, window);
                merged = window;
            }
            if self.ends.pop().is_some_and(|end| end != start + self.parts[0].end as usize) {
                return false;
            }
            let is_last = start + window.len() == piece.len();
            let trusted = if is_last { window.len() } else { width - width / 8 };
            let (mut last, mut next) = (0, 0);
            while let Some(part) = self.parts.get(next).filter(|part| part.end as usize <= trusted) {
                (last, next) = (next, part.end as usize);
                self.ends.push(start + next);
            }
            if is_last || last == 0 {
                return is_last;
            }
            start += last;
        }
    }

    fn merge(&mut self, merges: &PairTable, bytes: &[u8]) {
        let Self { parts, tree, .. } = self;
        parts.clear();
        parts.extend(bytes.iter().enumerate().map(|(at, &byte)| Part {
            token: byte.into(),
            previous: (at as u32).wrapping_sub(1),
            end: at as u32 + 1,
        }));
        let leaves = bytes.len().next_power_of_two();
        tree.clear();
        tree.resize(2 * leaves, NO_MERGE);
        let (parts, tree) = (&mut parts[..], &mut tree[..]);

        let leaf = |at: usize, left: u32, right: u32| u64::from(merges.get(right, left)) << 32 | at as u64;
        for (at, pair) in bytes.windows(2).enumerate() {
            tree[leaves + at] = leaf(at, pair[0].into(), pair[1].into());
        }
        for node in (1..leaves).rev() {
            tree[node] = tree[2 * node].min(tree[2 * node + 1]);
        }

        while tree[1] < NO_MERGE {
            let (token, at) = ((tree[1] >> 32) as u32, tree[1] as u32 as usize);
            let Part { previous, end: absorbed, .. } = parts[at];
            let end = parts[absorbed as usize].end;
            parts[at] = Part { token, previous, end };
            let with_next = parts.get_mut(end as usize).map_or(NO_MERGE, |next| {
                next.previous = at as u32;
                leaf(at, token, next.token)
            });
            if let Some(before) = parts.get(previous as usize) {
                replay(tree, leaves + previous as usize, leaf(previous as usize, before.token, token));
            }
            replay(tree, leaves + absorbed as usize, NO_MERGE);
            replay(tree, leaves + at, with_next);
        }
    }
}

#[inline(always)]
fn replay(tree: &mut [u64], mut node: usize, mut winner: u64) {
    while node > 1 {
        tree[node] = winner;
        winner = winner.min(tree[node ^ 1]);
        node /= 2;
    }
    tree[1] = winner;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vocabulary::Vocabulary;

    /// No known text fails at the real width, so this tries widths that are too small.
    #[test]
    fn a_window_is_right_or_says_that_it_is_too_small() {
        let image = include_bytes!(concat!(env!("OUT_DIR"), "/o200k.tables"));
        let merges = &Vocabulary::from_image(image).unwrap().tokens;
        let (mut merger, mut random, mut refusals) = (Merger::default(), fastrand::Rng::with_seed(1), 0);
        for _ in 0..1_000 {
            let piece: Vec<u8> = (0..100).filter_map(|_| random.choice(*b"aeinst")).collect();
            let whole = merger.token_ends(merges, &piece).to_vec();
            if merger.slide(merges, &piece, random.usize(8..24)) {
                assert_eq!(merger.ends, whole);
            } else {
                refusals += 1;
            }
        }
        assert!((100..900).contains(&refusals), "{refusals}");
    }
}
