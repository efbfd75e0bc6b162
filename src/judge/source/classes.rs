//! Finds the class to call or to run. People often name it after the problem, and rename it only when they submit.

use super::Changes;
use super::code::{Class, Code};
use crate::judge::excerpt::escaped;
use crate::judge::problems::Problem;

/// The name that the sites want for a class around the function.
pub const SOLUTION: &str = "Solution";

/// The class named `wanted`, or else the one that holds the offset `member`. The classes around it come first.
/// Adds an edit to `changes` if the site would not find that class.
pub fn find(
    code: &Code,
    wanted: Option<&str>,
    member: usize,
    problem: &Problem,
    changes: &mut Changes,
) -> Vec<Class> {
    let named = code.classes().into_iter().find(|class| Some(&*class.name) == wanted);
    let nesting = code.classes_around(named.map_or(member, |class| class.span.start));
    let names: Vec<_> = nesting.iter().map(|class| escaped(&class.name)).collect();
    let site = problem.title;
    match (wanted, &names[..]) {
        (Some(wanted), [.., name]) if name != wanted => {
            changes
                .edits
                .push(format!("found `{name}`; the site calls `{wanted}`, so rename that class"));
        }
        (Some(wanted), [.., outer, _]) => changes.edits.push(format!(
            "{site} cannot find `{wanted}` inside `{outer}`; submit it without that outer class"
        )),
        _ => {}
    }
    nesting
}

/// An expression that makes an object of the innermost class, such as `new Outer().new Inner()`.
pub fn new_object(nesting: &[Class]) -> String {
    let (mut object, mut path) = (String::new(), String::new());
    for Class { name, is_static, .. } in nesting {
        object = if object.is_empty() || *is_static {
            format!("new {path}{name}()")
        } else {
            format!("{object}.new {name}()")
        };
        path += &format!("{name}.");
    }
    object
}
