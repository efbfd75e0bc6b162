//! Reads the counts that an answer gave, and the boards that they were for.

use super::model::{MAX_N, Squares};
use crate::judge::problems::Format;
use crate::judge::source::regex;
use crate::judge::verdict::{self, Outcome, Verdict};

/// One count that an answer gave.
#[derive(Clone, Copy, Default)]
pub struct Count {
    pub n: usize,
    /// The board's blocked squares. `None` on a site whose boards have none.
    pub blocked: Option<Squares>,
    /// The blocked squares of this board and of all the earlier boards in the same process.
    pub ever_blocked: Squares,
    pub given: i128,
    pub right: i128,
    /// The count that the same process gave for the board before.
    pub given_before: i128,
}

fn compared(outcomes: &[Outcome]) -> impl Iterator<Item = &Outcome> {
    outcomes.iter().filter(|outcome| matches!(outcome.verdict, Verdict::Ok | Verdict::WrongAnswer))
}

/// Each count that the answer gave in these outcomes. `None` if some output holds no count.
pub fn given(outcomes: &[Outcome], format: Format, is_one_process: bool) -> Option<Vec<Count>> {
    let mut counts = Vec::new();
    let mut before = Count::default();
    for outcome in compared(outcomes) {
        let mut input = Vec::new();
        let boards = match format {
            Format::Drawn | Format::ManyBoards => {
                outcome.case.write_clean_input(&mut input).ok()?;
                blocked_boards(str::from_utf8(&input).ok()?, format)?
            }
            _ => vec![(outcome.case.n? as usize, None)],
        };
        let given = counts_in(&String::from_utf8_lossy(outcome.actual.as_ref()?), format)?;
        let right =
            counts_in(&outcome.expected, format).filter(|right| right.len() == given.len())?;
        if !is_one_process {
            before = Count::default();
        }
        for (((n, blocked), given), right) in boards.into_iter().zip(given).zip(right) {
            let ever_blocked = std::array::from_fn(|row| {
                before.ever_blocked[row] | blocked.unwrap_or_default()[row]
            });
            before = Count { n, blocked, ever_blocked, given, right, given_before: before.given };
            counts.push(before);
        }
    }
    Some(counts)
}

fn counts_in(output: &str, format: Format) -> Option<Vec<i128>> {
    let count = |word: &str| word.parse::<i64>().ok().map(i128::from);
    match format {
        Format::AllBoards => Some(vec![verdict::parse_boards(output)?.len() as i128]),
        Format::FirstThree => {
            Some(vec![count(output.lines().rfind(|line| !line.trim().is_empty())?.trim())?])
        }
        _ => output.split_whitespace().map(count).collect(),
    }
}

/// The counts that are not right.
pub fn wrong(counts: &[Count]) -> impl Iterator<Item = &Count> {
    counts.iter().filter(|count| count.given != count.right)
}

/// Whether the answer gave nothing but 0 and 1. Many mistakes give such counts.
pub fn are_all_0_or_1(counts: &[Count]) -> bool {
    counts.iter().all(|count| matches!(count.given, 0 | 1))
}

/// Whether two different boards got wrong counts. One is too little to tell a mistake by.
pub fn has_two_wrong_boards(counts: &[Count]) -> bool {
    let mut boards = wrong(counts).map(|count| (count.n, count.blocked));
    boards.next().is_some_and(|first| boards.any(|other| other != first))
}

/// Says whether the wrong counts are too many or too few. It names no cause, since none is known.
pub fn too_many_or_few(counts: &[Count]) -> Option<String> {
    let side = |count: &Count| if count.given > count.right { "too many" } else { "too few" };
    let wrong: Vec<_> = wrong(counts).collect();
    let (first, later) = wrong.split_first()?;
    let rest = match later.iter().find(|count| side(count) != side(first)) {
        Some(other) => format!(", but a later count is {}", side(other)),
        None if later.is_empty() => String::new(),
        None => ", and so is each later count that is wrong".into(),
    };
    Some(format!("{} is {}{rest}", first.given, side(first)))
}

