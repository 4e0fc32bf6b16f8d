use std::borrow::Cow;

use super::sections::sections;

const KEY_BITS: u32 = 21;
const VALUE_BITS: u32 = 64 - 2 * KEY_BITS;
const SLOTS: usize = 4;
const BUCKET_BYTES: usize = 8 * SLOTS;

/// A hash table from two numbers to a third. It is plain bytes, so that a compiled-in one is used where it lies.
pub struct PairTable(pub Cow<'static, [u8]>);

impl PairTable {
    /// Above every value.
    pub const ABSENT: u32 = (1 << VALUE_BITS) - 1;

    pub fn with_room_for(rows: usize) -> Self {
        let buckets = (2 * rows / SLOTS + 1).next_power_of_two();
        Self(Cow::Owned(vec![0; buckets * BUCKET_BYTES]))
    }

    /// Reads rows that are mostly in order, as steps from the row before. A second key is given outright instead
    /// wherever the first key moves.
    pub fn from_columns(bytes: &[u8]) -> Option<Self> {
        let [first_steps, mut fresh_seconds, mut second_steps, value_steps] = sections(bytes)?.map(numbers);
        let mut table = Self::with_room_for(first_steps.len());
        let advance = |last: u32, step: u32| (last + step) % (1 << KEY_BITS);
        let (mut first, mut second, mut value) = (0, 0, 0);
        for (first_step, value_step) in first_steps.zip(value_steps) {
            second = if first_step == 0 { advance(second, second_steps.next()?) } else { fresh_seconds.next()? };
            (first, value) = (advance(first, first_step), advance(value, value_step));
            table.insert(first, second, value);
        }
        Some(table)
    }

    pub fn insert(&mut self, first: u32, second: u32, value: u32) {
        let key = key(first, second);
        let (slots, _) = self.0.to_mut().as_chunks_mut::<8>();
        let mut at = hash(key) * SLOTS;
        while slots[at & (slots.len() - 1)] != [0; 8] {
            at += 1;
        }
        slots[at & (slots.len() - 1)] = (key | u64::from(value)).to_le_bytes();
    }

    /// The value, or [`Self::ABSENT`]. Whether a pair is there is a coin toss, so this does not branch on it.
    #[inline(always)]
    pub fn get(&self, first: u32, second: u32) -> u32 {
        let key = key(first, second);
        let (buckets, _) = self.0.as_chunks::<BUCKET_BYTES>();
        let mut at = hash(key);
        loop {
            let (slots, _) = buckets[at & (buckets.len() - 1)].as_chunks::<8>();
            let value =
                slots.iter().fold(Self::ABSENT.into(), |least: u64, &slot| least.min(u64::from_le_bytes(slot) ^ key));
            if slots[SLOTS - 1] == [0; 8] || value != u64::from(Self::ABSENT) {
                return value as u32;
            }
            at += 1;
        }
    }

    pub fn find(&self, first: u32, second: u32) -> Option<u32> {
        Some(self.get(first, second)).filter(|&value| value != Self::ABSENT)
    }
}

/// A column is all its low bytes, then its middle bytes, then its high bytes, which deflate far better apart.
fn numbers(planes: &[u8]) -> impl ExactSizeIterator<Item = u32> {
    let rows = planes.len() / 3;
    (0..rows).map(move |row| u32::from_le_bytes([planes[row], planes[rows + row], planes[2 * rows + row], 0]))
}

/// Inverted, so that the pair (0, 0) differs from an empty slot.
fn key(first: u32, second: u32) -> u64 {
    !(u64::from(first) << KEY_BITS | u64::from(second)) << VALUE_BITS
}

fn hash(key: u64) -> usize {
    ((key >> VALUE_BITS).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 44) as usize
}
