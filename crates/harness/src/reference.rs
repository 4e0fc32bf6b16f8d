//! The specification's library, `skills-ref`. It formats a catalog and does nothing else.

use skillpeek_source::paths::file_name;
use skillpeek_source::sentence::Phrase;
use skillpeek_source::yaml::{self, Dialect, Value};

use crate::draft::{escaped, xml};
use crate::listing::Listing;
use crate::message::Message;
use crate::reading::{Reading, Source};
use crate::{Activation, Behaviour, Harness, Installation, Lifetime, Model, Profile, Reason, Spared};

pub static BEHAVIOUR: Behaviour = Behaviour {
    profile: Profile {
        id: "reference",
        title: "Reference format",
        version: "0.1.1",
        project_root: ".agents/skills",
        home_root: "~/.agents/skills",
        project_roots: &[],
        models: &Model::any(Phrase("Wherever the program that uses the library puts it.")),
        fields: &["name", "description"],
        manual_only: None,
        loads_plugins: false,
        rewrites_body: false,
        lifetime: Lifetime {
            after_turn: NOT_A_HARNESS,
            after_compaction: NOT_A_HARNESS,
            is_compaction_checked: true,
            restored: None,
            spared: Spared::Nothing,
            compaction_unverified: false,
        },
        unverified: &[Phrase(
            "The library fails as a whole on one skill that it cannot read; we leave just that skill out",
        )],
    },
    parse,
    list,
    frame,
};

const NOT_A_HARNESS: Phrase = Phrase("The reference library only formats a catalog; it activates nothing.");
const ESCAPES: [(u8, &str); 5] = xml("&#x27;");

fn parse(source: &Source, reading: &mut Reading) -> Result<(), Reason> {
    if let Some(reason) = source.bad_encoding().or_else(|| source.bom()) {
        return Err(reason);
    }
    // The YAML ends at the next `---` anywhere.
    let length = source.text.strip_prefix("---").and_then(|rest| rest.find("---"));
    let span = 3..3 + length.ok_or_else(|| source.no_frontmatter())?;
    let text = source.text[span.clone()].replace("\r\n", "\n").replace('\r', "\n");
    let fields = yaml::parse(&text, Dialect::Strict).map_err(|error| source.bad_yaml(&span, error.line(&text)))?;
    let field = |key| {
        let text = fields.get(key).and_then(Value::as_str).map(str::trim).filter(|text| !text.is_empty());
        text.ok_or_else(|| source.not_text(&span, key, fields.get(key)))
    };
    reading.name = Some(field("name")?.into());
    let draft = reading.describe(source, field("description")?, source.early_fence(&span));
    reading.show(draft, &ESCAPES);
    Ok(())
}

/// It is handed each skill's folder, so it has no search and settles no clash.
fn list(listing: &mut Listing) {
    for skill in
        listing.find(&|_, place| if file_name(&place.at) == "skill.md" { Ok(()) } else { place.is_main_file() })
    {
        let before = ["<skill>\n<name>\n", &escaped(&skill.name, &ESCAPES), "\n</name>\n<description>\n"].concat();
        let entry = skill
            .entry(&before, &["\n</description>\n<location>\n", &skill.location(), "\n</location>\n</skill>"].concat());
        listing.settle(skill, Some(entry));
    }
}

fn frame(installation: &Installation, message: &mut Message) {
    let entries = &installation.catalog(Harness::Reference).entries;
    message.text("<available_skills>").entries(installation, Harness::Reference, entries).text("\n</available_skills>");
}

pub fn activate() -> Activation {
    Message::default().refused(NOT_A_HARNESS.into())
}
