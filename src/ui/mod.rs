//! Components that several views share.

mod code_page;
mod controls;
mod diffs;
mod drafted;
mod explanation;
mod figures;
mod findings;
mod lazy;
mod marked;
mod messages;
mod renaming;
mod saving;
mod text;

pub use code_page::{ConvertFile, SampleCodePages, code_page_chooser};
pub use controls::{CopyButton, Fold, Menu, PathForm, SelectField, Tabs, Toggle, close_menus, single_click};
pub use diffs::{diff_line, file_diff};
pub use drafted::{ConfirmDrafted, Transliterate};
pub use explanation::ExplainRule;
pub use figures::{Count, OutcomeSign, count, counted_by, percent, severity_sign, tokens_in_words};
pub use findings::{FindingList, PreviewFix, apply_fix, fix_doubt};
pub(crate) use lazy::lazy_view;
pub use lazy::{after_verdicts, when_loaded};
pub use marked::{MarkedText, Parts};
pub use messages::{NoticeList, ProgressBar};
pub use renaming::{Rename, move_form};
pub use saving::save_picture;
pub(crate) use text::say_with;
pub use text::{PathName, RichText, SourceLink, fill_with_views};
