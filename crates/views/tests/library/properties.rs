use skillpeek_checks::wiring;
use skillpeek_harness::{Harness, Settings};
use skillpeek_source::Folder;
use skillpeek_views::library::{self, Arrangement, FlowNode};

use crate::{analyse, command, findings, skill, subagent};

const PIECES: &str = "Run |use the |`|**|/|a-1|a-2|a-3|gone-1| skill| subagent|subagent_type|Skill(|skill:|@agent-|\
    :| |\"|\n|\r\n|```\n|<!--|é|技能|😀|. |[x](|/SKILL.md)|gent|kill|# ";
const FIELDS: &str = "|skills: a-1, é, gone\n|skills:\n  - \"a-\\x32\"\n|context: fork\n|context: fork\nagent: a-2\n|\
    agent: a-3\n|tools: read\n|allowedTools: Read\n|disable-model-invocation: true\nuser-invocable: false\n|x: [\n";

#[test]
fn any_wiring_gives_spans_inside_their_files_and_fixes_that_apply() {
    let mut random = fastrand::Rng::with_seed(7);
    let (pieces, fields): (Vec<&str>, Vec<&str>) = (PIECES.split('|').collect(), FIELDS.split('|').collect());
    let settings = Settings::default();
    for _ in 0..300 {
        let mut files = Vec::new();
        for name in ["a-1", "a-2", "a-3"] {
            let body: String = (0..random.usize(..40)).map(|_| *random.choice(&pieces).unwrap()).collect();
            let make = random.choice([skill, subagent, |name: &str, _: &str, body: &str| command(name, body)]).unwrap();
            files.push(make(name, random.choice(&fields).unwrap(), &body));
        }
        let folder = Folder::new("project", files);
        let analysis = analyse(&folder, &settings);
        let graph = wiring::graph(&analysis);
        for edge in &graph.edges {
            let text = folder.text(graph.nodes[edge.from].path.as_ref().unwrap()).unwrap();
            assert!(text.get(edge.span.clone()).is_some(), "{text}");
        }
        for finding in findings(&folder, &settings) {
            assert!(folder.text(&finding.path).is_none_or(|text| text.get(finding.span.clone()).is_some()));
            finding.fix.iter().for_each(|fix| folder.clone().apply(&fix.changes).unwrap());
        }
        assert_eq!(library::flows(&analysis, &Arrangement::default(), 9).total == 0, graph.edges.is_empty());
        assert_eq!(library::table(&analysis, Harness::ClaudeCode).rows.len(), analysis.skills().len());
    }
}

#[test]
fn a_flow_stays_small_where_everything_calls_everything() {
    fn size(node: &FlowNode) -> usize {
        1 + node.children.iter().chain(&node.mentions).map(size).sum::<usize>()
    }
    let body: String = (0..100).map(|index| format!("Use the s-{index} skill.\n")).collect();
    let folder = Folder::new("project", (0..100).map(|index| skill(&format!("s-{index}"), "", &body)));
    let flows = library::flows(&analyse(&folder, &Settings::default()), &Arrangement::default(), 1);
    assert!((20..200).contains(&size(&flows.shown[0])), "{}", size(&flows.shown[0]));
}
