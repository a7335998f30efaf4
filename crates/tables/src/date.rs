//! Reads a date, with or without a time. Its value is the seconds from 1970 on the writer's clock,
//! which the widget takes for its own. One that names its zone is an instant instead.

use crate::column::{Parsed, Ways};
use chrono::{DateTime, Datelike, Month, NaiveDate, NaiveTime, Weekday};
use std::collections::BTreeSet;

const LENGTHS: std::ops::RangeInclusive<usize> = 6..=80;
/// A year of two digits is in this century below this.
const CENTURY_ENDS: u32 = 50;
const DAY_SECONDS: f64 = 86_400.0;

#[derive(Clone, Copy)]
enum Part {
    Digits { value: u32, count: usize },
    Month(u32),
}

/// What is left to read.
struct Rest<'a>(&'a str);

impl<'a> Rest<'a> {
    fn take_while(&mut self, is_taken: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.0.split_at(self.0.find(|c| !is_taken(c)).unwrap_or(self.0.len()));
        self.0 = rest;
        taken
    }

    /// Takes the first of these words that comes next, in any case.
    fn take_word(&mut self, words: &[&str]) -> bool {
        let is_next =
            |word: &&&str| self.0.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
        let word = words.iter().find(is_next);
        self.0 = &self.0[word.map_or(0, |word| word.len())..];
        word.is_some()
    }

    fn digits(&mut self, most: usize) -> Option<(u32, usize)> {
        let digits = self.take_while(|c| c.is_ascii_digit());
        Some((digits.parse().ok().filter(|_| digits.len() <= most)?, digits.len()))
    }

    fn spaces(&mut self) {
        self.take_while(char::is_whitespace);
    }

    fn separator(&mut self) -> &'a str {
        self.take_while(|c| matches!(c, '-' | '/' | '.' | ',' | '年' | '月') || c.is_whitespace())
            .trim()
    }

    fn part(&mut self) -> Option<Part> {
        match self.take_while(|c| c.is_ascii_alphabetic()) {
            "" => {
                let (value, count) = self.digits(4)?;
                if self.0.starts_with(|c: char| c.is_ascii_lowercase()) {
                    self.take_word(&["st", "nd", "rd", "th"]);
                }
                Some(Part::Digits { value, count })
            }
            word if word.eq_ignore_ascii_case("sept") => Some(Part::Month(9)),
            word => Some(Part::Month(word.parse::<Month>().ok()?.number_from_month())),
        }
    }

    fn skip_weekday(&mut self) {
        let mut after = Rest(self.0);
        if after.take_while(|c| c.is_ascii_alphabetic()).parse::<Weekday>().is_ok() {
            after.separator();
            *self = after;
        }
    }

    /// Seconds from midnight.
    fn time(&mut self) -> Option<f64> {
        let chinese_half = self.half(["上午", "下午"]);
        let hour = self.digits(2)?.0;
        self.take_word(&[":"]).then_some(())?;
        let minute = self.digits(2)?.0;
        let second = match self.take_word(&[":"]) {
            true => self.take_while(|c| c.is_ascii_digit() || c == '.').parse::<f64>().ok()?,
            false => 0.0,
        };
        self.spaces();
        let hour = match chinese_half.or_else(|| self.half(["am", "pm"])) {
            Some(half) if hour <= 12 => hour % 12 + half,
            _ => hour,
        };
        NaiveTime::from_hms_opt(hour, minute, second as u32)?;
        Some(f64::from(hour * 3600 + minute * 60) + second)
    }

    /// The hours before the half of the day that comes next.
    fn half(&mut self, [morning, afternoon]: [&str; 2]) -> Option<u32> {
        let hours =
            [(morning, 0), (afternoon, 12)].into_iter().find(|(word, _)| self.take_word(&[word]));
        self.spaces();
        Some(hours?.1)
    }

    /// Seconds ahead of UTC.
    fn zone(&mut self) -> Option<f64> {
        let is_utc = self.take_word(&["z", "utc", "gmt"]);
        let sign = match self.take_while(|c| c == '+' || c == '-') {
            "" => return is_utc.then_some(0.0),
            "+" => 1.0,
            _ => -1.0,
        };
        let (hours, minutes) = match self.digits(4)? {
            (hours, ..=2) if self.take_word(&[":"]) => (hours, self.digits(2)?.0),
            (hours, ..=2) => (hours, 0),
            (both, _) => (both / 100, both % 100),
        };
        Some(sign * f64::from(hours * 3600 + minutes * 60))
    }
}

