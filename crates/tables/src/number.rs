//! Reads a number as people and spreadsheets write it.

use crate::column::{Parsed, Ways};
use std::borrow::Cow;
use std::net::Ipv4Addr;

/// The first spelling of each is the one that the model is told. The first few go with a decimal point.
const UNITS: &[&[&str]] = &[
    &["$", "US$", "USD"],
    &["£", "GBP", "￡"],
    &["¥", "￥", "元", "円", "CNY", "RMB", "CN¥", "JPY"],
    &["₹", "Rs", "Rs.", "INR"],
    &["₩", "KRW", "원"],
    &["%"],
    &["€", "EUR"],
    &["CHF", "Fr.", "Fr"],
    &["kr", "kr.", "SEK", "NOK", "DKK"],
    &["zł", "PLN"],
    &["Kč", "CZK"],
    &["Ft", "HUF"],
    &["₽", "руб.", "RUB"],
    &["₴", "UAH"],
    &["₺", "TL", "TRY"],
    &["R$", "BRL"],
    &["CA$", "C$", "CAD"],
    &["A$", "AU$", "AUD"],
    &["NZ$", "NZD"],
    &["HK$", "HKD"],
    &["S$", "SGD"],
    &["NT$", "TWD"],
    &["MX$", "MXN"],
    &["Rp", "IDR"],
    &["₪", "ILS"],
    &["₫", "VND"],
    &["₱", "PHP"],
    &["฿", "THB"],
    &["₦", "NGN"],
];
/// It follows the currencies that go with a decimal point.
const PERCENT: u8 = 5;
/// Each with its power of ten.
const MAGNITUDES: &[(&str, i32)] = &[
    ("million", 6),
    ("billion", 9),
    ("trillion", 12),
    ("万亿", 12),
    ("万", 4),
    ("萬", 4),
    ("亿", 8),
    ("億", 8),
];
/// With no currency, `5m` may be a length and `12B` a seat.
const MAGNITUDES_OF_MONEY: &[(&str, i32)] =
    &[("k", 3), ("K", 3), ("m", 6), ("M", 6), ("bn", 9), ("B", 9), ("tn", 12), ("T", 12)];

const LONGEST: usize = 64;
/// A double holds any whole number of this many digits.
const EXACT_DIGITS: usize = 15;
const PHONE_DIGITS: usize = 9;

pub fn unit_name(unit: u8) -> &'static str {
    UNITS[usize::from(unit)][0]
}

/// What stands before and after the digits.
#[derive(Default)]
struct Affixes {
    is_negative: bool,
    unit: Option<u8>,
    /// The power of ten that they multiply it by.
    power: i32,
}

impl Affixes {
    fn read(before: &str, after: &str) -> Option<Self> {
        let scaled = |&(name, power): &(&str, i32)| {
            let affixes = Self::read_unscaled(before, after.trim_start().strip_prefix(name)?)?;
            (affixes.unit != Some(PERCENT)).then_some(Self { power, ..affixes })
        };
        Self::read_unscaled(before, after)
            .or_else(|| MAGNITUDES.iter().find_map(scaled))
            .or_else(|| MAGNITUDES_OF_MONEY.iter().find_map(scaled).filter(|it| it.unit.is_some()))
    }

