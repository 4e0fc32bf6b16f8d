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
mod reply;
mod report;
mod requests;
mod rewording;
mod terms;
mod tests_file;
mod trial;
mod votes;

pub use blind_test::{Answer, Stamp};
pub use clauses::{is_stuffed, says_when};
pub use likeness::Pair;
pub use matches::Match;
pub use profile::Candidate;
pub use rank::{Ranked, Router, router};
pub use report::{Reply, Report, Tried, loss, report};
pub use requests::{
    MOST_REQUESTS, Request, SAMPLE_TESTS, TESTS_FILE, read_requests, tests_of, tests_path, write_requests,
};
pub use rewording::{Rewording, rewording};
pub use tests_file::RequestEdit;
pub use trial::{Hit, Trial};
pub use votes::Votes;
