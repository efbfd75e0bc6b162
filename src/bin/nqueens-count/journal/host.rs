//! A machine's name, and what a journal records for it.

use std::str::FromStr;

/// This machine, or one that the user has named.
#[derive(Clone, Debug)]
pub struct Host {
    pub name: String,
    /// What a journal records: the name itself if the user gave it, and otherwise its label.
    pub recorded: String,
}

impl Host {
    /// This machine. Journals record its label and not its name, because they get published.
    pub fn of_this_machine() -> Self {
        let name = hostname::get().unwrap_or_default().to_string_lossy().into_owned();
        Self { recorded: label(&name), name }
    }

    /// What stands for the name in public. A name that is a label already stays as it is.
    pub fn label(&self) -> String {
        let digits = self.name.strip_prefix("host-").unwrap_or_default();
        let is_label = digits.len() == 8 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        if is_label { self.name.clone() } else { label(&self.name) }
    }

    /// Whether a run with this `host` field ran here. Either side may have the name or the label.
    pub fn matches(&self, recorded: &str) -> bool {
        recorded == self.name || recorded == label(&self.name) || label(recorded) == self.name
    }
}

/// The label of a name. This rule must not change, or `--ignore-host NAME` would miss the runs of
/// earlier releases.
fn label(name: &str) -> String {
    format!("host-{:08x}", crc32fast::hash(name.as_bytes()))
}

impl FromStr for Host {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let fits = (1..=255).contains(&name.len()) && name.chars().all(|c| c.is_ascii_graphic());
        fits.then(|| Self { name: name.into(), recorded: name.into() })
            .ok_or("expected 1 to 255 ASCII letters, digits or signs, with no space")
    }
}
