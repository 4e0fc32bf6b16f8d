//! Where each row goes. One scale holds for the whole picture, and a row is as tall as its tokens or its words, whichever is more.

use rustc_hash::FxHashMap;
use skillpeek_source::paths::file_name;

use super::card::{Card, card};
use super::choose::{Part, Row};
use super::terms::Options;
use crate::disclosure::Disclosure;
use crate::picture::lettering::Font;
use crate::picture::svg::Rect;

/// Below this width the entry stands over the body, and not beside it.
const NARROW: i32 = 430;
const WIDEST_COLUMN: i32 = 340;
const NARROWEST_OF_SEVERAL: i32 = 205;
const ROOMY: i32 = 245;
const FEW_DEEP: usize = 3;
const WIDEST_GAP: i32 = 240;
/// How far the body sinks to face the middle of the files. In a tall picture it must still be seen without scrolling.
const DEEPEST_BODY: i32 = 130;
const GAP: i32 = 3;
const INDENT: i32 = 12;
/// That of a column's title.
pub const HEAD: i32 = 24;
/// The block that is drawn to scale, at a card's left.
pub const BAR: i32 = 7;
pub const PADDING: i32 = 6;
pub const LINE: i32 = 15;
pub const LOSS: Font = Font::bold(12);
/// Scales are in pixels for a million tokens.
const LARGEST_SCALE: u64 = 900_000;

pub struct Placed<'r> {
    pub row: &'r Row,
    pub card: Card,
    /// What of its folder there is room for. It stands before the first line.
    pub dir: String,
    pub lines: Vec<String>,
    /// Its own row. An open section's frame goes on to `frame_bottom`.
    pub rect: Rect,
    pub frame_bottom: i32,
    pub bar_height: i32,
    column: usize,
}

pub struct Layout<'r> {
    /// The lines, over all else, that say what the harness does not load.
    pub loss: Vec<String>,
    /// One for each row.
    pub cards: Vec<Placed<'r>>,
    /// The places of the titles over the entry, the body and the files.
    pub heads: [Rect; 3],
    pub unreached_head: Option<Rect>,
    /// All the sections together.
    pub body: Rect,
    pub font: Font,
    pub row_height: i32,
    pub width: i32,
    pub height: i32,
}

/// The left edge and the width of the entry's column, the body's, and each of the files'.
fn columns(width: i32, rows: &[Row]) -> Vec<(i32, i32)> {
    let depths = rows.iter().filter(|row| matches!(row.part, Part::Reached | Part::Unreached)).map(|row| row.depth);
    let (hops, deep) = (depths.clone().max().map_or(0, |it| it + 1), depths.filter(|it| *it > 0).count());
    let (entry, first_gap) = if width < NARROW { (0, 0) } else { ((width / 9).clamp(80, 130), (width / 30).min(40)) };
    let (gap, left) = ((width / 14).clamp(22, 84), entry + first_gap);
    let each = |files: i32| (width - left - files * gap) / (files + 1);
    // A few rows are not worth squeezing all the others for.
    let narrowest = if deep > FEW_DEEP { NARROWEST_OF_SEVERAL } else { ROOMY };
    let files = (2..=hops as i32).take_while(|&files| each(files) >= narrowest).last().unwrap_or(1);
    let each = each(files).min((width / 3).clamp(ROOMY, WIDEST_COLUMN));
    // Spare width makes the curves gentler.
    let spare = (width - left - each - files * (each + gap)) / (2 * files + 1);
    let (gap, left) = ((gap + 2 * spare).min(WIDEST_GAP), left + spare.min(WIDEST_GAP / 4).min(left));
    // A file's name says less when it is cut than a heading does.
    let shift = match () {
        () if hops == 0 => -each / 5,
        () if each < NARROWEST_OF_SEVERAL => each / 14,
        () => 0,
    };
    let of_files = (1..=files).map(|at| (left + at * (each + gap) - shift, each + shift));
    [(0, if entry == 0 { each - shift } else { entry }), (left, each - shift)].into_iter().chain(of_files).collect()
}

