//! Guesses at the cause of counts that are all 0 or 1. Too many mistakes give such counts to be sure of one.

use super::counts::{Count, are_all_0_or_1, has_two_wrong_boards};

/// Words that follow "the search", and whether that mistake could give these counts.
type Guess = (&'static str, fn(&[Count]) -> bool);

/// The mistakes that give counts of only 0 and 1, the most common first.
const GUESSES: &[Guess] = &[
    ("never undoes a move, so the marks of earlier queens stay", follows_one_path),
    ("never recognises the last row", counts_nothing),
    ("loses its total, as when a number is passed by value", counts_nothing),
    ("tests each queen against itself", counts_nothing),
    (
        "tries only one safe square in a row, as with a `return` in the loop, or a loop variable that all calls share",
        follows_one_path,
    ),
    ("replaces its total, with `=` in place of `+=`", follows_one_path),
    ("stops at its first solution", |counts| counts.iter().all(|it| it.given == it.right.min(1))),
    ("takes N for 0 or 1, as when a local variable hides it", |counts| {
        counts.iter().all(|it| it.given == 1)
    }),
    ("refuses safe squares, as when it tests rows that have no queen yet", |counts| {
        only_misses(counts) && !misses(counts, 1)
    }),
];

/// A sentence with up to three causes. `None` if some count is not 0 or 1, or if no cause fits.
pub fn name(counts: &[Count]) -> Option<String> {
    let is_telling = misses(counts, 1) || has_two_wrong_boards(counts);
    if !is_telling || !are_all_0_or_1(counts) {
        return None;
    }
    let fitting = GUESSES.iter().filter(|(_, fits)| fits(counts));
    let causes: Vec<_> = fitting.map(|&(cause, _)| cause).take(3).collect();
    let fact = match counts_nothing(counts) {
        true if misses(counts, 1) => "even N = 1 gives 0",
        true => "every count is 0",
        false => "no count is above 1",
    };
    let guess = if causes.len() == 1 {
        "This is a guess"
    } else {
        "These are guesses, the most common first"
    };
    (!causes.is_empty()).then(|| format!("{fact}. {guess}: the search {}", causes.join("; or it ")))
}

fn counts_nothing(counts: &[Count]) -> bool {
    counts.iter().all(|count| count.given == 0)
}

/// Whether the counts fit a search that gets to the end of only its first path. On the plain boards
/// of 1 and 5, the first safe square of each row leads to a solution.
fn follows_one_path(counts: &[Count]) -> bool {
    only_misses(counts) && !misses(counts, 1) && !misses(counts, 5)
}

/// Whether some board with solutions got 0, and no board got too many.
fn only_misses(counts: &[Count]) -> bool {
    counts.iter().any(|count| count.given == 0 && count.right > 0)
        && counts.iter().all(|count| count.given <= count.right)
}

/// Whether the plain board of this size got 0.
fn misses(counts: &[Count], n: usize) -> bool {
    counts.iter().any(|count| count.n == n && count.blocked.is_none() && count.given == 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The hint for these counts of N = 1, 2 and so on.
    fn hint(given: &[i128]) -> Option<String> {
        let count = |((n, &given), right)| Count { n, given, right, ..Count::default() };
        name(&(1..).zip(given).zip([1, 0, 0, 2, 10, 4]).map(count).collect::<Vec<_>>())
    }

    #[test]
    fn only_a_cause_that_fits_is_guessed() {
        for (given, words) in [
            (
                &[0][..],
                "even N = 1 gives 0. These are guesses, the most common first: the search never recognises",
            ),
            (&[1, 0, 0, 0, 1, 0], "first: the search never undoes a move"),
            (&[1, 0, 0, 1, 1, 1], "a guess: the search stops at its first solution"),
            (&[1, 1, 1, 1, 1, 1], "a guess: the search takes N for 0 or 1"),
            (&[1, 0, 0, 0, 0, 0], "a guess: the search refuses safe squares"),
        ] {
            assert!(hint(given).is_some_and(|hint| hint.contains(words)), "{given:?}");
        }
        for given in [&[0, 0, 0, 2, 10][..], &[1, 0, 0, 0], &[0, 1, 0, 1]] {
            assert_eq!(hint(given), None);
        }
    }
}
