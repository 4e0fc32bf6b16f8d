//! A folder as its author wrote it: files, changes, paths, lines, YAML, frontmatter and Markdown. It knows of no harness.
//!
//! ```
//! use skillpeek_source::Folder;
//! use skillpeek_source::frontmatter::{Frontmatter, MistakeKind};
//!
//! let folder = Folder::new("tides", [("SKILL.md", "---\ndescription: Use when: asked about tides\n---\n")]);
//! let frontmatter = Frontmatter::of(&folder.files["SKILL.md"]);
//! let description = frontmatter.field("description").unwrap();
//! assert_eq!(description.text, "Use when: asked about tides");
//! assert_eq!(description.mistake.as_ref().unwrap().kind, MistakeKind::Colon);
//! ```

pub mod change;
pub mod code_page;
pub mod command_line;
pub mod config;
pub mod dependencies;
pub mod diff;
mod file;
mod folder;
pub mod format;
pub mod frontmatter;
pub mod js;
pub mod limits;
pub mod lines;
pub mod markdown;
pub mod order;
pub mod paths;
pub mod printable;
pub mod sentence;
pub mod shell;
pub mod symlink;
pub mod words;
pub mod yaml;

pub use file::{File, PerFile};
pub use folder::Folder;
