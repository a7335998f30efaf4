//! The pure part of Inlay, shared by the host and the card.
//!
//! Argument text flows one way: [`decoder`] → [`source`] → [`arguments`] → [`call`].

pub mod arguments;
pub mod call;
pub mod decoder;
pub mod inert;
pub mod libraries;
pub mod limits;
pub mod live;
pub mod report;
pub mod saved;
pub mod source;
pub mod tags;
pub mod theme;
pub mod wire;

/// Parses a decimal number, to within a few units in the last place. An exact parser would add
/// 5 KB of tables to the card's download, for heights and colours that are then rounded.
pub fn number(text: &str) -> Option<f64> {
    let (sign, text) = text.strip_prefix('-').map_or((1.0, text), |rest| (-1.0, rest));
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    (!whole.is_empty() && is_digits(whole) && is_digits(fraction)).then_some(())?;
    let fraction = limits::clip(fraction, 30);
    let all = whole.bytes().chain(fraction.bytes());
    let value = all.fold(0.0, |value, digit| value * 10.0 + f64::from(digit - b'0'));
    // Within this range the divisor is neither zero nor infinite, so the result is a number.
    let places = (fraction.len() as i32).saturating_sub(exponent.parse().ok()?).clamp(-300, 300);
    Some(sign * value / 10_f64.powi(places))
}

/// Puts `values` in place of each `{}` in turn. A value that holds `{}` stays as it is.
pub fn fill(template: &str, values: &[&str]) -> String {
    let values = values.iter().copied().chain(std::iter::repeat(""));
    template.split("{}").zip(values).flat_map(|(text, value)| [text, value]).collect()
}
