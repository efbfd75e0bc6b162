//! Sets of numbers as text, such as `1-4,7`: the form of journals and of `sbatch --array`.

use std::ops::Range;

use rangemap::RangeSet;

pub fn set(numbers: impl IntoIterator<Item = u64>) -> RangeSet<u64> {
    numbers.into_iter().map(|number| number..number + 1).collect()
}

/// Writes ranges as text, such as `1-4,7`.
pub fn format(ranges: impl IntoIterator<Item = Range<u64>>) -> String {
    let spell = |Range { start, end }| match end - 1 {
        last if last == start => format!("{start}"),
        last => format!("{start}-{last}"),
    };
    ranges.into_iter().map(spell).collect::<Vec<_>>().join(",")
}

/// Reads ranges such as `1-4,7`. None of them is empty, but they may overlap.
pub fn parse(text: &str) -> Option<Vec<Range<u64>>> {
    let range = |text: &str| {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let range = first.parse().ok()?..last.parse::<u64>().ok()?.checked_add(1)?;
        (!range.is_empty()).then_some(range)
    };
    text.split(',').map(range).collect()
}

pub fn overlap(a: &Range<u64>, b: &Range<u64>) -> bool {
    a.start < b.end && b.start < a.end
}

/// How many numbers the ranges hold, if they do not overlap.
pub fn len<'a>(ranges: impl IntoIterator<Item = &'a Range<u64>>) -> u64 {
    ranges.into_iter().map(|range| range.end - range.start).sum()
}