pub fn place<'r>(disclosure: &Disclosure, options: &Options, rows: &'r [Row]) -> Layout<'r> {
    let columns = columns(options.width, rows);
    let is_compact = options.is_small || options.width < NARROW;
    let (font, row_height) = if is_compact { (Font::plain(12), 22) } else { (Font::plain(13), 25) };
    let mut cards = worded(disclosure, rows, &columns, font, is_compact, if options.is_small { 2 } else { 3 });

    let size = |cards: &mut [Placed], scale: u64| {
        let mut heights = vec![0; columns.len()];
        for placed in cards {
            placed.bar_height = (placed.card.tokens as u64 * scale).div_ceil(1_000_000).min(1 << 16) as i32;
            placed.rect.height = placed.bar_height.max(row_height + LINE * (placed.lines.len() as i32 - 1));
            heights[placed.column] += if placed.row.part == Part::Unreached { 0 } else { placed.rect.height + GAP };
        }
        heights
    };
    let highest = |heights: Vec<i32>| heights.into_iter().max().unwrap_or(0);
    let least = highest(size(&mut cards, 0));
    let room = (least + least / if options.is_small { 6 } else { 3 }).max(options.height).min(least * 5);
    let mut scale = LARGEST_SCALE;
    while scale > 0 && highest(size(&mut cards, scale)) > room {
        scale = scale * 15 / 16;
    }

    let heights = size(&mut cards, scale);
    let (is_stacked, has_files) = (columns[1].0 == 0, heights[2] > 0);
    let loss =
        disclosure.loss().map_or_else(Vec::new, |loss| LOSS.wrap(&loss.to_string().replace('`', ""), options.width, 3));
    let first = HEAD + if loss.is_empty() { 0 } else { loss.len() as i32 * LINE + 10 };
    let top = first + if is_stacked { cards[0].rect.height + 10 + HEAD } else { 0 };
    let sinks = !is_stacked && !options.is_small;
    let body_top = top + if sinks { ((heights[2] - heights[1]) / 2).clamp(0, DEEPEST_BODY) } else { 0 };
    let body = Rect::new(columns[1].0, body_top, columns[1].1, stack_sections(&mut cards, body_top) - body_top);
    let middle = ((body.height - cards[0].rect.height) / 2).clamp(0, DEEPEST_BODY);
    cards[0].rect.y = if is_stacked { first } else { body_top + middle };
    let mut bottom = body.bottom().max(cards[0].rect.bottom()).max(if has_files { 0 } else { top + 2 * LINE });
    for column in 2..columns.len() {
        bottom = bottom.max(stack_files(&mut cards, column, top, bottom));
    }

    let width = columns.last().map_or(0, |(x, width)| x + width);
    let head = |column: usize, y| Rect::new(columns[column].0, y - HEAD, columns[column].1, HEAD);
    let heads = [head(0, cards[0].rect.y), head(1, body_top), Rect { width: width - columns[2].0, ..head(2, top) }];
    let mut unreached = Vec::from_iter(cards.iter_mut().filter(|placed| placed.row.part == Part::Unreached));
    let unreached_head = (!unreached.is_empty()).then(|| head(1, bottom + 8 + HEAD));
    bottom = unreached_head.map_or(bottom, |head| head.bottom() - GAP);
    for line in unreached.chunks_mut(columns.len() - 1) {
        line.iter_mut().for_each(|placed| placed.rect.y = bottom + GAP);
        bottom = line.iter().map(|placed| placed.rect.bottom()).fold(bottom, i32::max);
    }
    Layout { loss, cards, heads, unreached_head, body, font, row_height, width, height: bottom }
}

