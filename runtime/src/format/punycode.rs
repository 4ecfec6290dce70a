//! Punycode of RFC 3492, for single labels.
//!
//! A label is its ASCII characters and then a number for each other one, in rising order of code
//! points. That *delta* says how far to go on from the last insertion, through all positions for
//! each code point. The *bias* adapts the length of the digits to the deltas so far.

const BASE: u32 = 36;
const FIRST_POINT: u32 = 128;
const FIRST_BIAS: u32 = 72;

/// The thresholds below which a digit ends a number, by position.
fn thresholds(bias: u32) -> impl Iterator<Item = u32> {
    (1..).map(move |position: u32| (position * BASE).saturating_sub(bias).clamp(1, 26))
}

/// The function `adapt` of section 6.1, with its constants.
fn next_bias(delta: u32, length: u32, is_first: bool) -> u32 {
    let mut delta = delta / if is_first { 700 } else { 2 };
    delta += delta / length;
    let mut bias = 0;
    while delta > 455 {
        delta /= BASE - 1;
        bias += BASE;
    }
    bias + BASE * delta / (delta + 38)
}

/// Decodes what follows `xn--`, which must be in lower case.
pub(super) fn decode(text: &str) -> Option<Vec<char>> {
    let (basic, deltas) = text
        .rsplit_once('-')
        .filter(|(basic, _)| !basic.is_empty())
        .unwrap_or(("", text));
    let mut label: Vec<char> = basic.chars().collect();
    // Punycode counts the letters first and the digits after them.
    let mut digits = deltas
        .chars()
        .map(|c| Some((c.to_digit(BASE)? + 26) % BASE))
        .peekable();
    let mut point = FIRST_POINT;
    let mut index = 0_u32;
    let mut bias = FIRST_BIAS;
    while digits.peek().is_some() {
        let mut delta = 0_u32;
        let mut weight = 1_u32;
        for threshold in thresholds(bias) {
            let digit = digits.next()??;
            delta = delta.checked_add(digit.checked_mul(weight)?)?;
            if digit < threshold {
                break;
            }
            weight = weight.checked_mul(BASE - threshold)?;
        }
        let length = label.len() as u32 + 1;
        bias = next_bias(delta, length, index == 0);
        index = index.checked_add(delta)?;
        point = point.checked_add(index / length)?;
        index %= length;
        label.insert(index as usize, char::from_u32(point)?);
        index += 1;
    }
    Some(label)
}

/// The length of what would follow `xn--` for a label of at most 63 characters.
pub(super) fn encoded_length(label: &[char]) -> usize {
    let basic = label.iter().filter(|c| c.is_ascii()).count();
    let mut insertions: Vec<(char, usize)> = label
        .iter()
        .copied()
        .zip(0..)
        .filter(|(c, _)| !c.is_ascii())
        .collect();
    insertions.sort_unstable();
    let mut total = basic + usize::from(basic > 0);
    let mut point = FIRST_POINT;
    let mut index = 0;
    let mut bias = FIRST_BIAS;
    for (length, (character, at)) in (basic as u32 + 1..).zip(insertions) {
        let position = label[..at]
            .iter()
            .filter(|&&other| other <= character)
            .count() as u32;
        let mut delta = (u32::from(character) - point) * length + position - index;
        let digit_thresholds = thresholds(bias);
        bias = next_bias(delta, length, index == 0);
        for threshold in digit_thresholds {
            total += 1;
            if delta < threshold {
                break;
            }
            delta = (delta - threshold) / (BASE - threshold);
        }
        point = character.into();
        index = position + 1;
    }
    total
}
