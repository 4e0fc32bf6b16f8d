//! A few words for each cause of a loss, which hold for every skill and harness that it hits.

use skillpeek_harness::Cause;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

pub(super) fn title(cause: Cause) -> Sentence {
    match cause {
        Cause::FileName => t!("The main file is not called `SKILL.md`"),
        Cause::LooseFile => t!("A single file, not a folder"),
        Cause::TooDeep => t!("Below a category folder"),
        Cause::TooManyFolders => t!("The search stops before it gets there"),
        Cause::InsideSkill => t!("Inside another skill"),
        Cause::SkippedFolder => t!("In a folder that is skipped"),
        Cause::IgnoreFile => t!("Named in an ignore file"),
        Cause::OutsideRoots | Cause::OtherPackage => t!("Outside the directories that are read"),
        Cause::Manifest => t!("A mistake in a manifest"),
        Cause::LeftOut => t!("No plugin takes it in"),
        Cause::NotInstalled => t!("Its plugin is not installed"),
        Cause::Unseen => t!("The browser may have hidden a link to it"),
        Cause::Symlink | Cause::SameFile => t!("A symbolic link"),
        Cause::FileTooLarge => t!("The file is too large, or cannot be read"),
        Cause::Unread => t!("Its text has not been fetched"),
        Cause::Bom => t!("A byte order mark"),
        Cause::Encoding => t!("Not saved as UTF-8"),
        Cause::NoFrontmatter => t!("No frontmatter"),
        Cause::TextBeforeFrontmatter => t!("Text before the frontmatter"),
        Cause::UnclosedFrontmatter => t!("The frontmatter is not closed"),
        Cause::EarlyFence => t!("A `---` ends the frontmatter early"),
        Cause::Yaml => t!("The frontmatter is not valid YAML"),
        Cause::Comment => t!("A `#` cuts the description"),
        Cause::NameMissing => t!("No name"),
        Cause::NameInvalid => t!("The name is refused"),
        Cause::DescriptionMissing => t!("No description"),
        Cause::FieldType => t!("A field holds the wrong kind of value"),
        Cause::DescriptionTooLong => t!("The description is too long"),
        Cause::NameClash | Cause::FolderClash => t!("Another skill has the same name"),
        Cause::NotStarted => t!("A settings file keeps the harness from starting"),
        Cause::Budget => t!("The catalog has no room"),
        Cause::ManualOnlyIgnored
        | Cause::ManualOnly
        | Cause::PathScoped
        | Cause::SwitchedOff
        | Cause::Denied
        | Cause::NamesOnlyMode => t!("A setting holds it back"),
    }
}
