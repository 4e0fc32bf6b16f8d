//! One module for each command: its options, and what it prints.

pub mod activate;
pub mod audit;
pub mod catalog;
pub mod completions;
pub mod diff;
pub mod doctor;
pub mod explain;
pub mod link;
pub mod lint;
pub mod pack;
pub mod report;
pub mod route;
pub mod test;
pub mod tokens;
pub mod tree;
