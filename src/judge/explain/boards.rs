//! Draws the board that is wrong, for the judges that ask for boards.

use crate::judge::board;
use crate::judge::judges::Format;
use crate::judge::verdict::{self, Outcome, Verdict};

/// The row and the column of each queen, or why a text is no board of the right size.
type Board = Result<Vec<(usize, usize)>, String>;

/// The first board that is illegal, or else one that is repeated or missing.
pub fn draw(failure: &Outcome, format: Format) -> Option<String> {
    let n = failure.case.n.filter(|_| failure.verdict == Verdict::WrongAnswer)? as usize;
    let Some(given) = boards(&String::from_utf8_lossy(failure.actual.as_ref()?), format, n) else {
        let shape = "the result must be a list of boards, and each board a list of strings";
        return (format == Format::AllBoards).then(|| shape.into());
    };
    for (number, board) in (1..).zip(&given) {
        let queens = match board {
            Ok(queens) => queens,
            Err(fault) => return Some(format!("board {number} {fault}")),
        };
        if let Some(pair) = attack(queens) {
            let drawing = drawing(n, queens, &pair);
            return Some(format!(
                "board {number} is illegal: the two queens marked X attack each other{drawing}"
            ));
        }
        if queens.len() != n {
            return Some(format!(
                "board {number} has {} queens, not {n}{}",
                queens.len(),
                drawing(n, queens, &[])
            ));
        }
    }
    let given: Vec<_> = given.into_iter().flatten().collect();
    for (place, queens) in given.iter().enumerate() {
        if let Some(first) = given[..place].iter().position(|earlier| earlier == queens) {
            return Some(format!(
                "board {} repeats board {}{}",
                place + 1,
                first + 1,
                drawing(n, queens, &[])
            ));
        }
    }
    let mut expected = boards(&failure.expected, format, n)?.into_iter().flatten();
    let missing = expected.find(|queens| !given.contains(queens))?;
    Some(format!("this board is missing{}", drawing(n, &missing, &[])))
}

fn boards(text: &str, format: Format, n: usize) -> Option<Vec<Board>> {
    match format {
        Format::AllBoards => {
            Some(board::parse_list(text)?.iter().map(|rows| from_rows(rows, n)).collect())
        }
        Format::FirstThree => {
            let numbers =
                |line: &String| line.split_whitespace().map(|word| word.parse().ok()).collect();
            let lines: Vec<Vec<usize>> =
                verdict::lines(text).iter().map(numbers).collect::<Option<_>>()?;
            // The line with one number is the count.
            Some(
                lines
                    .iter()
                    .filter(|line| line.len() > 1)
                    .map(|columns| from_columns(columns, n))
                    .collect(),
            )
        }
        _ => None,
    }
}

fn from_rows(rows: &[&str], n: usize) -> Board {
    if rows.len() != n
        || rows.iter().any(|row| row.len() != n || row.contains(|c| c != '.' && c != 'Q'))
    {
        return Err(format!("is not {n} strings of {n} letters, each `.` or `Q`"));
    }
    let queens = |(row, text): (usize, &&str)| {
        text.match_indices('Q').map(|(column, _)| (row, column)).collect::<Vec<_>>()
    };
    Ok(rows.iter().enumerate().flat_map(queens).collect())
}

fn from_columns(columns: &[usize], n: usize) -> Board {
    if columns.len() != n || columns.iter().any(|column| !(1..=n).contains(column)) {
        return Err(format!("is not {n} columns, each numbered from 1 to {n}"));
    }
    Ok(columns.iter().map(|column| column - 1).enumerate().collect())
}

fn attack(queens: &[(usize, usize)]) -> Option<[(usize, usize); 2]> {
    let mut pairs = queens
        .iter()
        .enumerate()
        .flat_map(|(later, &b)| queens[..later].iter().map(move |&a| [a, b]));
    pairs.find(|[a, b]| a.0 == b.0 || a.1 == b.1 || a.0.abs_diff(b.0) == a.1.abs_diff(b.1))
}

fn drawing(n: usize, queens: &[(usize, usize)], marked: &[(usize, usize)]) -> String {
    let letter = |square| match square {
        _ if marked.contains(&square) => " X",
        _ if queens.contains(&square) => " Q",
        _ => " .",
    };
    (0..n)
        .flat_map(|row| ["\n "].into_iter().chain((0..n).map(move |column| letter((row, column)))))
        .collect()
}
