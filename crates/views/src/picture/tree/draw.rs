//! The placed rows as SVG.

use rustc_hash::FxHashMap;
use skillpeek_harness::meter::Tokens;
use skillpeek_source::paths::file_name;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

use super::card::{Look, way};
use super::choose::Part;
use super::layout::{BAR, HEAD, LINE, LOSS, Layout, PADDING, Placed};
use super::terms::{Options, Spot, Target};
use crate::disclosure::Disclosure;
use crate::picture::lettering::Font;
use crate::picture::svg::{Align, Colour, Paint, Picture, Rect, Stroke, Svg, Theme, curve, ribbon};

const RADIUS: i32 = 5;
const SMALL: Font = Font::plain(12);
/// More lines for the references that repeat another would hide the rest.
const MOST_REPEATS: usize = 24;

struct Drawing<'a> {
    svg: Svg,
    spots: Vec<Spot>,
    disclosure: &'a Disclosure,
    options: &'a Options,
    layout: &'a Layout<'a>,
}

impl Look {
    fn colour(self) -> Colour {
        match self {
            Self::Entry => Colour::ALWAYS,
            Self::Section => Colour::BODY,
            Self::Read => Colour::DEMAND,
            Self::Run => Colour::DELEGATED,
            Self::Wrapper | Self::Unsent | Self::Copied | Self::Outside => Colour::CHAT,
            Self::Dead => Colour::BAD,
            Self::Unreached => Colour::WARN,
        }
    }

    /// What never enters the context as text is only an outline.
    fn outline(self) -> Option<Stroke> {
        match self {
            Self::Entry | Self::Section | Self::Wrapper | Self::Read => None,
            Self::Run => Some(Stroke::Solid),
            Self::Copied => Some(Stroke::Dotted),
            Self::Unsent | Self::Outside | Self::Dead | Self::Unreached => Some(Stroke::Dashed),
        }
    }

    fn is_trouble(self) -> bool {
        matches!(self, Self::Dead | Self::Unreached)
    }
}

pub fn picture(disclosure: &Disclosure, options: &Options, layout: &Layout) -> (Picture, Vec<Spot>) {
    let mut drawing = Drawing { svg: Svg::new(options.theme), spots: Vec::new(), disclosure, options, layout };
    drawing.heads();
    drawing.rows();
    let bottom = drawing.footer();
    let [always, activation, demand] = drawing.totals().map(|tokens| disclosure.basis.format(tokens));
    let summary = t!(
        "The disclosure tree of {name} in {harness}: {always} tokens always, {activation} on activation, {demand} on demand",
        name = disclosure.skill.name,
        harness = disclosure.harness,
        always,
        activation,
        demand
    );
    (drawing.svg.finish(layout.width, bottom, &summary.to_string()), drawing.spots)
}

