//! Which skill a request would find, going by names and descriptions alone. It matches words: a guide, not a model.
//!
//! Start at [`router`]. `terms` reads text, `profile` weighs a candidate's terms, and `rank` scores them.

mod blind_test;
mod clauses;
mod lexicon;
mod likeness;
mod matches;
mod profile;
mod rank;
mod report;
mod requests;
mod rewording;
mod terms;
mod trial;

pub use blind_test::Answer;
pub use clauses::{is_stuffed, says_when};
pub use likeness::Pair;
pub use matches::Match;
pub use profile::Candidate;
pub use rank::{Ranked, Router, router};
pub use report::{Report, Tried, report};
pub use requests::{
    MOST_REQUESTS, Request, TESTS_FILE, merge_requests, read_requests, tests_of, tests_path, write_requests,
};
pub use rewording::{Rewording, rewording};
pub use trial::{Hit, Trial};