    fn read_unscaled(before: &str, after: &str) -> Option<Self> {
        let is_minus = |c: char| matches!(c, '-' | '−' | '–');
        let is_sign = |c: char| is_minus(c) || c.is_whitespace() || matches!(c, '+' | '(' | ')');
        let unit = match (before.trim_matches(is_sign), after.trim_matches(is_sign)) {
            ("", "") => None,
            // `USD-100` is a sum, and `PHP100` may as well be a course.
            (unit, "")
                if before.ends_with(|c: char| c.is_ascii_uppercase()) && !unit.is_empty() =>
            {
                return None;
            }
            (unit, "") | ("", unit) => {
                Some(UNITS.iter().position(|all| all.contains(&unit))? as u8)
            }
            _ => return None,
        };
        let is_bracketed = before.contains('(');
        let is_balanced = is_bracketed == after.contains(')');
        let is_stray = before.contains(')') || after.contains(['(', '+']);
        let minuses = before.matches(is_minus).count() + after.matches(is_minus).count();
        let (is_negative, power) =
            (is_bracketed || minuses == 1, if unit == Some(PERCENT) { -2 } else { 0 });
        (is_balanced && !is_stray && minuses <= 1).then_some(Self { is_negative, unit, power })
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Groups of three, or of two before the last as in India.
fn is_grouped(whole: &str, mark: char) -> bool {
    let is_mark = |c: &char| *c == mark || matches!(c, '\'' | '’') || c.is_whitespace();
    let Some(used) = whole.chars().find(|c| !c.is_ascii_digit()).filter(is_mark) else {
        return false;
    };
    let mut groups = whole.split(used);
    let (first, last) = (groups.next().unwrap_or_default(), groups.next_back().unwrap_or_default());
    let is_middle = |group: &str| group.len() == 3 || (group.len() == 2 && used == ',');
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && last.len() == 3
        && groups.all(is_middle)
        && whole.split(used).all(is_digits)
}

/// NaN if these are not its marks. The digits are parsed once, so the result is the nearest double.
fn value_with(digits: &str, [decimal, grouping]: [char; 2], exponent: i32) -> f64 {
    let (whole, fraction) = digits.split_once(decimal).unwrap_or((digits, ""));
    if !is_digits(fraction) || !(is_digits(whole) || is_grouped(whole, grouping)) {
        return f64::NAN;
    }
    if exponent == 0 && decimal == '.' && is_digits(whole) {
        return digits.parse().unwrap_or(f64::NAN);
    }
    let whole = whole.replace(|c: char| !c.is_ascii_digit(), "");
    let value = format!("{whole}.{fraction}e{exponent}").parse::<f64>();
    value.ok().filter(|value| value.is_finite()).unwrap_or(f64::NAN)
}

/// Chinese and Japanese keyboards type wide forms of ASCII.
pub fn narrowed(text: &str) -> Cow<'_, str> {
    let narrow =
        |c: char| matches!(c, '！'..='～').then(|| char::from((u32::from(c) - 0xfee0) as u8));
    match !text.is_ascii() && text.chars().any(|c| narrow(c).is_some()) {
        true => text.chars().map(|c| narrow(c).unwrap_or(c)).collect(),
        false => text.into(),
    }
}

/// Most cells are as `1234` and `-12.5` are, which only one convention writes.
pub fn plain(text: &str) -> Option<Ways> {
    let digits = text.strip_prefix('-').unwrap_or(text).as_bytes();
    if digits.len() > EXACT_DIGITS || matches!(digits, [] | [b'0', b'0'..=b'9', ..] | [.., b'.']) {
        return None;
    }
    let (mut all, mut divisor) = (0u64, None);
    for byte in digits {
        match (byte, &mut divisor) {
            (b'0'..=b'9', divisor) => {
                all = all * 10 + u64::from(byte - b'0');
                divisor.iter_mut().for_each(|divisor| *divisor *= 10);
            }
            (b'.', None) => divisor = Some(1u64),
            _ => return None,
        }
    }
    // Both are exact, so their quotient is the nearest double.
    let size = all as f64 / divisor.unwrap_or(1) as f64;
    let value = if digits.len() < text.len() { 0.0 - size } else { size };
    match divisor {
        None => Some(Ways::only(value)),
        Some(1000) => None,
        Some(_) => Some(Ways { values: [value, f64::NAN], ..Ways::only(value) }),
    }
}

/// Its first way has a decimal point, and its second a decimal comma.
pub fn parse(text: &str) -> Option<Parsed> {
    let bytes = Some(text.as_bytes()).filter(|bytes| bytes.len() <= LONGEST)?;
    let first = bytes.iter().position(u8::is_ascii_digit)?;
    let end = bytes.iter().rposition(u8::is_ascii_digit)? + 1;
    let opens_with_mark = matches!(bytes[..first], [.., b'.' | b','])
        && !matches!(bytes[..first], [.., b'a'..=b'z', _]);
    let start = first - usize::from(opens_with_mark);
    let (before, body, after) = (&text[..start], &text[start..end], &text[end..]);
    let Affixes { is_negative, unit, power } = match (before, after) {
        ("", "") => Affixes::default(),
        _ => Affixes::read(before, after)?,
    };
    if text.parse::<Ipv4Addr>().is_ok() {
        return None;
    }
    let is_whole = is_digits(body);
    let is_code = (body.len() > 1 && body.starts_with('0'))
        || body.len() > EXACT_DIGITS
        || (before == "+" && body.len() >= PHONE_DIGITS);
    if is_whole && is_code && unit.is_none() {
        return Some(Parsed::Code);
    }
    let (digits, exponent) = match body.bytes().position(|byte| matches!(byte, b'e' | b'E')) {
        Some(at) => (&body[..at], i32::from(body[at + 1..].parse::<i16>().ok()?)),
        None => (body, 0),
    };
    let exponent = exponent + power;
    let point = value_with(digits, ['.', ','], exponent);
    let comma = if is_whole { point } else { value_with(digits, [',', '.'], exponent) };
    let values = [point, comma].map(|value| if is_negative { 0.0 - value } else { value });
    let leans_first = unit.is_some_and(|unit| unit < PERCENT) && digits.contains(',');
    (!point.is_nan() || !comma.is_nan()).then_some(Parsed::Number(Ways {
        values,
        leans_first,
        unit,
        ..Ways::only(point)
    }))
}
