//! Reads the list of boards that LeetCode 51 asks for.

/// The boards in a text such as `[["Q"]]`, each as its rows. `None` if it is not a list of lists of strings.
pub fn parse_list(text: &str) -> Option<Vec<Vec<String>>> {
    serde_json::from_str(text).ok()
}
