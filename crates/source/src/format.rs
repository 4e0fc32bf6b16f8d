//! Numbers and sizes as people read them.

use crate::sentence::{Hole, Sentence};
use crate::t;

/// `1234` as `1,234`, for a number that stands alone.
pub fn thousands(number: impl Hole) -> String {
    number.fill().to_string()
}

/// `900 B`, `12 KB`, `1.5 MB`.
pub fn byte_size(bytes: u64) -> Sentence {
    match bytes {
        ..1_000 => t!("{bytes} B", bytes),
        1_000..999_500 => t!("{kilobytes} KB", kilobytes = (bytes + 500) / 1_000),
        _ => {
            let tenths = (bytes + 50_000) / 100_000;
            t!("{whole}.{tenths} MB", whole = tenths / 10, tenths = tenths % 10)
        }
    }
}
