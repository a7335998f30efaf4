//! How to mend each kind of fault. It is said once, in our own words, however many share it.

use inlay_core::report::{Code, Finding, Lack};

/// A finding's code, words that its message must hold, and the advice. The first that fits is taken.
#[rustfmt::skip]
const ADVICE: &[(Code, &str, &str)] = &[
    (Code::LibraryError, "Mermaid", "In Mermaid, put a label that has brackets or punctuation in double quotes: A[\"Start (here)\"]."),
    (Code::LibraryError, "KaTeX", "Check the formula's commands and braces. In a script's string, double each backslash."),
    (Code::UnsavedState, "not JSON", "Keep only JSON in inlay.state: a date as text or a number, a Set or a Map as an array or an object, and no NaN."),
    (Code::UnsavedState, "", "Keep only the user's work in inlay.state, and work out the rest from it."),
    (Code::BadSource, "a React module", "Nothing compiles a module. Send HTML: plain markup with a script, or JSX in <script type=\"text/babel\"> with the react, react-dom and @babel/standalone scripts and no imports."),
    (Code::BadSource, "of a script", "Put JavaScript in a <script>. Inside one, write </script> as <\\/script>."),
    (Code::BadSource, "of CSS", "Put CSS in a <style>."),
    (Code::BadSource, "escaped markup", "Send the tags themselves, with < and >, and not as &lt; and &gt;."),
    (Code::BadSource, "of Mermaid", "Put the diagram in <pre class=\"mermaid\">, and load Mermaid's script after it."),
    (Code::BadSource, "</style>", "End the CSS with </style>."),
    (Code::BadSource, "", "Only HTML, SVG, CSS and JavaScript run here. Write the widget in those."),
    (Code::Blank, "The tab", "Check that the tab names a panel that exists, and that the panel has content."),
    (Code::EmptyChart, "is zero", "Check that the chart reads the right column, by its exact name, and that nothing turns a failed number into 0."),
    (Code::BadValue, "After the user set", "Handle an empty or half-typed field, and check the names that this is computed from."),
    (Code::BadValue, "", "Check the names and the starting values that this is computed from."),
    (Code::BadAttribute, "var(", "Use only variables that the guidelines list, or that the widget defines."),
    (Code::BadAttribute, "", "An attribute takes a number, not a sum. Where a script sets it, check the names that it is computed from."),
    (Code::EmptyChart, "has no height", "Give the chart's container a height in px. For Chart.js, also set maintainAspectRatio: false."),
    (Code::EmptyChart, "", "Check that the chart's field names match its data, and that the values are numbers."),
    (Code::BlockedResource, "'unsafe-eval'", "Do without eval and new Function. To read CSV, use inlay.table(name)."),
    (Code::BlockedResource, "Content Security Policy", "Do without data: and blob: addresses of that kind. Write scripts and drawings inline."),
    (Code::BlockedResource, "", "Inline the data or the picture, or use a library that widget_guidelines lists."),
    (Code::ClippedText, "drawn by Chart.js", "In Chart.js, make room with layout.padding, or shorten the labels."),
    (Code::ClippedText, "drawn by ECharts", "In ECharts, make room with grid: {containLabel: true}, or with a smaller radius for a pie, a radar or a gauge."),
    (Code::ClippedText, "at the top", "Let the page be as tall as its content: no fixed height with centring or overflow: hidden. In SVG, enlarge the viewBox."),
    (Code::ClippedText, "", "Move or shorten a label that is cut off, or enlarge its box or viewBox."),
    (Code::OverlappingText, "drawn by Chart.js", "In Chart.js, leave ticks.autoSkip on, use indexAxis: 'y' for long names, and set data labels to display: 'auto'."),
    (Code::OverlappingText, "drawn by ECharts", "In ECharts, set axisLabel.hideOverlap or labelLayout.hideOverlap, shorten the names, and give the title and the legend separate places."),
    (Code::OverlappingText, "drawn by Mermaid", "Mermaid places its own labels: shorten them, or change the diagram's direction."),
    (Code::OverlappingText, "drawn by Leaflet", "On a map, give near places different tooltip directions, or number the markers and list the names below."),
    (Code::OverlappingText, "", "Move labels that overlap apart."),
    (Code::CrossedText, "", "End a connector at a box's edge, route it around other boxes, and set its label beside it."),
    (Code::TinyText, "drawn by Mermaid", "Mermaid sizes its own text: remove any height or scale from its container."),
    (Code::TinyText, "", "Use at least 12 px for text."),
    (Code::LowContrast, "drawn by Mermaid", "In Mermaid, leave the theme unset, and give each style that sets a fill a color too."),
    (Code::LowContrast, "", "Take a label's colour and its background from theme variables. On a series colour, use --color-text-inverse."),
    (Code::Overflow, "for its box", "Widen a box that its label spills from, or shorten the label."),
    (Code::Overflow, "", "Let wide content wrap or shrink: no fixed widths."),
];

/// A line for each shipped library: the names of those that do its job, a tab, and its offer.
const STAND_INS: &str = include_str!(concat!(env!("OUT_DIR"), "/stand-ins.tsv"));

fn stand_ins(fault: &Finding) -> impl Iterator<Item = String> {
    let address = fault.message.to_ascii_lowercase();
    let is_blocked = fault.code == Code::BlockedResource || fault.lack() == Some(Lack::NeededFiles);
    STAND_INS.lines().filter(move |_| is_blocked).filter_map(move |line| {
        let (names, offer) = line.split_once('\t')?;
        let name = names.split(' ').find(|name| address.contains(name))?.trim_start_matches('/');
        Some(format!(
            "In place of {name}, this ships under https://cdn.jsdelivr.net/npm/ — {offer}"
        ))
    })
}

/// Lines to follow a list of notes, if one says that the card is waiting for the user.
pub(crate) fn advice_while_waiting(notes: &[Finding]) -> String {
    let Some(note) = notes.iter().find(|note| note.lack() == Some(Lack::NeededFiles)) else {
        return String::new();
    };
    let opening = "\nThose files do not ship, so the card offers the user a Load button, and the \
                   widget runs once they press it. Say so. Shipped libraries and inline data need \
                   no asking.";
    stand_ins(note).fold(opening.to_owned(), |text, line| text + "\n" + &line)
}

/// Lines to follow a list of faults.
pub(crate) fn advice(faults: &[Finding]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for fault in faults {
        let fits = ADVICE
            .iter()
            .find(|(code, words, _)| fault.code == *code && fault.message.contains(words));
        let mut own: Vec<String> = stand_ins(fault).collect();
        own.extend(fits.filter(|_| own.is_empty()).map(|(.., text)| (*text).to_owned()));
        own.retain(|line| !lines.contains(line));
        lines.append(&mut own);
    }
    lines.iter().flat_map(|line| ["\n", line]).collect()
}
