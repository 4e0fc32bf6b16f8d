//! Tables: Markdown's, those drawn with box characters, and the tabs that copying a rendered one gives.

use super::labels::{Labels, Statement, offset_in};
use super::names::{Names, is_mark};
use super::record;

const WALLS: [char; 4] = ['|', '│', '┃', '\t'];

/// Also gives the reply with spaces where those rows stood.
pub fn read(reply: &str, labels: &Labels, names: &Names) -> (Vec<Statement>, String) {
    let (mut found, mut rest, mut headings) = (Vec::new(), String::new(), Vec::new());
    for line in reply.split('\n') {
        let cells = cells(line);
        let label = cells.iter().enumerate().find_map(|(at, cell)| Some((at, labels.field(cell)?)));
        let statement = match label {
            // A request that is repeated on its line may have a bar of its own.
            Some((at, request))
                if cells.len() > 1 && (cells.len() == headings.len() || is_alone(cells[at], labels)) =>
            {
                let mut fields = Vec::from_iter(headings.iter().copied().zip(cells.iter().copied()));
                let choice = if cells.len() == headings.len() {
                    fields.remove(at);
                    record::by_heading(&fields, names)
                } else {
                    let others = Vec::from_iter([&cells[..at], &cells[at + 1..]].concat().into_iter().filter(is_said));
                    record::by_form(&others, labels.text_of(request), names)
                };
                Some(Statement { offset: offset_in(reply, line), request, choice, text: line.to_owned() })
            }
            _ if !line.contains(char::is_alphanumeric) && !line.trim().is_empty() => None,
            None if cells.len() > 1 && (headings.is_empty() || cells.iter().any(|it| record::asks_for_choice(it))) => {
                headings = cells;
                None
            }
            _ => {
                headings.truncate(if cells.len() > 1 { usize::MAX } else { 0 });
                None
            }
        };
        rest += &if statement.is_some() { " ".repeat(line.len()) } else { line.to_owned() };
        rest.push('\n');
        found.extend(statement);
    }
    (found, rest)
}

fn is_alone(cell: &str, labels: &Labels) -> bool {
    labels.opening(cell).is_some_and(|(_, rest)| rest.chars().all(is_mark))
}

/// It is more than the number of its row.
fn is_said(cell: &&str) -> bool {
    cell.parse::<u32>().is_err()
}

fn cells(line: &str) -> Vec<&str> {
    let line = line.trim_matches(' ');
    let line = line.strip_prefix(&WALLS[..3]).map_or(line, |line| line.strip_suffix(WALLS).unwrap_or(line));
    let mut is_escaped = false;
    let is_wall = |letter| !std::mem::replace(&mut is_escaped, letter == '\\') && WALLS.contains(&letter);
    line.split(is_wall).map(str::trim).collect()
}
