//! Numbers as reports spell them.

/// Such as `1 piece` or `2 pieces`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Such as `3 of 9 (33.3%)`. It rounds down, so that 100% means all.
pub fn share(part: u64, all: u64) -> String {
    let thousandths = 1000 * part / all;
    format!("{part} of {all} ({}.{}%)", thousandths / 10, thousandths % 10)
}

/// Such as `2.5 hours`.
pub fn span(seconds: f64) -> String {
    let units =
        [("years", 365.25 * 86400.0), ("days", 86400.0), ("hours", 3600.0), ("minutes", 60.0)];
    let unit = units.into_iter().find(|&(_, length)| seconds >= 2.0 * length);
    let (name, length) = unit.unwrap_or(("seconds", 1.0));
    // An empty sum is −0.
    format!("{:.1} {name}", seconds.abs() / length)
}