impl Drawing<'_> {
    fn totals(&self) -> [Tokens; 3] {
        let levels = self.disclosure.levels;
        [levels.always, levels.on_activation, levels.on_demand]
    }

    fn heads(&mut self) {
        let Layout { loss, heads, unreached_head, body, cards, .. } = self.layout;
        self.lines(loss, (0, 0), LOSS, Colour::BAD);
        let main = file_name(&self.disclosure.skill.path);
        let titles =
            [vec![t!("Always")], vec![t!("On activation: {main}", main), t!("On activation")], vec![t!("On demand")]];
        for (at, (rect, tokens)) in heads.iter().zip(self.totals()).enumerate() {
            // The entry's own card gives its total.
            let total = if at == 0 { String::new() } else { self.disclosure.basis.format(tokens).to_string() };
            let (bold, y) = (Font::bold(self.layout.font.size), rect.y + HEAD / 2 - 3);
            let room = rect.width - bold.width(&total) - PADDING;
            let mut titles = titles[at].iter().map(Sentence::to_string);
            let title =
                titles.clone().find(|title| SMALL.width(title) <= room).or(titles.next_back()).unwrap_or_default();
            self.svg.text((rect.x, y), Align::Start, SMALL, &[(Colour::MUTED, &SMALL.cut(&title, room))]);
            self.svg.text((rect.right() - PADDING, y), Align::End, bold, &[(Colour::TEXT, &total)]);
        }
        if let Some(rect) = unreached_head {
            let title = t!("Never reached").to_string();
            self.svg.text((rect.x, rect.y + HEAD / 2 - 1), Align::Start, Font::bold(12), &[(Colour::WARN, &title)]);
        }
        if cards.iter().all(|placed| placed.row.part != Part::Reached) {
            let lines = SMALL.wrap(&t!("No other file is named.").to_string(), heads[2].width, 2);
            self.lines(&lines, (heads[2].x, heads[2].bottom() + 3), SMALL, Colour::MUTED);
        }
        if body.x > 0 && self.disclosure.loads() && cards[0].card.look == Look::Entry {
            self.svg.path(&ribbon(cards[0].rect, *body), Paint::Fill(Colour::ALWAYS, 11));
        }
    }

    fn open(&mut self, class: &str, spot: &Spot) {
        let label = spot.quote.iter().fold(spot.about.to_string(), |about, quote| format!("{about}: {quote}"));
        self.svg.open_spot(self.spots.len(), class, &label);
        self.spots.push(spot.clone());
    }

    fn rows(&mut self) {
        let cards = &self.layout.cards;
        let mut leads = vec![0; cards.len()];
        let source = |placed: &Placed| placed.row.parent.filter(|_| placed.row.part == Part::Reached);
        cards.iter().filter_map(source).for_each(|parent| leads[parent] += 1);
        self.repeats();
        let mut drawn = vec![0; cards.len()];
        for placed in cards {
            if let Some(parent) = source(placed) {
                drawn[parent] += 1;
                let from = cards[parent].rect;
                self.way(from, from.y + from.height * drawn[parent] / (leads[parent] + 1), placed);
            }
            self.card(placed);
        }
    }

    /// The edge to `placed`, from the height `y` of the card at `from`.
    fn way(&mut self, from: Rect, y: i32, placed: &Placed) {
        let Placed { card, rect, .. } = placed;
        self.open("way", card.way.as_ref().unwrap_or(&card.spot));
        let (colour, middle) = (card.look.colour(), rect.y + rect.height / 2);
        let is_indented = from.right() > rect.x;
        let line = match is_indented {
            true => format!("M{} {}V{middle}H{}", (from.x + BAR / 2).min(rect.x - 5), from.bottom(), rect.x),
            false => curve((from.right(), y), (rect.x, middle)),
        };
        match card.look.outline() {
            None if !is_indented => {
                let start = Rect { y: y - 1, height: 2, ..from };
                self.svg.path(&ribbon(start, self.bar(placed)), Paint::Fill(colour, 42));
            }
            stroke => self.svg.path(&line, Paint::Line(colour, 100, stroke.unwrap_or(Stroke::Solid))),
        }
        self.svg.path(&line, Paint::Reach);
        self.svg.close_spot();
    }

    /// A thin line for each further section that names a file. They are drawn first, and so lie under the rest.
    fn repeats(&mut self) {
        let cards = self.layout.cards.iter();
        let first_hop = cards.clone().filter(|placed| placed.row.part == Part::Reached && placed.row.depth == 0);
        let files = FxHashMap::from_iter(first_hop.filter_map(|placed| match &placed.card.spot.target {
            Target::File(path) => Some((path, placed)),
            _ => None,
        }));
        let mut seen = Vec::new();
        for edge in self.disclosure.repeats.iter().filter(|_| !self.options.is_small) {
            let Some(to) = files.get(&edge.to).filter(|_| seen.len() < MOST_REPEATS) else { continue };
            let holds = |placed: &Placed| placed.card.spans.iter().any(|span| span.contains(&edge.span.start));
            let from = cards
                .clone()
                .position(holds)
                .filter(|&at| Some(at) != to.row.parent && !seen.contains(&(at, &edge.to)));
            let Some(at) = from else { continue };
            seen.push((at, &edge.to));
            let from = self.layout.cards[at].rect;
            let line = curve((from.right(), from.y + from.height / 2), (to.rect.x, to.rect.y + to.rect.height / 2));
            self.open("way again", &way(self.disclosure, edge));
            self.svg.path(&line, Paint::Line(Colour::CHAT, 38, Stroke::Solid));
            self.svg.path(&line, Paint::Reach);
            self.svg.close_spot();
        }
    }

    /// The block that is to scale. The smallest is still a hairline.
    fn bar(&self, Placed { rect, bar_height, .. }: &Placed) -> Rect {
        let height = (*bar_height).max(2);
        Rect::new(rect.x, rect.y + (rect.height - height) / 2, BAR, height)
    }

    fn card(&mut self, placed: &Placed) {
        let Placed { card, rect, dir, lines, .. } = placed;
        let (colour, font) = (card.look.colour(), self.layout.font);
        let frame = Rect { height: rect.height.max(placed.frame_bottom - rect.y), ..*rect };
        self.open("card", &card.spot);
        let tint = match card.look.outline() {
            None if frame != *rect => 8,
            None => 15,
            Some(_) if card.look.is_trouble() => 9,
            Some(_) => 0,
        };
        self.svg.rect(frame, RADIUS, Paint::Fill(colour, tint));
        match card.look.outline() {
            Some(stroke) => self.svg.rect(frame, RADIUS, Paint::Line(colour, 100, stroke)),
            None => self.svg.rect(self.bar(placed), 1, Paint::Fill(colour, 100)),
        }
        if frame != *rect && card.look == Look::Section {
            // A section's size is that of its subsections too.
            self.svg.rect(Rect { width: 2, ..frame }, 1, Paint::Fill(colour, 100));
        }
        self.cut(placed);
        if self.options.picked.as_ref() == Some(&card.spot.target) {
            self.svg.rect(frame, RADIUS, Paint::Line(Colour::ACCENT, 100, Stroke::Thick));
        }
        let [ink, figure_ink] = match card.look {
            Look::Dead | Look::Unreached => [colour; 2],
            Look::Unsent | Look::Outside | Look::Wrapper => [Colour::MUTED; 2],
            Look::Run | Look::Copied => [Colour::TEXT, Colour::MUTED],
            _ => [Colour::TEXT; 2],
        };
        let y = rect.y + self.layout.row_height / 2;
        let x = rect.x + BAR + PADDING - if placed.row.part == Part::Entry { 2 } else { 0 };
        for (at, line) in lines.iter().enumerate() {
            let dir = if at == 0 { dir } else { "" };
            self.svg.text((x, y + at as i32 * LINE), Align::Start, font, &[(Colour::MUTED, dir), (ink, line)]);
        }
        let figure_font = Font { is_bold: card.look.outline().is_none() || card.look == Look::Dead, ..font };
        self.svg.text((rect.right() - PADDING, y), Align::End, figure_font, &[(figure_ink, &card.figure)]);
        if card.is_folded {
            let x = rect.right() - PADDING - Font::bold(font.size).width(&card.figure) - 9;
            self.svg.path(&format!("M{x} {}l5 4l-5 4z", y - 4), Paint::Fill(Colour::MUTED, 75));
        }
        self.svg.close_spot();
    }

    /// Stripes over the share of a card that the harness leaves out, and a line where that starts and ends.
    fn cut(&mut self, Placed { card, rect, lines, .. }: &Placed) {
        let Some(cut) = self.disclosure.cut.as_ref().map(|cut| &cut.span) else { return };
        let before =
            |end: usize| card.spans.iter().map(|span| end.clamp(span.start, span.end) - span.start).sum::<usize>();
        let (whole, words) = (before(usize::MAX), self.layout.row_height + LINE * (lines.len() as i32 - 1));
        if before(cut.start) == before(cut.end) {
            return;
        }
        let height_at = |offset| (before(offset) as u64 * rect.height as u64 / whole as u64) as i32;
        // A line through the words would make them hard to read.
        let top = Some(height_at(cut.start)).filter(|top| *top >= words).unwrap_or(0);
        let lost = Rect { y: rect.y + top, height: height_at(cut.end).max(words).max(top + 2) - top, ..*rect };
        self.svg.rect(lost, 0, Paint::Fill(Colour::WASTED, 24));
        self.svg.rect(lost, 0, Paint::Stripes);
        let holds = |offset: usize| card.spans.iter().any(|span| span.contains(&offset));
        for (offset, y) in [(cut.start, lost.y), (cut.end - 1, lost.bottom())] {
            if holds(offset) {
                let line = format!("M{} {y}H{}", self.layout.body.x - 6, rect.right() + 6);
                self.svg.path(&line, Paint::Line(Colour::BAD, 100, Stroke::Thick));
            }
        }
    }

    /// The key, and in a file what the picture is of. Gives the bottom of the picture.
    fn footer(&mut self) -> i32 {
        let Disclosure { skill, harness, basis, .. } = self.disclosure;
        let (width, mut bottom) = (self.layout.width, self.layout.height);
        if self.options.is_small {
            return bottom;
        }
        let meanings = [
            (Look::Read, t!("Read, to scale")),
            (Look::Run, t!("Run: only its output counts")),
            (Look::Copied, t!("Copied")),
            (Look::Dead, t!("Dead reference")),
        ];
        let (mut x, mut y) = (0, bottom + 24);
        for (look, meaning) in
            meanings.iter().filter(|(look, _)| self.layout.cards.iter().any(|it| it.card.look == *look))
        {
            let (meaning, paint) = (meaning.to_string(), look.outline().map(|it| Paint::Line(look.colour(), 100, it)));
            let length = 24 + SMALL.width(&meaning);
            (x, y) = if x + length > width { (0, y + 20) } else { (x, y) };
            self.svg.rect(Rect::new(x, y - 6, 18, 12), 3, paint.unwrap_or(Paint::Fill(look.colour(), 100)));
            self.svg.text((x + 24, y), Align::Start, SMALL, &[(Colour::MUTED, &meaning)]);
            (x, bottom) = (x + length + 18, y + 8);
        }
        if self.svg.theme == Theme::Page {
            return bottom;
        }
        let caption = t!("{name} in {harness}. Tokens: {basis}.", name = skill.name, harness, basis = basis.label());
        self.lines(&SMALL.wrap(&caption.to_string(), width, 3), (0, bottom + 8), SMALL, Colour::MUTED)
    }

    /// Gives the bottom of the last.
    fn lines(&mut self, lines: &[String], (x, mut top): (i32, i32), font: Font, colour: Colour) -> i32 {
        for line in lines {
            self.svg.text((x, top + LINE / 2 + 1), Align::Start, font, &[(colour, line)]);
            top += LINE;
        }
        top
    }
}