/// The size and the blocked squares of each board in an input.
fn blocked_boards(input: &str, format: Format) -> Option<Vec<(usize, Option<Squares>)>> {
    let board = |n, squares: &mut dyn Iterator<Item = (usize, usize)>| {
        let mut blocked = Squares::default();
        for (row, column) in squares {
            *blocked.get_mut(row)? |= (column < MAX_N).then(|| 1 << column)?;
        }
        Some((n, Some(blocked)))
    };
    if format == Format::Drawn {
        let rows = input.lines().enumerate();
        let mut squares = rows
            .flat_map(|(row, text)| text.match_indices('*').map(move |(column, _)| (row, column)));
        return Some(vec![board(input.lines().count(), &mut squares)?]);
    }
    let numbers: Vec<usize> =
        input.split_whitespace().map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let mut pairs = numbers.chunks_exact(2).map(|pair| (pair[0], pair[1]));
    let mut boards = Vec::new();
    while let Some((n @ 1.., holes)) = pairs.next() {
        boards.push(board(n, &mut pairs.by_ref().take(holes))?);
    }
    Some(boards)
}

/// A hint if every wrong output has the right numbers in order, and begins or ends with them.
pub fn among_other_text(outcomes: &[Outcome], format: Format) -> Option<String> {
    let numbers = |text: &str| {
        regex(r"-?\d+").find_iter(text).map(|number| number.as_str().to_owned()).collect::<Vec<_>>()
    };
    let wrong: Vec<_> =
        compared(outcomes).filter(|outcome| outcome.verdict != Verdict::Ok).collect();
    let ends_that_agree = |outcome: &&Outcome| {
        let actual = String::from_utf8_lossy(outcome.actual.as_deref()?);
        let (expected, found) = (numbers(&outcome.expected), numbers(&actual));
        let mut rest = found.iter();
        let has_more = actual.split_whitespace().ne(outcome.expected.split_whitespace());
        let has_all = expected.iter().all(|number| rest.any(|other| other == number));
        (has_more && has_all)
            .then(|| [expected.first() == found.first(), expected.last() == found.last()])
    };
    let ends: Vec<_> = wrong.iter().map(ends_that_agree).collect::<Option<_>>()?;
    // A stray 0 or 1 proves nothing.
    let is_telling = wrong.iter().any(|outcome| !matches!(outcome.expected.trim(), "0" | "1"));
    (format != Format::AllBoards && is_telling && (0..2).any(|end| ends.iter().all(|ends| ends[end]))).then(|| {
        "the right number is there, but with other text. The site compares all of the output, so give only \
         what the problem asks for: no prompt, label, quotes or decimal point"
            .into()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::verdict::tests::outcome;

    #[test]
    fn the_right_number_is_found_among_other_text() {
        for (first, second, is_found) in [
            ("N? 2", "N? 10", true),
            ("4 queens: 2 ways", "5 queens: 10 ways", true),
            ("2.0", "10.0", true),
            ("'2'", "'10'", true),
            ("N? 2", "N? 100", false),
            ("-2", "-10", false),
            ("1 2 3", "9 10 11", false),
        ] {
            let outcomes =
                [outcome(4, Format::Count, "2", first), outcome(5, Format::Count, "10", second)];
            assert_eq!(among_other_text(&outcomes, Format::Count).is_some(), is_found, "{second}");
        }
    }

    #[test]
    fn wrong_counts_are_called_too_many_or_too_few() {
        let hint = |given: [i128; 3]| {
            too_many_or_few(&given.map(|given| Count { given, right: 4, ..Count::default() }))
        };
        assert_eq!(hint([4, 4, 4]), None);
        assert_eq!(hint([4, 3, 4]).unwrap(), "3 is too few");
        assert_eq!(hint([5, 6, 3]).unwrap(), "5 is too many, but a later count is too few");
        assert_eq!(
            hint([3, 4, 2]).unwrap(),
            "3 is too few, and so is each later count that is wrong"
        );
    }

    #[test]
    fn both_spellings_of_a_board_give_its_blocked_squares() {
        let mut blocked = Squares::default();
        blocked[..3].copy_from_slice(&[0b010, 0, 0b101]);
        assert_eq!(blocked_boards(".*.\n...\n*.*\n", Format::Drawn).unwrap(), [(3, Some(blocked))]);
        let boards = blocked_boards("3 3\n0 1\n2 0\n2 2\n4 0\n0 0\n", Format::ManyBoards).unwrap();
        assert_eq!(boards, [(3, Some(blocked)), (4, Some(Squares::default()))]);
        assert_eq!(blocked_boards("3 1\n99 99\n", Format::ManyBoards), None);
    }
}