/// Gives each row its column, its width and its lines.
fn worded<'r>(
    disclosure: &Disclosure,
    rows: &'r [Row],
    columns: &[(i32, i32)],
    font: Font,
    is_compact: bool,
    most_lines: usize,
) -> Vec<Placed<'r>> {
    let cards = Vec::from_iter(rows.iter().map(|row| card(disclosure, &row.item)));
    let mut uses = FxHashMap::<String, usize>::default();
    cards.iter().for_each(|card| *uses.entry(card.name.clone()).or_default() += 1);
    // These fill the columns line by line, under all the rest.
    let mut unreached_columns = (1..columns.len()).cycle();
    let place = |(row, card): (&'r Row, Card)| {
        let (column, steps) = match row.part {
            Part::Entry => (0, 0),
            Part::Body => (1, row.depth),
            Part::Unreached => (unreached_columns.next().unwrap_or(1), 0),
            // Files beyond the last column are indented in it.
            Part::Reached => {
                let column = (2 + row.depth).min(columns.len() - 1);
                (column, (2 + row.depth - column).min(3))
            }
        };
        let ((x, width), indent) =
            (columns[column], steps as i32 * if row.part == Part::Body && is_compact { BAR } else { INDENT });
        let figure = Font::bold(font.size).width(&card.figure) + if card.is_folded { 12 } else { 0 };
        let room = width - indent - BAR - 2 * PADDING - figure - if figure > 0 { 4 } else { 0 };
        let last_dir = format!("{}/", file_name(card.dir.trim_end_matches('/')));
        let shown_dirs = if is_compact || card.dir.is_empty() {
            Vec::new()
        } else {
            vec![card.dir.clone(), format!("…/{last_dir}")]
        };
        let dir = shown_dirs.into_iter().find(|dir| font.width(dir) + font.width(&card.name) <= room);
        let needs_dir = dir.is_none() && !card.dir.is_empty() && uses[&card.name] > 1;
        let name = if needs_dir { last_dir + &card.name } else { card.name.clone() };
        let lines = font.wrap_beside(&name, [room, room + figure], most_lines);
        let rect = Rect::new(x + indent, 0, width - indent, 0);
        Placed { row, card, dir: dir.unwrap_or_default(), lines, rect, frame_bottom: 0, bar_height: 0, column }
    };
    rows.iter().zip(cards).map(place).collect()
}

/// Gives the bottom of the last.
fn stack_sections(cards: &mut [Placed], top: i32) -> i32 {
    let mut bottom = top - GAP;
    for at in 0..cards.len() {
        if cards[at].row.part == Part::Body {
            cards[at].rect.y = bottom + GAP;
            bottom = cards[at].rect.bottom();
            let mut around = Some(at);
            while let Some(placed) = around.map(|at| &mut cards[at]) {
                (placed.frame_bottom, around) = (bottom, placed.row.parent);
            }
        }
    }
    bottom.max(top)
}

/// Puts each file of a column as near the row that leads to it as the others allow, and above `floor` if they fit.
/// Gives the bottom of the last.
fn stack_files(cards: &mut [Placed], column: usize, top: i32, floor: i32) -> i32 {
    /// Rows that touch, and so move together.
    struct Run {
        rows: i32,
        height: i32,
        /// The sum of where each of its rows would like the run's top.
        wished: i64,
    }
    let files = Vec::from_iter(
        (0..cards.len()).filter(|&at| cards[at].column == column && cards[at].row.part == Part::Reached),
    );
    let mut runs: Vec<Run> = Vec::new();
    let top_of = |run: &Run| (run.wished / i64::from(run.rows)) as i32;
    for &at in &files {
        let mut earlier = std::iter::successors(cards[at].row.parent, |&at| cards[at].row.parent);
        let source = earlier.find(|&at| cards[at].column < column).map_or(Rect::default(), |at| cards[at].rect);
        let height = cards[at].rect.height;
        let mut run = Run { rows: 1, height: height + GAP, wished: i64::from(source.y + (source.height - height) / 2) };
        while let Some(above) = runs.pop_if(|above| top_of(above) + above.height > top_of(&run)) {
            let wished = above.wished + run.wished - i64::from(run.rows) * i64::from(above.height);
            run = Run { rows: above.rows + run.rows, height: above.height + run.height, wished };
        }
        runs.push(run);
    }
    let (mut left, mut y, mut files) = (runs.iter().map(|run| run.height).sum::<i32>(), top, files.into_iter());
    for run in &runs {
        y = top_of(run).min(floor + GAP - left).max(y);
        for at in files.by_ref().take(run.rows as usize) {
            cards[at].rect.y = y;
            y += cards[at].rect.height + GAP;
        }
        left -= run.height;
    }
    y - GAP
}
