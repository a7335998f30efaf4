//! The digest: a widget's results in one line, within [`DIGEST_BYTES`].
//!
//! It is a list of items. Each is whole, or ends in "…" after a whole word, and the last says how many are left out.

use crate::limits::{DIGEST_BYTES, FRAME_HEIGHT_MAX, SHOWN_TEXT_UNITS, SHOWN_TEXTS};
use crate::wire::{ShownChart, ShownContent, ShownSeries, ShownTable, ShownText};

const BETWEEN: &str = " | ";
const LEFT_OUT: &str = " more left out";
/// For the last item.
const LEFT_OUT_BYTES: usize = 32;
/// Charts and tables have this much before the texts that compete with them.
const CHART_BYTES: usize = DIGEST_BYTES / 2;
const PROSE_CHARACTERS: usize = 100;
/// In a drawing, a number with no more letters than this is most often on an axis.
const UNIT_LETTERS: usize = 3;
/// Each costs a search of the source.
const NUMBERS_SOUGHT: usize = 3;

/// What goes first, when not all fits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    ComputedFigure,
    Chart,
    Table,
    ComputedText,
    WrittenFigure,
    WrittenText,
}

struct Item {
    rank: Rank,
    /// Among the texts, in reading order.
    place: usize,
    /// The fullest first.
    forms: Vec<String>,
}

/// At most this many characters, and a mark. Half of a number or of a word would be read as the whole.
pub fn shortened(text: &str, characters: usize) -> String {
    let Some((end, next)) = text.char_indices().nth(characters) else { return text.to_owned() };
    // Chinese and Japanese have no spaces. A number may have them, as in "1 815".
    let is_gap = |it: char| it.is_whitespace() || it >= '\u{3000}';
    let start = text.split_at(end).0;
    let whole = if is_gap(next) { start } else { start.trim_end_matches(|it| !is_gap(it)) };
    let rest = text.split_at(whole.len()).1.trim_start();
    let in_number = |it: char| it.is_numeric() || it.is_whitespace() || ".,".contains(it);
    let whole = match rest.starts_with(|it: char| it.is_numeric() || "万亿千百".contains(it)) {
        true => whole.trim_end_matches(in_number),
        false => whole.trim_end(),
    };
    format!("{whole}…")
}

fn quoted(text: &str, characters: usize) -> String {
    shortened(text, characters).replace('|', "¦")
}

fn of_text(ShownText { text, is_drawn }: &ShownText, source: &str) -> Item {
    let mut numbers =
        text.split_whitespace().filter(|word| word.contains(char::is_numeric)).peekable();
    let is_unwritten = |word: &str| {
        !source.contains(word.trim_end_matches([',', '.', ':', ')']).trim_start_matches('('))
    };
    let longest = || text.split_whitespace().max_by_key(|word| word.len());
    let rank = match numbers.peek().is_some() {
        true if !numbers.take(NUMBERS_SOUGHT).any(is_unwritten) => Rank::WrittenFigure,
        true if !is_drawn || text.matches(char::is_alphabetic).nth(UNIT_LETTERS).is_some() => {
            Rank::ComputedFigure
        }
        true => Rank::WrittenText,
        false if longest().is_some_and(is_unwritten) => Rank::ComputedText,
        false => Rank::WrittenText,
    };
    let length = if rank == Rank::WrittenText { PROSE_CHARACTERS } else { SHOWN_TEXT_UNITS };
    Item { rank, place: 0, forms: vec![quoted(text, length)] }
}

fn of_series(chart: &ShownChart, series: &ShownSeries) -> Item {
    let ShownSeries { name, count, points, range } = series;
    let word = |text: &String| quoted(text, PROSE_CHARACTERS);
    let names = [&chart.name, name].into_iter().filter(|name| !name.is_empty());
    let head = names.fold("chart".to_owned(), |head, name| format!("{head} “{}”", word(name)));
    let range =
        range.as_ref().map(|[low, high]| format!(", lowest {}, highest {}", word(low), word(high)));
    let (range, points) = (range.unwrap_or_default(), points.iter().map(word).collect::<Vec<_>>());
    let fullest = match &points[..] {
        [first, last] if *count > 2 => {
            format!("{head}: {count} points from {first} to {last}{range}")
        }
        all => format!("{head}: {}", all.join("; ")),
    };
    Item {
        rank: Rank::Chart,
        place: 0,
        forms: vec![fullest, format!("{head}: {count} points{range}")],
    }
}

