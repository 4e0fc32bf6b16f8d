//! Every question and job that the worker takes, by the piece that holds its code. One that is left out does not compile.

use futures_util::future::{OptionFuture, join};
use skillpeek_harness::readers;

use crate::browser::{Loading, on_demand};
use crate::engine::{self, Handler, Listed};
use crate::views::{
    changes, comparison, editor, learn, library, plugins, routing, set_up, settings, sharing, skill, timeline,
};
use crate::{intake, ui};

fn load_readers() -> Loading<fn()> {
    on_demand!(set_ups, readers::provide => fn())
}

macro_rules! handlers {
    ($($piece:ident { $($kind:ident $name:ty,)+ })+) => {
        $($(impl Listed for $name {
            const NAME: &str = stringify!($name);
        })+)+

        /// Any handler past the first screen may analyse a folder of its own, so it comes with the [`readers`].
        pub fn find(name: &str, needs_readers: bool) -> Loading<Handler> {
            $(if let Some(at) = [$(<$name>::NAME),+].iter().position(|own| *own == name) {
                let handlers = on_demand!($piece, const { &[$(Handler::$kind::<$name>()),+] } => &'static [Handler]);
                let readers = (needs_readers || !matches!(stringify!($piece), "main" | "checks")).then(load_readers);
                return Box::pin(async move {
                    let (handlers, readers) = join(handlers, OptionFuture::from(readers)).await;
                    readers.transpose()?.inspect(|provide| provide());
                    Ok(handlers?[at])
                });
            })+
            unreachable!("a name comes from this list")
        }
    };
}

handlers! {
    // What it takes to get to the verdicts, on the first example or a paste.
    main {
        question engine::FindSkills,
        question skill::Verdicts,
        job intake::FindAnySkill,
    }
    // The rest of the first screen, and what typing in it needs.
    checks {
        question set_up::DescribeSetUp,
        question skill::IsManualOnly,
        question skill::Lint,
        question skill::MeasureTree,
        question skill::LevelsAsOpened,
        job editor::Complete,
        job editor::ExplainField,
    }
    intake {
        job intake::ChooseFiles,
        job intake::ReadAddress,
        job intake::ReadLink,
        job intake::Unzip,
    }
    answers {
        question changes::CompareFile,
        comparing comparison::CompareFolders,
        question editor::RenderMarkdown,
        question learn::CheckGoals,
        question library::ApplyChoices,
        question library::CatalogCosts,
        question library::ChoicesInSettings,
        question settings::ModelInUse,
        question library::DrawFlows,
        question library::FindingsOfGroup,
        question library::FixGroup,
        question library::Survey,
        question library::ListEntries,
        question library::ListRoster,
        question library::ListSkills,
        question plugins::ListPlugins,
        question routing::BlindPrompt,
        question routing::FindAlike,
        question routing::TryRequests,
        question sharing::UploadRefusals,
        question sharing::MakeReport,
        question sharing::WhatGoes,
        question skill::Activate,
        question skill::AuditSkill,
        question skill::DraftMove,
        question skill::FixAll,
        question skill::PlanStep,
        question skill::SeldomNeeded,
        question skill::SetManualOnly,
        question skill::WholeCatalog,
        question timeline::DrawTimeline,
        question ui::ConfirmDrafted,
        question ui::ExplainRule,
        question ui::PreviewFix,
        question ui::Rename,
        job intake::home::GatherHome,
        job intake::ImportStep,
        job intake::StillWanted,
        job routing::ReadRequests,
        job sharing::FindKeys,
        job sharing::MakePatch,
    }
    // Their tables are large and seldom needed.
    code_pages {
        question ui::ConvertFile,
        job intake::UnzipInCodePage,
        job ui::SampleCodePages,
    }
    latin {
        job ui::Transliterate,
    }
}
