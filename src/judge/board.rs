//! Reads the list of boards that LeetCode 51 asks for.

use super::code::regex;

/// A board as its rows, each of which should be `.` and `Q`.
pub type Rows<'a> = Vec<&'a str>;

/// The boards in a text such as `[["Q"]]`. `None` if it is not a list of lists of strings.
pub fn parse_list(text: &str) -> Option<Vec<Rows<'_>>> {
    let list_of = |item: &str| format!(r"\[\s*({item}\s*(,\s*{item}\s*)*)?\]");
    let board = list_of(r#""[^"\[\]]*""#);
    regex(&format!(r"^\s*{}\s*$", list_of(&board))).is_match(text).then(|| {
        let boards = text.split('[').skip(2);
        boards.map(|board| board.split('"').skip(1).step_by(2).collect()).collect()
    })
}
