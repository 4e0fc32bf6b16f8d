//! Which skill a request would find, going by names and descriptions alone. It matches words: a guide, not a model.
//!
//! Start at [`router`]. `terms` reads text, `profile` weighs a candidate's terms, and `rank` scores them.

mod blind_test;
mod candidate;
mod clauses;
mod installed;
mod lexicon;
mod likeness;
mod matches;
mod profile;
mod rank;
mod report;
mod requests;
mod stuffing;
mod terms;
mod trial;

pub use blind_test::Answer;
pub use candidate::Candidate;
pub use installed::router;
pub use likeness::Pair;
pub use matches::Match;
pub use rank::{Ranked, Router};
pub use report::{Report, Tried, report};
pub use requests::{MOST_REQUESTS, Request, RequestsError, merge_requests, read_requests, write_requests};
pub use stuffing::is_stuffed;
pub use trial::{Hit, Trial};
