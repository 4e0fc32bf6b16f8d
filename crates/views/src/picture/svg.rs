//! Writing SVG. All text passes through [`escaped`], so what an author wrote stays text.

use std::fmt::Write;

use pulldown_cmark_escape::escape_html;
use serde::{Deserialize, Serialize};
use skillpeek_source::printable::printable;

use super::lettering::Font;

const FONTS: &str = "system-ui, -apple-system, 'Segoe UI', Inter, Helvetica, Arial, sans-serif";

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub svg: String,
    pub width: i32,
    pub height: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Theme {
    Light,
    Dark,
    /// Takes its colours from the page's style sheet, and has no ground and no margin.
    Page,
}

/// By its name in `style/base.css`, and its values there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour {
    pub name: &'static str,
    pub light: &'static str,
    pub dark: &'static str,
}

macro_rules! colours {
    ($($constant:ident = ($name:literal, $light:literal, $dark:literal),)+) => {
        impl Colour {
            $(pub const $constant: Self = Self { name: $name, light: $light, dark: $dark };)+
            pub const ALL: &[Self] = &[$(Self::$constant),+];
        }
    };
}

colours! {
    PAGE = ("page", "#ffffff", "#16171c"),
    PANEL = ("panel", "#f7f7f9", "#1c1d24"),
    LINE = ("line", "#e2e2e9", "#2f313c"),
    TEXT = ("text", "#1b1c22", "#e6e7ec"),
    MUTED = ("muted", "#5c5f6d", "#a2a6b5"),
    ACCENT = ("accent", "#4f46e5", "#a5a8ff"),
    WARN = ("warn", "#8a5400", "#f0bb57"),
    BAD = ("bad", "#bb2331", "#ff8d94"),
    ALWAYS = ("always", "#e0a11b", "#e0ad3f"),
    BODY = ("body", "#5a51e8", "#8f92ff"),
    DEMAND = ("demand", "#14a08c", "#3fc6b1"),
    DELEGATED = ("delegated", "#2f93dd", "#58aef0"),
    CHAT = ("chat", "#8b90a3", "#767c92"),
    WASTED = ("wasted", "#dc3e4d", "#f2707b"),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stroke {
    Solid,
    Thick,
    Dashed,
    Dotted,
}

/// With an opacity in percent.
#[derive(Clone, Copy)]
pub enum Paint {
    Fill(Colour, u8),
    Line(Colour, u8, Stroke),
    /// Thin diagonal stripes of the ground's colour, over what is there.
    Stripes,
    Dots,
    /// Unseen and wide, so that a thin line can be pointed at.
    Reach,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Start,
    End,
}

pub struct Svg {
    pub theme: Theme,
    body: String,
}

pub fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    // XML has no way to write these two.
    _ = escape_html(&mut escaped, &printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"));
    escaped
}

/// A band from the height of `from` at its right edge to that of `to` at its left.
pub fn ribbon(from: Rect, to: Rect) -> String {
    let (left, right, middle) = (from.right(), to.x, from.right().midpoint(to.x));
    let (top, bottom, to_top, to_bottom) = (from.y, from.bottom(), to.y, to.bottom());
    format!(
        "M{left} {top}C{middle} {top} {middle} {to_top} {right} {to_top}V{to_bottom}C{middle} {to_bottom} {middle} {bottom} {left} {bottom}Z"
    )
}

pub fn curve((left, from): (i32, i32), (right, to): (i32, i32)) -> String {
    let middle = left.midpoint(right);
    format!("M{left} {from}C{middle} {from} {middle} {to} {right} {to}")
}

impl Svg {
    pub fn new(theme: Theme) -> Self {
        Self { theme, body: String::new() }
    }

    fn colour(&self, Colour { name, light, dark }: Colour) -> String {
        match self.theme {
            Theme::Light => light.into(),
            Theme::Dark => dark.into(),
            Theme::Page => format!("var(--{name})"),
        }
    }

    fn paint(&self, paint: Paint) -> String {
        let share = |percent: u8| format!("{}.{:02}", percent / 100, percent % 100);
        match paint {
            Paint::Fill(colour, percent) => {
                format!(r#"fill="{}" fill-opacity="{}""#, self.colour(colour), share(percent))
            }
            Paint::Line(colour, percent, stroke) => {
                let manner = match stroke {
                    Stroke::Solid => r#"stroke-width="1.25""#,
                    Stroke::Thick => r#"stroke-width="2""#,
                    Stroke::Dashed => r#"stroke-width="1.25" stroke-dasharray="5 3""#,
                    Stroke::Dotted => r#"stroke-width="1.5" stroke-dasharray="0.1 3.5" stroke-linecap="round""#,
                };
                format!(r#"fill="none" stroke="{}" stroke-opacity="{}" {manner}"#, self.colour(colour), share(percent))
            }
            Paint::Stripes => r#"fill="url(#stripes)""#.into(),
            Paint::Dots => r#"fill="url(#dots)""#.into(),
            Paint::Reach => r##"class="reach" fill="none" stroke="#000" stroke-opacity="0" stroke-width="11""##.into(),
        }
    }

    pub fn rect(&mut self, Rect { x, y, width, height }: Rect, radius: i32, paint: Paint) {
        let (paint, width, height) = (self.paint(paint), width.max(0), height.max(0));
        _ = writeln!(self.body, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" {paint}/>"#);
    }

    pub fn path(&mut self, path: &str, paint: Paint) {
        _ = writeln!(self.body, r#"<path d="{path}" {}/>"#, self.paint(paint));
    }

    /// One line in runs of colour, with its middle at `y`.
    pub fn text(&mut self, (x, y): (i32, i32), align: Align, font: Font, runs: &[(Colour, &str)]) {
        let Some(((colour, last), before)) = runs.split_last() else { return };
        let (size, baseline, colour) = (font.size, y + (font.size * 36 + 50) / 100, self.colour(*colour));
        let weight = if font.is_bold { r#" font-weight="600""# } else { "" };
        let anchor = if align == Align::End { r#" text-anchor="end""# } else { "" };
        _ = write!(self.body, r#"<text x="{x}" y="{baseline}" font-size="{size}" fill="{colour}"{weight}{anchor}>"#);
        for (colour, text) in before.iter().filter(|(_, text)| !text.is_empty()) {
            _ = write!(self.body, r#"<tspan fill="{}">{}</tspan>"#, self.colour(*colour), escaped(text));
        }
        _ = writeln!(self.body, "{}</text>", escaped(last));
    }

    /// Opens a group that says `label` when it is pointed at. On the page it is a button, known by `number`.
    pub fn open_spot(&mut self, number: usize, class: &str, label: &str) {
        let (label, stop) = (escaped(label), if number == 0 { 0 } else { -1 });
        _ = match self.theme {
            Theme::Page => writeln!(
                self.body,
                r#"<g class="{class}" data-spot="{number}" role="button" tabindex="{stop}" aria-label="{label}">"#
            ),
            _ => writeln!(self.body, "<g><title>{label}</title>"),
        };
    }

    pub fn close_spot(&mut self) {
        self.body.push_str("</g>\n");
    }

    pub fn finish(mut self, width: i32, height: i32, summary: &str) -> Picture {
        let (body, summary, ground) = (std::mem::take(&mut self.body), escaped(summary), self.colour(Colour::PAGE));
        let (role, margin) = if self.theme == Theme::Page { ("group", 1) } else { ("img", 28) };
        let (width, height) = (width + 2 * margin, height + 2 * margin);
        if self.theme != Theme::Page {
            self.rect(Rect::new(-margin, -margin, width, height), 0, Paint::Fill(Colour::PAGE, 100));
        }
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="-{margin} -{margin} {width} {height}" font-family="{FONTS}" role="{role}" aria-label="{summary}">
<defs><pattern id="stripes" width="7" height="7" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><rect width="3" height="7" fill="{ground}" fill-opacity="0.5"/></pattern>
<pattern id="dots" width="6" height="6" patternUnits="userSpaceOnUse"><circle cx="3" cy="3" r="1.2" fill="{ground}" fill-opacity="0.6"/></pattern></defs>
{}{body}</svg>
"#,
            self.body
        );
        Picture { svg, width, height }
    }
}
