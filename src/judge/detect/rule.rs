//! Narrows our problems down to the one that a file answers, and says what a search does with the file.

use super::clues::{self, Clues, FileKind, Site};
use super::risk;
use crate::judge::error::Error;
use crate::judge::excerpt::escaped;
use crate::judge::problems::{PROBLEMS, Problem, Style};
use crate::judge::source::{marked_region, regex};

/// The problem that a file is judged as.
pub struct Choice {
    pub problem: &'static Problem,
    /// The clue that chose the problem, in words.
    pub reason: String,
}

/// The problems that a file's clues leave, and why.
pub struct Narrowed {
    /// Empty if the file is clearly for another problem. Several if the clues are too few, or
    /// conflict.
    problems: Vec<&'static Problem>,
    reason: String,
    /// Whether a number, a title or the file's text names the problem, and not only its site.
    is_named: bool,
}

impl Narrowed {
    /// Keeps the problems that both fit the code and are `named` by a clue. If the code and the
    /// clue conflict, it keeps the problems of both.
    fn new(fitting: &[&'static Problem], named: &[&'static Problem], clue: String) -> Self {
        let problems: Vec<_> = fitting.iter().copied().filter(|it| named.contains(it)).collect();
        if problems.is_empty() && !named.is_empty() {
            let reason = clue + ", but the code has another site's form";
            return Self { problems: [named, fitting].concat(), reason, is_named: false };
        }
        Self { problems, reason: clue, is_named: false }
    }

    /// The one problem that is left. Fails if there is none, or several.
    pub fn choice(self) -> Result<Choice, Error> {
        match self.problems[..] {
            [] => Err(Error::OtherProblem(self.reason)),
            [problem] => Ok(Choice { problem, reason: self.reason }),
            _ => Err(Error::UnclearProblem(self.reason)),
        }
    }
}

/// Applies the clues from the strongest to the weakest: code, number, title, site, and what the text cites.
pub fn narrow(clues: &Clues) -> Narrowed {
    let fitting: Vec<_> = PROBLEMS.iter().filter(|problem| clues.fits(problem)).collect();
    let narrowed = by_number(clues, &fitting).or_else(|| by_title(clues, &fitting));
    narrowed.unwrap_or_else(|| by_site(clues, fitting))
}