fn of_table(ShownTable { count, rows }: &ShownTable) -> Item {
    let rows: Vec<_> = rows.iter().map(|row| quoted(row, SHOWN_TEXT_UNITS)).collect();
    let plural = if *count == 1 { "" } else { "s" };
    let with_first = |kept: usize| {
        let first = rows.iter().take(kept.min(rows.len().saturating_sub(1))).map(String::as_str);
        let gap = (first.len() + 1 < *count).then_some("…");
        let shown: Vec<_> = first.chain(gap).chain(rows.last().map(String::as_str)).collect();
        format!("table of {count} row{plural}: {}", shown.join("; "))
    };
    let forms = [rows.len(), 3, 1]
        .map(with_first)
        .into_iter()
        .chain([format!("table of {count} row{plural}")]);
    Item { rank: Rank::Table, place: 0, forms: forms.collect() }
}

fn outline(shown: &ShownContent, height: u32) -> String {
    let ShownContent { content_height, smallest_text, out_of_view, drawings, controls, .. } =
        *shown;
    let below =
        100 * content_height.saturating_sub(FRAME_HEIGHT_MAX) as u64 / content_height.max(1) as u64;
    let [sideways, down] =
        [out_of_view[0], out_of_view[1].max(below as u32)].map(|share| share.min(100));
    let facts = [
        (true, format!("{height} px high")),
        (smallest_text > 0, format!("smallest text {} px", f64::from(smallest_text) / 10.0)),
        (sideways > 0, format!("{sideways}% of a box is out of view to the side")),
        (down > 0, format!("{down}% of a box is out of view below")),
        (sideways + down == 0, "all in view".to_owned()),
        (drawings > 0, format!("drawings: {drawings}")),
        (controls > 0, format!("controls: {controls}")),
    ];
    facts
        .into_iter()
        .filter_map(|(holds, fact)| holds.then_some(fact))
        .collect::<Vec<_>>()
        .join("; ")
}

/// Every series gets its range before any gets its values.
fn fullest_that_fit(items: &[Item], room: usize) -> Vec<Option<&String>> {
    let cost = |form: &String| form.len() + BETWEEN.len();
    let mut room = room;
    let mut take = |bytes: usize| room.checked_sub(bytes).map(|left| room = left).is_some();
    let mut chosen: Vec<_> =
        items.iter().map(|item| item.forms.last().filter(|form| take(cost(form)))).collect();
    for (item, chosen) in items.iter().zip(&mut chosen) {
        *chosen = chosen.and_then(|least| {
            item.forms.iter().find(|form| take(form.len().saturating_sub(least.len())))
        });
    }
    chosen
}

/// `height` is the frame's.
pub fn write(shown: &ShownContent, height: u32, source: &str) -> String {
    let series = shown
        .charts
        .iter()
        .flat_map(|chart| chart.series.iter().map(move |it| of_series(chart, it)));
    let large: Vec<_> = series.chain(shown.tables.iter().map(of_table)).take(SHOWN_TEXTS).collect();
    let mut texts: Vec<_> =
        shown.texts.iter().take(SHOWN_TEXTS).map(|text| of_text(text, source)).collect();
    texts.iter_mut().zip(0..).for_each(|(item, place)| item.place = place);
    texts.sort_by_key(|item| item.rank);
    let outline = outline(shown, height);
    let room = DIGEST_BYTES - LEFT_OUT_BYTES - outline.len();
    let needs = |items: &[Item]| -> usize {
        items.iter().flat_map(|it| it.forms.first()).map(|it| it.len() + BETWEEN.len()).sum()
    };
    let of_large = fullest_that_fit(&large, CHART_BYTES.max(room.saturating_sub(needs(&texts))));
    let used: usize = of_large.iter().flatten().map(|form| form.len() + BETWEEN.len()).sum();
    let of_texts = fullest_that_fit(&texts, room - used);

    let all = large.iter().zip(of_large).chain(texts.iter().zip(of_texts));
    let mut kept: Vec<_> = all.filter_map(|(item, form)| Some((item, form?.as_str()))).collect();
    // What the model wrote stays in its order, so that a list still reads as one.
    kept.sort_by_key(|(item, _)| (item.rank.min(Rank::WrittenFigure), item.place));
    let offered = large.len().saturating_add(shown.text_count.max(texts.len()));
    let left_out =
        (offered > kept.len()).then(|| format!("{}{LEFT_OUT}", (offered - kept.len()).min(9999)));
    let items = kept.into_iter().map(|(_, form)| form);
    [outline.as_str()]
        .into_iter()
        .chain(items)
        .chain(left_out.as_deref())
        .collect::<Vec<_>>()
        .join(BETWEEN)
}

/// The items of `digest` that `other` lacks, as many as fit in `bytes`.
pub fn items_not_in(digest: &str, other: &str, bytes: usize) -> String {
    let items = digest.split(BETWEEN).skip(1).filter(|item| !item.ends_with(LEFT_OUT));
    let mut list = String::new();
    for item in items.filter(|item| other.split(BETWEEN).all(|each| each != *item)) {
        let between = if list.is_empty() { "" } else { BETWEEN };
        if list.len() + item.len() > bytes {
            return format!("{list}{between}…");
        }
        list = format!("{list}{between}{item}");
    }
    list
}
