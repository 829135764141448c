//! Draws a message with a caret under its place, as rustc does.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use urlesc::{Hidden, op::Position};

/// How many bytes of a line are shown before the fault, and of it. With half as many after it,
/// they fit in 80 columns.
const REACH: usize = 30;

pub struct Diagnostic<'a> {
    pub level: Level<'static>,
    pub code: Option<&'a str>,
    pub message: &'a str,
    pub help: &'a str,
    /// The source, and the place in it.
    pub origin: Option<(&'a str, Position)>,
    pub text: &'a [u8],
    pub span: Range<usize>,
}

/// User's text, made safe for a terminal.
pub fn safe(text: impl AsRef<[u8]>) -> String {
    Hidden::Invisible.escape(text.as_ref()).into_owned()
}

impl Diagnostic<'_> {
    pub fn render(&self, styled: bool) -> String {
        let (excerpt, span) = self.excerpt();
        let title = self.level.clone().primary_title(self.message);
        let group = Group::with_title(match self.code {
            Some(code) => title.id(code),
            None => title,
        });
        let snippet = Snippet::source(excerpt)
            .line_numbering(false)
            .annotation(AnnotationKind::Primary.span(span));
        let group = group.element(snippet).element(Level::HELP.message(self.help));
        let renderer = if styled { Renderer::styled() } else { Renderer::plain() };
        let mut text = renderer.term_width(usize::from(u16::MAX)).render(&[group]) + "\n";
        // The renderer would count the column in the excerpt, not in the line.
        if let Some((source, Position { line, column })) = self.origin {
            text = text.replacen('\n', &format!("\n--> {}:{line}:{column}\n", safe(source)), 1);
        }
        text
    }

    /// The fault and its surroundings in its line, and where the fault is in that.
    fn excerpt(&self) -> (String, Range<usize>) {
        let text = self.text;
        let boundary = |at: usize| {
            let at = at.min(text.len());
            (at..text.len().min(at + 3))
                .find(|&at| text[at] & 0xC0 != 0x80)
                .unwrap_or(text.len().min(at + 3))
        };
        let start = self.span.start.min(text.len());
        let end = self.span.end.clamp(start, boundary(start + REACH).max(start));
        let (near_start, near_end) =
            (boundary(start.saturating_sub(REACH)).min(start), boundary(end + REACH / 2));
        let from = memchr::memrchr(b'\n', &text[near_start..start]).map(|at| near_start + at + 1);
        let to = memchr::memchr(b'\n', &text[end..near_end]).map(|at| end + at);

        let mut excerpt = String::from(if from.is_none() && near_start > 0 { "…" } else { "" });
        excerpt += &safe(&text[from.unwrap_or(near_start)..start]);
        let span_start = excerpt.len();
        excerpt += &safe(&text[start..end]);
        let span = span_start..excerpt.len();
        excerpt += &safe(&text[end..to.unwrap_or(near_end)]);
        if to.is_none() && near_end < text.len() {
            excerpt.push('…');
        }
        (excerpt, span)
    }
}