/// Narrows by a problem's number in the path. One of ours counts if it is in the name of the file
/// or its folder, or if no other problem's number is nearer to the file.
fn by_number(clues: &Clues, fitting: &[&'static Problem]) -> Option<Narrowed> {
    const NEAR: usize = 2;
    let mut names = clues.names.iter().enumerate();
    let other = names.find_map(|(place, name)| Some((place, problem_number(clues, name)?)));
    for name in clues.names.iter().take(other.map_or(usize::MAX, |(place, _)| NEAR.max(place + 1)))
    {
        let is_there = |it: &&Problem| clues::has_number(name, it) && is_our_number(clues, it);
        if let Some(problem) = PROBLEMS.iter().find(is_there) {
            let clue = cite(clues, name, problem.number?);
            return Some(Narrowed { is_named: true, ..Narrowed::new(fitting, &[problem], clue) });
        }
    }
    let (_, number) =
        other.filter(|&(place, _)| place < NEAR && clues.leetcode_function().is_none())?;
    Some(Narrowed::new(&[], &[], format!("it is problem {number}")))
}

/// Whether the number of `problem` means that problem here. Other sites may have the same number.
fn is_our_number(clues: &Clues, problem: &Problem) -> bool {
    let on_site = clues.site.as_ref().map(|site| &site.problems[..]);
    let is_own_site = on_site.is_some_and(|problems| problems.contains(&problem));
    let takes_code = |all: &[&Problem]| all.is_empty() || all.iter().any(|it| clues.fits(it));
    if !is_own_site && on_site.is_some_and(takes_code) && !clues.has_queen() {
        return false;
    }
    let has_its_form = problem.style == Style::Stdin || clues.defines.contains(&problem);
    let is_confirmed =
        clues.has_title(problem) || (is_own_site && (has_its_form || clues.has_queen()));
    !problem.is_number_common || (clues.fits(problem) && is_confirmed)
}

/// Narrows by a title that only one of our problems has, except on a site whose rules we lack.
fn by_title(clues: &Clues, fitting: &[&'static Problem]) -> Option<Narrowed> {
    if clues.site.as_ref().is_some_and(|site| site.problems.is_empty()) {
        return None;
    }
    let path = clues.names[..clues.names.len().min(clues::NEAR_NAMES)].join("/");
    let has_own_title = |problem: &Problem| {
        PROBLEMS.iter().filter(|other| other.title_pattern == problem.title_pattern).count() == 1
    };
    let problem =
        fitting.iter().find(|it| has_own_title(it) && regex(it.title_pattern).is_match(&path))?;
    Some(Narrowed {
        problems: vec![problem],
        reason: "the path has its title".into(),
        is_named: true,
    })
}

fn by_site(clues: &Clues, fitting: Vec<&'static Problem>) -> Narrowed {
    const BY_FUNCTION: &str = "the file has the function that it calls";
    let narrowed = match &clues.site {
        Some(Site { name, word, problems }) if !problems.is_empty() => {
            Narrowed::new(&fitting, problems, cite(clues, name, word))
        }
        Some(Site { name, word, .. }) if clues.reads_input || clues.defines.is_empty() => {
            Narrowed::new(&[], &[], cite(clues, name, word) + ", a site whose rules we lack")
        }
        _ if fitting.len() == 1 => Narrowed::new(&fitting, &fitting, BY_FUNCTION.into()),
        _ => Narrowed::new(&fitting, &fitting, "its path names no site".into()),
    };
    let is_cited = |it: &&Problem| narrowed.problems.contains(it) && clues.cites(it);
    if let Some(problem) = fitting.into_iter().find(is_cited) {
        let reason = "the file has its address, or its site and number".into();
        return Narrowed { problems: vec![problem], reason, is_named: true };
    }
    let leetcode = clues.leetcode_function().filter(|_| narrowed.problems.len() != 1);
    leetcode.map_or(narrowed, |it| Narrowed::new(&[it], &[it], BY_FUNCTION.into()))
}

/// The number of any problem in this name. Most have four or five digits. A name with two such
/// numbers is a range of problems, and gives `None`.
fn problem_number(clues: &Clues, name: &str) -> Option<u32> {
    let mut numbers = clues::numbers(name).flat_map(str::parse).filter(|number| match number {
        // These are years. The next are dates from October to December, if our title stands beside
        // them.
        2000..2100 => false,
        1001..=1231 => !clues::has_any_title(&clues.title_names),
        _ => (1000..100_000).contains(number),
    });
    numbers.next().filter(|_| numbers.next().is_none())
}

fn cite(clues: &Clues, name: &str, word: &str) -> String {
    if clues.shown_path.contains(name) {
        format!("the path has `{word}`")
    } else {
        format!("it lies in the folder `{}`", escaped(name))
    }
}

/// What a search does with a file.
pub enum Treatment {
    /// The file is, or may be, an answer. If there is an error, the file is not judged, so the run
    /// cannot pass.
    Take(Option<Error>),
    /// The file is only named in the report, with this reason.
    List(String),
    /// The file has nothing to do with N-Queens.
    Skip,
}

/// Decides what a search does with a file that may be about N-Queens. With `only`, the answers to
/// other problems are just listed.
pub fn treat(clues: &Clues, text: &str, only: Option<&Problem>) -> Treatment {
    let list = |reason: &str| Treatment::List(reason.into());
    let narrowed = narrow(clues);
    let problems = &narrowed.problems[..];
    if problems.is_empty() {
        return list(&narrowed.reason);
    }
    let is_named_after_one = problems.iter().any(|problem| clues.is_named_after(problem));
    let is_ours = narrowed.is_named
        || clues.leetcode_function().is_some()
        || match problems {
            [_] if is_named_after_one => true,
            [problem] if problem.style == Style::Stdin => clues.has_title(problem),
            [problem] => clues.has_queen() && !problem.style.is_leetcode(),
            _ => false,
        };
    let may_be_ours = is_ours || (clues.reads_input && clues::has_any_title(&clues.title_names));
    if !may_be_ours {
        return list("nothing shows which problem it is");
    }

    // A problem's folder may also hold a test, a compiled answer, or a program that makes input.
    let may_be_helper = matches!(clues.kind, FileKind::Executable)
        || (!is_named_after_one && clues.defines.is_empty());
    match (problems, only, why_unsafe(clues.kind, text, problems)) {
        (.., Some(reason)) if may_be_helper => list(&Error::NotRunBySearch(reason).to_string()),
        _ if may_be_helper && !clues.has_form() => {
            list("it reads no input, and lacks our problems' functions")
        }
        (_, Some(only), _) if !problems.contains(&only) => list("it is not the problem of --as"),
        (.., Some(reason)) => Treatment::Take(Some(Error::NotRunBySearch(reason))),
        ([problem], None, _) if !is_ours => Treatment::Take(Some(Error::OtherTitle(problem.title))),
        _ => Treatment::Take(None),
    }
}

/// Why a search must not run this file as an answer to any of `problems`.
fn why_unsafe(kind: FileKind, text: &str, problems: &[&Problem]) -> Option<String> {
    match kind {
        FileKind::Script | FileKind::Executable => {
            Some("a search runs no script or executable".into())
        }
        FileKind::Source(language) => {
            let runs_region = problems.iter().all(|problem| problem.style.is_leetcode());
            let run = if runs_region { marked_region(text) } else { text.into() };
            risk::find(&run, language)
        }
        // The judge cannot run these at all.
        FileKind::OtherLanguage | FileKind::Misnamed => None,
    }
}
