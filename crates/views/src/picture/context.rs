//! The context windows at one step of the timeline, side by side.

use skillpeek_harness::meter::Basis;
use skillpeek_source::sentence::Sentence;
use skillpeek_source::t;

use super::lettering::Font;
use super::svg::{Align, Colour, Paint, Picture, Rect, Stroke, Svg, Theme, ribbon};
use crate::learn::timeline::{Family, Layout, Step, Timeline, Window};

const WIDTH: i32 = 1_200;
const GAP: i32 = 16;
const PADDING: i32 = 14;
const ROW: i32 = 28;
const LINE: i32 = 19;
const TEXT: Font = Font::plain(14);
/// A window's title and two lines about it.
const HEAD: i32 = 84;

pub fn context(timeline: &Timeline, step: Step, basis: Basis, theme: Theme) -> Picture {
    let mut svg = Svg::new(theme);
    let story = &timeline.story[step as usize];
    svg.text((0, 10), Align::Start, Font::bold(18), &[(Colour::TEXT, &step.title().to_string())]);
    let top = lines(&mut svg, Rect::new(0, 30, WIDTH, 3 * LINE), Colour::TEXT, story) + 12;
    let open = Vec::from_iter(timeline.windows().into_iter().filter(|(_, window)| window.is_open(step)));
    let (width, height) =
        ((WIDTH + GAP) / open.len().max(1) as i32 - GAP, HEAD + timeline.rows() as i32 * ROW + PADDING);
    for (at, (title, shown)) in open.into_iter().enumerate() {
        let frame = Rect::new(at as i32 * (width + GAP), top, width, height);
        let total = basis.format(Some(shown.tokens_at(step)));
        let fill = t!("{used} of {capacity}", used = total, capacity = timeline.capacity).to_string();
        let ink = if shown.tokens_at(step) > timeline.capacity { Colour::BAD } else { Colour::MUTED };
        svg.rect(frame, 12, Paint::Line(Colour::LINE, 100, Stroke::Solid));
        svg.text((frame.x + PADDING, top + 23), Align::Start, Font::bold(16), &[(Colour::TEXT, &title.to_string())]);
        svg.text((frame.right() - PADDING, top + 23), Align::End, TEXT, &[(ink, &fill)]);
        let inside = Rect::new(frame.x + PADDING, top + HEAD, width - 2 * PADDING, height - HEAD - PADDING);
        lines(&mut svg, Rect { y: top + 38, height: 2 * LINE, ..inside }, Colour::MUTED, &shown.about);
        blocks(&mut svg, inside, timeline, shown, step, basis);
    }
    let key = t!("Stripes are waste. Sizes that are not assumed are counted: {basis}.", basis = basis.label());
    let bottom = lines(&mut svg, Rect::new(0, top + height + 12, WIDTH, 2 * LINE), Colour::MUTED, &key);
    svg.finish(WIDTH, bottom, &story.to_string())
}

/// Gives the bottom of the last line.
fn lines(svg: &mut Svg, within: Rect, colour: Colour, text: &Sentence) -> i32 {
    let mut y = within.y;
    for line in TEXT.wrap(&text.to_string().replace('`', ""), within.width, (within.height / LINE) as usize) {
        svg.text((within.x, y + LINE / 2), Align::Start, TEXT, &[(colour, &line)]);
        y += LINE;
    }
    y
}

fn blocks(svg: &mut Svg, within: Rect, timeline: &Timeline, window: &Window, step: Step, basis: Basis) {
    let layout = Layout::of(window, step, timeline.scale(step), timeline.rows());
    let y = |place: u64| within.y + (place * within.height as u64 / 1_000) as i32;
    let (bar, left) = (Rect { width: within.width * 18 / 100, ..within }, within.x + within.width * 27 / 100);
    svg.rect(bar, 0, Paint::Fill(Colour::PANEL, 100));
    for (block, place) in window.blocks.iter().zip(&layout.places).filter(|(block, _)| block.enters <= step) {
        let colour = match block.family() {
            Family::Always => Colour::ALWAYS,
            Family::Request => Colour::TEXT,
            Family::Wasted => Colour::WASTED,
            Family::Body => Colour::BODY,
            Family::Demand => Colour::DEMAND,
            Family::Delegated => Colour::DELEGATED,
            Family::Chat => Colour::CHAT,
        };
        let drawn = Rect { y: y(place.top), height: (y(place.end) - y(place.top) - 1).max(2), ..bar };
        let label = Rect::new(left, y(place.label_top) + 1, within.right() - left, ROW - 2);
        let is_gone = block.tokens_at(step) == 0 && block.tokens > 0;
        if !is_gone {
            let tint = if block.enters == step { 30 } else { 15 };
            svg.rect(drawn, 0, Paint::Fill(colour, 100));
            let pattern = if block.family() == Family::Wasted {
                Some(Paint::Stripes)
            } else {
                block.assumed.then_some(Paint::Dots)
            };
            pattern.into_iter().for_each(|pattern| svg.rect(drawn, 0, pattern));
            svg.path(&ribbon(drawn, label), Paint::Fill(colour, tint + 8));
            svg.rect(label, 0, Paint::Fill(colour, tint));
        }
        let (ink, middle) = (if is_gone { Colour::MUTED } else { Colour::TEXT }, label.y + label.height / 2);
        let (figure, figure_font) =
            (block.figure(step, basis).to_string(), Font { is_bold: !block.assumed && !is_gone, ..TEXT });
        let tag = if block.assumed { format!(" · {}", t!("assumed")) } else { String::new() };
        let name = TEXT.cut(&block.label.to_string(), label.width - figure_font.width(&figure) - TEXT.width(&tag) - 22);
        svg.text((label.x + 6, middle), Align::Start, TEXT, &[(ink, &name), (Colour::MUTED, &tag)]);
        svg.text((label.right() - 8, middle), Align::End, figure_font, &[(ink, &figure)]);
    }
}
