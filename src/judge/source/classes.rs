//! Finds the class to call or to run. People often name it after the problem, and rename it only when they submit.

use super::Source;
use crate::judge::code::{Class, blank, regex};
use crate::judge::judges::{Judge, Style};
use crate::judge::languages::LanguageId;

/// What every judge that wants a class around the function calls it.
const SOLUTION: &str = "Solution";

impl Source {
    /// The class of the function at `definition`, as the driver spells it. `None` if it has no class.
    pub(super) fn class_to_call(&mut self, definition: usize, judge: &Judge) -> Option<String> {
        let nesting = self.wanted_class(Some(SOLUTION), definition, judge);
        if self.code.language.id != LanguageId::Java {
            return Some(nesting.last()?.name.clone());
        }
        let (mut object, mut path) = (None, String::new());
        for Class { name, is_static, .. } in &nesting {
            object = Some(match object.filter(|_| !is_static) {
                Some(outer) => format!("{outer}.new {name}()"),
                None => format!("new {path}{name}()"),
            });
            path += &format!("{name}.");
        }
        object
    }

    /// Finds the class that has `main`, and lets the file have any name.
    pub(super) fn mend_java_classes(&mut self, judge: &Judge) {
        if judge.style == Style::Stdin {
            let main = regex(r"\bvoid\s+main\b").find(&self.code.bare).map(|main| main.start());
            let nesting = self.wanted_class(judge.main_class, main.unwrap_or(usize::MAX), judge);
            let names: Vec<_> = nesting.iter().map(|class| class.name.as_str()).collect();
            self.main_class = if names.is_empty() { "Main".into() } else { names.join("$") };
            // Windows may lose such letters from a command line, so a class of ours calls it.
            if !self.main_class.is_ascii() {
                let main = "public static void main(String[] words) throws Throwable";
                self.appended =
                    format!("class JudgeMain {{ {main} {{ {}.main(words); }} }}", names.join("."));
                self.files[0].1 += &format!("\n{}", self.appended);
                self.main_class = "JudgeMain".into();
            }
        }
        // javac wants a public class in a file of the same name.
        let classes = self.code.classes();
        let is_outermost = |class: &&Class| {
            let start = class.span.start;
            !classes.iter().any(|outer| outer.span.start < start && start < outer.span.end)
        };
        let outermost = || classes.iter().filter(is_outermost);
        let Some((public, name)) = outermost().find_map(|class| Some((class.public?, &class.name)))
        else {
            return;
        };
        self.answer().replace_range(public..public + "public".len(), &blank("public"));
        let wanted = if judge.style == Style::Stdin { judge.main_class } else { Some(SOLUTION) };
        if wanted
            .is_some_and(|wanted| name != wanted && outermost().any(|class| class.name == wanted))
        {
            self.notes.push(format!(
                "{} does not compile a public class `{name}`; delete its `public` before you submit",
                judge.title
            ));
        }
    }

    /// The class named `wanted`, or else the one that holds `member`. The classes around it come first.
    fn wanted_class(&mut self, wanted: Option<&str>, member: usize, judge: &Judge) -> Vec<Class> {
        let named = self.code.classes().into_iter().find(|class| Some(&*class.name) == wanted);
        let nesting = self.code.classes_around(named.map_or(member, |class| class.span.start));
        let title = judge.title;
        match (wanted, &nesting[..]) {
            (Some(wanted), [.., Class { name, .. }]) if name != wanted => self.notes.push(format!(
                "{title} wants the name `{wanted}`; rename `{name}` before you submit"
            )),
            (Some(wanted), [.., Class { name, .. }, _]) => self.notes.push(format!(
                "{title} cannot find `{wanted}` inside `{name}`; submit it without that outer class"
            )),
            _ => {}
        }
        nesting
    }
}
