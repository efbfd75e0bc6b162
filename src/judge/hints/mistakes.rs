//! Finds the fewest mistakes in a learner's search that give exactly an answer's counts.

use super::counts::{self, Count};
use super::model::Test::{Never, RowBefore};
use super::model::{Backtracking, Diagonals, FirstRow, MAX_N, Rows, Squares, Test};

/// How many steps of the model one choice of mistakes may take. All choices together get
/// `ALL_STEPS`.
const STEPS: u64 = 1_000_000;
const ALL_STEPS: u64 = 6 * STEPS;

#[derive(Clone, Copy, Default)]
struct Setting {
    search: Backtracking,
    blocked: Option<fn(&Count) -> Squares>,
    /// Turns the search's count into the number that is printed, or gives `None` if that is not
    /// known.
    total: Option<fn(i128, &Count) -> Option<i128>>,
}

/// The parts of a search, as bits. Two mistakes in one part exclude each other.
const COLUMN: u8 = 1;
const RISING: u8 = 2;
const FALLING: u8 = 4;
const DIAGONALS: u8 = RISING | FALLING;
const ROWS: u8 = 8;
const COLUMNS: u8 = 16;
const BLOCKED: u8 = 32;
const TOTAL: u8 = 64;

/// The parts of the search that a mistake spoils, its words after "a search that", and how it
/// changes the model.
type Mistake = (u8, &'static str, fn(&mut Setting));

const ONE_NEVER: &str = "tests the diagonals in only one direction";
const ONE_ROW_BEFORE: &str = "tests one direction of diagonal against only the row before";
const SLOPE: &str =
    "finds the slope between two queens by integer division, which rounds 3 / 2 to 1";
const LATE: &str = "starts one row late";
const HALVED: &str =
    "counts only half of the solutions (a solution and its mirror image both count)";
const DOUBLED: &str =
    "counts solutions twice (double only those left of the middle in the first row)";

#[rustfmt::skip]
const MISTAKES: &[Mistake] = &[
    (COLUMN, "never tests the column", |s| s.search.tests[0] = Never),
    (RISING, ONE_NEVER, |s| s.search.tests[1] = Never),
    (FALLING, ONE_NEVER, |s| s.search.tests[2] = Never),
    (DIAGONALS, "never tests the diagonals", |s| s.search.tests[1..].fill(Never)),
    (COLUMN | DIAGONALS, "never finds an attack", |s| s.search.tests.fill(Never)),
    (COLUMN, "tests the column against only the row before", |s| s.search.tests[0] = RowBefore),
    (RISING, ONE_ROW_BEFORE, |s| s.search.tests[1] = RowBefore),
    (FALLING, ONE_ROW_BEFORE, |s| s.search.tests[2] = RowBefore),
    (DIAGONALS, "tests the diagonals against only the row before", |s| s.search.tests[1..].fill(RowBefore)),
    (COLUMN | DIAGONALS, "tests a queen against only the row before", |s| s.search.tests.fill(RowBefore)),
    (COLUMN | DIAGONALS, "tests a queen against only the first row, as when the test returns inside its loop", |s| s.search.tests.fill(Test::FirstRow)),
    (COLUMN | DIAGONALS, "frees all the squares of a queen that it takes back, though other queens attack some", |s| s.search.frees_too_much = true),
    (DIAGONALS, SLOPE, |s| s.search.diagonals = Diagonals::Slope),
    (DIAGONALS, SLOPE, |s| s.search.diagonals = Diagonals::InverseSlope),
    (FALLING, "numbers a diagonal by `abs(row - column)`, which two diagonals share", |s| s.search.diagonals = Diagonals::Absolute),
    (FALLING, "uses the same index for both directions", |s| s.search.tests[2] = Never),
    (DIAGONALS, "marks both directions of diagonal in one array", |s| s.search.diagonals = Diagonals::Shared(0)),
    (DIAGONALS, "marks both directions of diagonal in one array", |s| s.search.diagonals = Diagonals::Shared(1)),
    (ROWS, "stops one row early", |s| s.search.rows = Rows::StopsEarly),
    (ROWS, LATE, |s| s.search.rows = Rows::StartsLate),
    (ROWS, LATE, |s| s.search.rows = Rows::StartsLateAfterCorner),
    (ROWS, "tries only the first column in the first row", |s| s.search.rows = Rows::StartsLateAfterCorner),
    (COLUMNS, "tries one column too few", |s| s.search.extra_columns = -1),
    (COLUMNS, "tries one column too many", |s| s.search.extra_columns = 1),
    (BLOCKED, "ignores the blocked squares", |s| s.blocked = Some(|_| Squares::default())),
    (BLOCKED, "takes the blocked squares for the free ones", |s| s.blocked = Some(|c| c.blocked.unwrap_or_default().map(|row| !row))),
    (BLOCKED, "swaps the row and the column of a blocked square", |s| s.blocked = Some(transposed)),
    (BLOCKED, "keeps the blocked squares of earlier boards", |s| s.blocked = Some(|c| c.ever_blocked)),
    (TOTAL, "keeps its total from an earlier call or board", |s| s.total = Some(|total, c| Some(total + c.given_before))),
    (TOTAL, "counts each solution N! times, once for each order of its queens", |s| s.total = Some(|total, c| (1..=c.n as i128).try_fold(total, i128::checked_mul))),
    (!0, "reads only the first digit of N", |s| s.total = Some(|total, c| Some(if c.n < 10 { total } else { 1 }))),
    (TOTAL, HALVED, |s| s.total = Some(|total, _| Some(total / 2))),
    (TOTAL, HALVED, |s| s.total = Some(|total, _| Some((total + 1) / 2))),
    (TOTAL, HALVED, |s| s.search.first_row = FirstRow::Left),
    (TOTAL, HALVED, |s| s.search.first_row = FirstRow::LeftAndMiddle),
    (TOTAL, DOUBLED, |s| s.double(FirstRow::All)),
    (TOTAL, DOUBLED, |s| s.double(FirstRow::LeftAndMiddle)),
    (TOTAL, "doubles the left half of the first row, and leaves out the middle column", |s| s.double(FirstRow::Left)),
    (!BLOCKED, "counts solutions up to symmetry (each rotation and reflection counts)", |s| {
        s.total = Some(|_, count| distinct(count));
    }),
];

/// How many solutions are distinct up to rotation and reflection.
fn distinct(count: &Count) -> Option<i128> {
    let is_plain = count.blocked.is_none() && count.n <= MAX_N;
    let counter = crate::Counter::new(count.n).ok().filter(|_| is_plain)?;
    counter.unique(count.right.try_into().ok()?).ok()?.try_into().ok()
}

fn transposed(count: &Count) -> Squares {
    let blocked = count.blocked.unwrap_or_default();
    std::array::from_fn(|row| (0..MAX_N).map(|column| (blocked[column] >> row & 1) << column).sum())
}

/// A sentence that names the mistakes, if two boards or more are wrong. Counts that are all 0 or 1 would fit too many.
pub fn name(mut counts: Vec<Count>) -> Option<String> {
    if !counts::has_two_wrong_boards(&counts) || counts::are_all_0_or_1(&counts) {
        return None;
    }
    // With the smallest boards first, most choices of mistakes are ruled out in no time.
    counts.sort_by_key(|count| (count.n, count.given == count.right));

    let has_blocked = counts[0].blocked.is_some();
    let mistakes: Vec<_> =
        MISTAKES.iter().filter(|mistake| has_blocked || mistake.0 != BLOCKED).collect();
    let singles = mistakes.iter().map(|&mistake| vec![mistake]);
    let pairs = (0..mistakes.len())
        .flat_map(|first| (first + 1..mistakes.len()).map(move |second| (first, second)));
    let pairs = pairs
        .map(|(first, second)| vec![mistakes[first], mistakes[second]])
        .filter(|pair| pair[0].0 & pair[1].0 == 0);
    // Some pair of mistakes would fit any few small numbers. So pairs are tried only on three
    // telling counts or more.
    let mut telling: Vec<_> =
        counts::wrong(&counts).map(|count| count.given).filter(|&given| given > 1).collect();
    telling.dedup();
    let mut steps = ALL_STEPS;
    let single = sentence(singles, &counts, &mut steps);
    if single.is_some() || telling.len() < 3 {
        return single;
    }
    sentence(pairs, &counts, &mut steps)
}

/// Names each of the `choices` of mistakes that fits. `None` if none does, or too many to be of use.
fn sentence(
    choices: impl Iterator<Item = Vec<&'static Mistake>>,
    counts: &[Count],
    steps: &mut u64,
) -> Option<String> {
    let mut names = Vec::new();
    let mut checked = counts.len();
    for mistakes in choices {
        let name = mistakes.iter().map(|mistake| mistake.1).collect::<Vec<_>>().join(" and ");
        let mut setting = Setting::default();
        for (_, _, make) in mistakes {
            make(&mut setting);
        }
        let mut own_steps = STEPS;
        if !names.contains(&name)
            && let Some(fitted) = setting.fit(counts, &mut own_steps)
        {
            names.push(name);
            checked = checked.min(fitted);
        }
        // A choice that is left untried might have been the true one.
        *steps = steps.checked_sub(STEPS - own_steps)?;
    }
    let range =
        counts.get(checked).map_or(String::new(), |first| format!(" below N = {}", first.n));
    let fit = format!("the counts{range} fit a search that {}", names.join(", or that "));
    match names.len() {
        1 => Some(fit),
        2 | 3 => Some(format!("{fit}. These are guesses, since each gives the same counts")),
        _ => None,
    }
}

impl Setting {
    fn double(&mut self, first_row: FirstRow) {
        self.search.first_row = first_row;
        self.total = Some(|total, _| Some(2 * total));
    }

    /// How many of the first `counts` this setting reproduces before the steps run out. `None` if
    /// one count differs, or if too few were compared to mean anything.
    fn fit(&self, counts: &[Count], steps: &mut u64) -> Option<usize> {
        const LEAST_N_TO_SKIP: usize = 8;
        for (place, count) in counts.iter().enumerate() {
            match self.count(count, steps) {
                Some(total) if total == count.given => {}
                Some(_) => return None,
                None => {
                    // A mistake that spoils small boards is not right on a large one of odd size.
                    let is_right_later = counts[place..].iter().any(|count| {
                        count.given == count.right && count.n % 2 == 1 && count.blocked.is_none()
                    });
                    let wrong =
                        counts[..place].iter().filter(|count| count.given != count.right).count();
                    return (count.n >= LEAST_N_TO_SKIP
                        && count.n > counts[0].n
                        && wrong >= 2
                        && !is_right_later)
                        .then_some(place);
                }
            }
        }
        Some(counts.len())
    }

    fn count(&self, count: &Count, steps: &mut u64) -> Option<i128> {
        let own = count.blocked.unwrap_or_default();
        let blocked = self.blocked.map_or(own, |change| change(count));
        let found = match count.n {
            _ if self.search == Backtracking::default() && blocked == own => count.right,
            1..=MAX_N => self.search.count(count.n, &blocked, steps)?.into(),
            _ => return None,
        };
        self.total.map_or(Some(found), |change| change(found, count))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RIGHT: [i128; 8] = [1, 0, 0, 2, 10, 4, 40, 92];

    fn hint(given: &[i128]) -> Option<String> {
        let count = |place: usize| Count {
            n: place + 1,
            given: given[place],
            right: RIGHT[place],
            given_before: place.checked_sub(1).map_or(0, |before| given[before]),
            ..Count::default()
        };
        name((0..given.len()).map(count).collect())
    }

    /// The first four rows of counts are from the OEIS: A000142, A099152, A002464 and A002562. The
    /// others are from small programs that have those mistakes.
    #[test]
    #[rustfmt::skip]
    fn the_mistakes_that_give_the_counts_are_named() {
        for (given, words) in [
            ([1, 2, 6, 24, 120, 720, 5040, 40320], "that never tests the diagonals"),
            ([1, 1, 3, 7, 23, 83, 405, 2113], "only one direction, or that uses the same index for both directions"),
            ([1, 0, 0, 2, 14, 90, 646, 5242], "that tests the diagonals against only the row before"),
            ([1, 0, 0, 1, 2, 1, 6, 12], "up to symmetry"),
            ([1, 1, 1, 3, 13, 17, 57, 149], "keeps its total"),
            ([1, 0, 0, 1, 5, 2, 20, 46], "only half"),
            ([1, 0, 0, 1, 6, 2, 23, 46], "only half"),
            ([2, 0, 0, 4, 20, 8, 80, 184], "twice"),
            ([2, 0, 0, 2, 12, 4, 46, 92], "twice"),
            ([0, 0, 0, 2, 8, 4, 34, 92], "the middle column"),
            ([1, 0, 0, 48, 1200, 2880, 201_600, 3_709_440], "N! times"),
            ([1, 2, 2, 4, 12, 40, 94, 312], "one row early, or that starts one row late. These are guesses"),
            ([2, 2, 4, 12, 40, 94, 312, 1066], "one column too many"),
            ([2, 4, 12, 48, 240, 1440, 10080, 80640], "never tests the diagonals and counts solutions twice"),
        ] {
            let hint = hint(&given);
            assert!(hint.as_ref().is_some_and(|hint| hint.contains(words)), "{given:?}: {hint:?}");
        }
    }

    #[test]
    fn no_mistake_is_named_unless_every_count_fits_and_two_are_wrong() {
        assert_eq!(hint(&[1, 2, 6, 24, 120, 720, 5040, 92]), None);
        assert_eq!(hint(&[2, 1, 1, 3, 11, 5, 41, 93]), None);
        assert_eq!(hint(&[1, 2]), None);
        assert!(hint(&[1, 2, 6]).is_some());
    }

    #[test]
    fn mistakes_are_named_on_boards_with_blocked_squares() {
        // The first board has the square (0, 1) blocked, which one solution of 4 and two of 5 use.
        let mut first = Squares::default();
        first[0] = 0b10;
        let hint = |given: [i128; 3]| {
            let boards = [(4, first, 1), (5, Squares::default(), 10), (4, Squares::default(), 2)];
            let count = |place: usize| {
                let ((n, blocked, right), given_before) =
                    (boards[place], [0, given[0], given[1]][place]);
                Count {
                    n,
                    blocked: Some(blocked),
                    ever_blocked: first,
                    given: given[place],
                    right,
                    given_before,
                }
            };
            name((0..3).map(count).collect()).unwrap()
        };
        assert!(
            hint([1, 8, 1]).ends_with("search that keeps the blocked squares of earlier boards")
        );
        assert!(hint([1, 11, 13]).contains("keeps its total"));
        assert!(hint([18, 120, 24]).contains("never tests the diagonals"));
    }
}
