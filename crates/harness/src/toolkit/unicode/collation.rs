//! The order of JavaScript's `localeCompare`: letters first, then accents, then case.

use std::sync::LazyLock;

use super::varints;

/// Letters that sort as two, after any accented form of those.
const LIGATURES: [(char, &str); 6] = [('ß', "ss"), ('ẞ', "SS"), ('æ', "ae"), ('Æ', "AE"), ('œ', "oe"), ('Œ', "OE")];

/// Code points whose primary weights count up from the first one's.
struct Run {
    start: u32,
    length: u32,
    weights: [u32; 3],
}

static RUNS: LazyLock<Vec<Run>> = LazyLock::new(|| {
    let numbers: Vec<u32> = varints(include_bytes!("collation.bin")).collect();
    let (mut end, mut reached) = (0, 0);
    let run = |&[gap, length, step, secondary, tertiary]: &[u32; 5]| {
        let primary = if step % 2 == 0 { reached + step / 2 } else { reached - step.div_ceil(2) };
        let start = end + gap;
        (end, reached) = (start + length, primary + length);
        Run { start, length, weights: [primary, secondary, tertiary] }
    };
    numbers.as_chunks().0.iter().map(run).collect()
});

/// A character outside the table sorts just after the nearest one below it, which is nearly always of a script before.
fn weights(c: char) -> ([u32; 3], u32) {
    let point = u32::from(c);
    let run = &RUNS[RUNS.partition_point(|run| run.start <= point) - 1];
    let offset = (point - run.start).min(run.length - 1);
    let [primary, secondary, tertiary] = run.weights;
    ([primary + offset, secondary, tertiary], point - run.start - offset)
}

/// Bytes that sort as `text` does.
pub fn collation_key(text: &str) -> Vec<u8> {
    let mut levels: [Vec<u8>; 3] = Default::default();
    let mut push = |c: char, accent: u32| {
        let ([primary, secondary, tertiary], beyond) = weights(c);
        if primary > 0 || beyond > 0 {
            levels[0].extend_from_slice(&((u64::from(primary + 1) << 24) | u64::from(beyond)).to_be_bytes()[2..]);
        } else if secondary == 0 {
            return;
        }
        levels[1].extend((secondary + accent + 1).to_be_bytes());
        levels[2].push(tertiary as u8 + 1);
    };
    for c in text.chars() {
        match LIGATURES.iter().find(|(ligature, _)| *ligature == c) {
            Some((_, letters)) => letters.chars().for_each(|letter| push(letter, 1 << 8)),
            None => push(c, 0),
        }
    }
    levels.join(&[0; 6][..])
}