/// NaN if there is no such day.
pub fn midnight(year: u32, month: u32, day: u32) -> f64 {
    let date = NaiveDate::from_ymd_opt(year as i32, month, day);
    date.map_or(f64::NAN, |date| f64::from(date.to_epoch_days()) * DAY_SECONDS)
}

fn year_of(part: Part) -> Option<u32> {
    match part {
        Part::Digits { value: value @ 1000.., count: 4 } => Some(value),
        Part::Digits { value, count: 2 } => {
            Some(value + if value < CENTURY_ENDS { 2000 } else { 1900 })
        }
        _ => None,
    }
}

/// The day first, and the month first.
fn days(parts: [Part; 3], marks: [&str; 2]) -> Option<[f64; 2]> {
    use Part::{Digits, Month};
    let is_marked = matches!(marks, ["-", "-"] | ["/", "/"] | [".", "."] | ["年", "月"]);
    let (year, month, day) = match parts {
        [year @ Digits { count: 4, .. }, Month(month), Digits { value: day, .. }]
        | [Digits { value: day, .. }, Month(month), year]
        | [Month(month), Digits { value: day, .. }, year] => (year, month, day),
        [
            year @ Digits { count, .. },
            Digits { value: month, .. },
            Digits { value: day, count: ..=2 },
        ] if is_marked && (count == 4 || marks[0] == "年") => (year, month, day),
        [
            Digits { value: first, count: a @ ..=2 },
            Digits { value: second, count: b @ ..=2 },
            year,
        ] => {
            // `1.2.10` is a version.
            let is_version =
                marks[0] == "." && a + b < 4 && matches!(year, Digits { count: 2, .. });
            let year = year_of(year).filter(|_| is_marked && !is_version)?;
            return Some([midnight(year, second, first), midnight(year, first, second)]);
        }
        _ => return None,
    };
    Some([midnight(year_of(year)?, month, day); 2])
}

/// Its first way has the day before the month.
pub fn parse(text: &str) -> Option<Parsed> {
    let mut rest = Rest(Some(text).filter(|text| LENGTHS.contains(&text.len()))?);
    rest.skip_weekday();
    let (first, first_mark) = (rest.part()?, rest.separator());
    let (second, second_mark) = (rest.part()?, rest.separator());
    let parts = [first, second, rest.part()?];
    let days = days(parts, [first_mark, second_mark])?;
    rest.take_while(|c| matches!(c, '日' | '号' | '.' | ',' | 'T') || c.is_whitespace());
    rest.take_word(&["at "]);
    let time = if rest.0.is_empty() { 0.0 } else { rest.time()? };
    let zone = if rest.0.is_empty() { None } else { Some(rest.zone()?) };
    // JavaScript ends with the zone's name.
    let is_whole = rest.0.is_empty() || (rest.0.starts_with(" (") && rest.0.ends_with(')'));
    (is_whole && !days.iter().all(|day| day.is_nan())).then(|| {
        let values = days.map(|day| day + time - zone.unwrap_or_default());
        // No country writes dots with the month first.
        Parsed::Date(Ways {
            values,
            leans_first: first_mark == ".",
            unit: None,
            is_instant: zone.is_some(),
            is_all_short: first_mark != "年"
                && parts.iter().all(|part| matches!(part, Part::Digits { count: 2, .. })),
        })
    })
}

/// `26/03/14` and `26/03/15` may be two days in March. Read day first, they would differ only in their years.
pub fn seem_year_first(times: impl Iterator<Item = f64>) -> bool {
    let (mut years, mut days) = (BTreeSet::new(), BTreeSet::new());
    for date in times.filter_map(|seconds| DateTime::from_timestamp(seconds as i64, 0)) {
        years.insert(date.year());
        days.insert(date.day());
    }
    // Yearly and monthly figures fall on a month's first or last days.
    years.len() > days.len() && days.iter().any(|day| (2..28).contains(day))
}

/// For a workbook's date in a header, or in a column of text.
pub fn written(seconds: f64) -> String {
    let moment = DateTime::from_timestamp(seconds as i64, 0).unwrap_or_default().naive_utc();
    if seconds % DAY_SECONDS == 0.0 { moment.date().to_string() } else { moment.to_string() }
}
