//! Draws the board that is wrong, for the sites that ask for boards.

use crate::judge::problems::Format;
use crate::judge::verdict::{self, Outcome, Verdict};

/// The row and the column of each queen, or why a text is no board of the right size.
type Board = Result<Vec<(usize, usize)>, String>;

/// A hint that draws the first illegal board of the output, or else a board that is repeated or
/// missing.
pub fn draw(failure: &Outcome, format: Format) -> Option<String> {
    let n = failure.case.n.filter(|_| failure.verdict == Verdict::WrongAnswer)? as usize;
    let Some(given) = boards(&String::from_utf8_lossy(failure.actual.as_ref()?), format, n) else {
        let shape = "the result must be a list of boards, and each board a list of strings";
        return (format == Format::AllBoards).then(|| shape.into());
    };
    let drawn = |text: String, queens, marked: &[_]| Some(text + &drawing(n, queens, marked));
    for (number, board) in (1..).zip(&given) {
        let queens = match board {
            Ok(queens) => queens,
            Err(fault) => return Some(format!("board {number} {fault}")),
        };
        if let Some(pair) = attack(queens) {
            let fault = "the two queens marked X attack each other";
            return drawn(format!("board {number} is illegal: {fault}"), queens, &pair);
        }
        if queens.len() != n {
            let count = queens.len();
            return drawn(format!("board {number} has {count} queens, not {n}"), queens, &[]);
        }
    }
    for (number, queens) in (1..).zip(given.iter().flatten()) {
        let first = 1 + given.iter().flatten().position(|other| other == queens)?;
        if first < number {
            return drawn(format!("board {number} repeats board {first}"), queens, &[]);
        }
    }
    let mut expected = boards(&failure.expected, format, n)?.into_iter();
    let missing = expected.find(|board| !given.contains(board))?.ok()?;
    Some(format!("this board is missing{}", drawing(n, &missing, &[])))
}

fn boards(text: &str, format: Format, n: usize) -> Option<Vec<Board>> {
    if format == Format::AllBoards {
        return Some(verdict::parse_boards(text)?.iter().map(|rows| from_rows(rows, n)).collect());
    }
    let numbers = |line: &String| line.split_whitespace().map(|word| word.parse().ok()).collect();
    let lines: Vec<Vec<usize>> = verdict::lines(text).iter().map(numbers).collect::<Option<_>>()?;
    // The line with one number is the count.
    let boards = lines.iter().filter(|line| line.len() > 1).map(|line| from_columns(line, n));
    (format == Format::FirstThree).then(|| boards.collect())
}

fn from_rows(rows: &[String], n: usize) -> Board {
    let is_row = |row: &String| row.len() == n && row.chars().all(|c| c == '.' || c == 'Q');
    if rows.len() != n || !rows.iter().all(is_row) {
        return Err(format!("is not {n} strings of {n} letters, each `.` or `Q`"));
    }
    let queens = |(row, text): (usize, &String)| {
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
    let mut pairs = (0..queens.len()).flat_map(|b| (0..b).map(move |a| [queens[a], queens[b]]));
    pairs.find(|[a, b]| a.0 == b.0 || a.1 == b.1 || a.0.abs_diff(b.0) == a.1.abs_diff(b.1))
}

fn drawing(n: usize, queens: &[(usize, usize)], marked: &[(usize, usize)]) -> String {
    let letter = |square| match square {
        _ if marked.contains(&square) => " X",
        _ if queens.contains(&square) => " Q",
        _ => " .",
    };
    let line = |row| (0..n).map(|column| letter((row, column))).collect::<String>();
    (0..n).map(|row| format!("\n {}", line(row))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::verdict::tests::outcome;

    #[test]
    fn the_wrong_board_is_drawn() {
        const FIRST: &str = r#"[".Q..","...Q","Q...","..Q."]"#;
        let both = format!(r#"[{FIRST},["..Q.","Q...","...Q",".Q.."]]"#);
        let lists = [
            format!(r#"[{FIRST},["..Q.","Q...",".Q..","...Q"]]"#),
            format!("[{FIRST},{FIRST}]"),
            format!("[{FIRST}]"),
            r#"[["....","....","....","...."]]"#.into(),
            r#"[["0100","0001","1000","0010"]]"#.into(),
        ];
        let hint = |n, format, expected, actual: &str| {
            draw(&outcome(n, format, expected, actual), format).unwrap()
        };
        let three = "2 4 6 1 3 5\n3 6 2 5 1 4\n4 1 5 2 6 3\n4\n";
        let lines = [
            "2 4 6 1 3 5\n3 6 2 5 1 3\n4",
            "1 3 5 0 2 4\n4",
            "2 4 6 1 3 5\n4 1 5 2 6 3\n5 3 1 6 4 2\n4",
        ];
        let hints = (lists.iter().map(|list| hint(4, Format::AllBoards, &both, list)))
            .chain(lines.map(|lines| hint(6, Format::FirstThree, three, lines)));
        let all: String = hints.map(|hint| format!("hint: {hint}\n")).collect();
        insta::with_settings!({
            snapshot_path => "../../../tests/snapshots/judge",
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, { insta::assert_snapshot!("boards", all) });
    }
}
