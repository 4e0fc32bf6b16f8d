//! Fixes that several rules share, or that take more than a line to work out.

mod comments;
mod drafting;
mod edits;
mod fences;
mod lines;
mod manual_only;
mod naming;
mod opening;
mod pasted;
mod wrapped;
mod yaml;

pub(super) use comments::comment_start;
pub use drafting::confirm_drafted;
pub(super) use edits::{edit, insert_line, set_field, whole_lines};
pub(super) use fences::{
    add_frontmatter, close_frontmatter, frontmatter_first, part_dashes, remove_bom, save_as_utf8, supply,
};
pub(super) use lines::{
    field_without_colon, has_lone_returns, is_code_fence, is_indented_field, label, pairs_its_fences, starts_with_key,
    without_margin,
};
pub(super) use manual_only::{FLAG, manual_only, not_manual_only};
pub(super) use naming::{give_folder, is_valid_name, name_after_folder, rename_key, rename_main_file};
pub(super) use wrapped::unwrap;
pub(super) use yaml::{flag, mend_type, mend_yaml, quote_comment, scalar};
