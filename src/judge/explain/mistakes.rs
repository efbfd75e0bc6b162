//! Names the classic mistake that gives exactly an answer's wrong counts.

use crate::judge::answer::Answer;
use crate::judge::board;
use crate::judge::code::regex;
use crate::judge::judges::Format;
use crate::judge::verdict::{Outcome, Verdict};

use super::search::Tested::{Always, Never, RowBefore};
use super::search::{self, Board, MAX_N, Rules, TRUE_RULES};
use crate::judge::choice::function_name;

/// One count that an answer gave.
struct Count {
    board: Board,
    given: u64,
    right: u64,
    /// The sum of the right counts that may have come before it in the same process.
    earlier: u64,
}

/// The count that a program with some mistake gives.
type Variant = fn(&Count) -> u64;

const KEPT_TOTAL: &str = "the counts fit a total that is kept from an earlier call";

/// Each sentence, with the ways in which people make that mistake.
const MISTAKES: &[(&str, &[Variant])] = &[
    (
        "the counts fit a search that never tests the diagonals",
        &[|c| c.under([Always, Never, Never])],
    ),
    (
        "the counts fit a search that tests the diagonals in only one direction",
        &[|c| c.under([Always, Always, Never]), |c| c.under([Always, Never, Always])],
    ),
    (
        "the counts fit a search that tests a queen against only the row before, and not all earlier rows",
        &[|c| c.under([Always, RowBefore, RowBefore]), |c| c.under([RowBefore; 3])],
    ),
    (KEPT_TOTAL, &[|c| c.earlier + c.right]),
    (
        "the counts fit a search that leaves out mirror images; a solution and its mirror image both count",
        &[
            |c| c.right / 2,
            |c| c.right.div_ceil(2),
            Count::left_half,
            |c| c.left_half() + c.middle(),
        ],
    ),
    (
        "the counts fit a search that counts mirror images twice; to double a count, search only left of the middle in the first row",
        &[|c| 2 * c.right, |c| 2 * (c.left_half() + c.middle())],
    ),
    (
        "the counts fit a search that doubles the left half for its mirror images, but leaves out the middle column",
        &[|c| 2 * c.left_half()],
    ),
    (
        "the counts are of solutions up to symmetry; each rotation and reflection counts as a solution of its own",
        &[|c| search::count_distinct(c.board.n)],
    ),
];

impl Count {
    fn under(&self, rules: Rules) -> u64 {
        self.board.count(rules, 0..self.board.n)
    }

    fn left_half(&self) -> u64 {
        self.board.count(TRUE_RULES, 0..self.board.n / 2)
    }

    fn middle(&self) -> u64 {
        self.board.count(TRUE_RULES, self.board.n / 2..self.board.n.div_ceil(2))
    }
}

/// The sentence for the one mistake that fits every count, if the counts of two boards or more are wrong.
pub fn name(outcomes: &[Outcome], format: Format, answer: Option<&Answer>) -> Option<&'static str> {
    let mut counts = counts(outcomes, format)?;
    // Most mistakes are then ruled out by a search that takes no time.
    counts.sort_by_key(|count| count.board.n);
    let (searched, larger) =
        counts.split_at(counts.partition_point(|count| count.board.n <= MAX_N));
    let mut wrong = searched.iter().filter(|count| count.given != count.right);
    let first = wrong.next()?;
    // Larger boards are not searched. But none of the mistakes is right on one of odd size.
    let is_right_later =
        larger.iter().any(|count| count.given == count.right && count.board.n % 2 == 1);
    if !wrong.any(|other| other.board != first.board) || is_right_later {
        return None;
    }
    let fits = |variant: &dyn Fn(&Count) -> u64| {
        searched.iter().all(|count| count.given == variant(count))
    };
    if answer
        .map(totals_of_trial_calls)
        .into_iter()
        .flatten()
        .any(|kept| fits(&|count| kept + count.right))
    {
        return Some(KEPT_TOTAL);
    }
    let mut fitting =
        MISTAKES.iter().filter(|(_, variants)| variants.iter().any(|variant| fits(variant)));
    fitting.next().filter(|_| fitting.next().is_none()).map(|&(sentence, _)| sentence)
}

/// What each call such as `solution(4)` in the file leaves in a global, and what they all leave.
fn totals_of_trial_calls(answer: &Answer) -> Vec<u64> {
    let Some((text, name)) =
        answer.source.to_run.as_ref().zip(function_name(&answer.source.code, answer.judge))
    else {
        return Vec::new();
    };
    let call = regex(&format!(r"\b{name}\((\d+)\)"));
    let sizes = call.captures_iter(text).filter_map(|found| found[1].parse().ok());
    let total = |n| Board { n, blocked: Vec::new() }.count(TRUE_RULES, 0..n);
    let mut totals: Vec<u64> = sizes.filter(|&n| n <= MAX_N).map(total).collect();
    totals.push(totals.iter().sum());
    totals
}

/// `None` if some output that was compared holds no count.
fn counts(outcomes: &[Outcome], format: Format) -> Option<Vec<Count>> {
    let (mut counts, mut earlier) = (Vec::new(), 0);
    for outcome in outcomes
        .iter()
        .filter(|outcome| matches!(outcome.verdict, Verdict::Ok | Verdict::WrongAnswer))
    {
        let boards = boards_in_input(outcome, format)?;
        let given = counts_in(&String::from_utf8_lossy(outcome.actual.as_ref()?), format)?;
        let right =
            counts_in(&outcome.expected, format).filter(|right| right.len() == given.len())?;
        if format == Format::ManyBoards {
            earlier = 0;
        }
        for ((board, given), right) in boards.into_iter().zip(given).zip(right) {
            counts.push(Count { board, given: given.into(), right: right.into(), earlier });
            earlier += u64::from(right);
        }
    }
    Some(counts)
}

/// A count too large for 32 bits, or a negative one that has wrapped, is stored as the largest value.
fn counts_in(output: &str, format: Format) -> Option<Vec<u32>> {
    let count =
        |word: &str| word.parse::<i128>().ok().map(|count| count.try_into().unwrap_or(u32::MAX));
    match format {
        Format::AllBoards => Some(vec![board::parse_list(output)?.len() as u32]),
        Format::FirstThree => Some(vec![count(output.split_whitespace().last()?)?]),
        _ => output.split_whitespace().map(count).collect(),
    }
}

fn boards_in_input(outcome: &Outcome, format: Format) -> Option<Vec<Board>> {
    if !matches!(format, Format::Drawn | Format::ManyBoards) {
        return Some(vec![Board { n: outcome.case.n? as usize, blocked: Vec::new() }]);
    }
    let mut input = Vec::new();
    outcome.case.write_clean_input(&mut input).ok()?;
    let input = String::from_utf8(input).ok()?;
    if format == Format::Drawn {
        let squares = input
            .lines()
            .enumerate()
            .flat_map(|(row, text)| text.match_indices('*').map(move |(column, _)| (row, column)));
        return Some(vec![Board { n: input.lines().count(), blocked: squares.collect() }]);
    }
    let numbers: Vec<usize> =
        input.split_whitespace().map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let (mut pairs, mut boards) =
        (numbers.chunks_exact(2).map(|pair| (pair[0], pair[1])), Vec::new());
    while let Some((n @ 1.., holes)) = pairs.next() {
        boards.push(Board { n, blocked: pairs.by_ref().take(holes).collect() });
    }
    Some(boards)
}
