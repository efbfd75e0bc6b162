//! Turns a source file, as its author saved it, into the files to compile. Every line keeps its
//! number, so that a tool's message points into the author's file.

use regex_lite::{Captures, Regex};

use super::judges::{Judge, Style};
use super::languages::Language;

/// What every judge that wants a class around the function calls it.
const CLASS: &str = "Solution";

pub struct Source {
    /// Names and contents. The answer comes first.
    pub files: Vec<(String, String)>,
    /// The Java class that has `main`.
    pub class: String,
    /// For the author, on each line that tries the function out.
    pub notes: Vec<String>,
    /// The line that follows the answer's last, to call it.
    pub appended: String,
}

impl Source {
    /// Fails if the file is plainly not an answer for this judge.
    pub fn new(bytes: &[u8], language: &Language, judge: &Judge) -> Result<Self, String> {
        let text = encoding_rs::UTF_8.decode(bytes).0;
        let mut text = rewritten(&text, language.rewrites);
        let code = regex(language.not_code).replace_all(&text, " ").into_owned();
        let mut others: Vec<_> = (language.support.iter())
            .map(|&(name, text)| (name.to_owned(), text.to_owned()))
            .collect();
        let (mut notes, mut appended) = (Vec::new(), String::new());

        if let Style::Function(signature) = judge.style {
            let (driver, function) = (&language.driver, language.function(signature));
            let name = function.name;
            // It must take something. What follows `=` tells it from a counter or a list.
            let takes_n = r"(=\s*)?\(\s*[^\s)]|<|=\s*[^\s\d=\[(]";
            if !regex(&format!(r"\b{name}\s*({takes_n})")).is_match(&code) {
                return Err(format!(
                    "no function `{name}(n)`, which {} calls; for another judge use --as, \
                     such as `--as baekjoon` for a program that reads stdin",
                    judge.title
                ));
            }
            // Java's classes are checked below.
            let needs_class = function.callee.contains(CLASS) && language.file.is_some();
            if needs_class && !regex(&format!(r"\b{CLASS}\b")).is_match(&code) {
                return Err(format!("{} wants `{name}` in a class named `{CLASS}`", judge.title));
            }
            let fill = |text: &str| {
                text.replace("FUNCTION", function.callee).replace("IMPLIED", function.implied)
            };
            (text, notes) = without_trial_calls(&text, name);
            let [before, after] = driver.around.map(fill);
            text = format!("{before}{}\n{after}", rewritten(text.trim_end(), driver.rewrites));
            appended = after;
            others.push((driver.file.into(), fill(driver.text)));
        }

        let (file, class) = match language.file {
            Some(file) => (file.into(), String::new()),
            None => java_names(&code, judge)?,
        };
        others.insert(0, (file, text));
        Ok(Self { files: others, class, notes, appended })
    }
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the harness's patterns are valid")
}

fn rewritten(text: &str, rewrites: &[(&str, &str)]) -> String {
    rewrites
        .iter()
        .fold(text.into(), |text, &(pattern, new)| regex(pattern).replace_all(&text, new).into())
}

/// Blanks lines such as `print(solution(4))`, which would add to a count that is kept in a global.
/// One that keeps the result must stay, and only gets its note.
fn without_trial_calls(text: &str, name: &str) -> (String, Vec<String>) {
    let printed = format!(r"(print|console\.log)\(.*\b{name}\(.*\).*\)");
    let asserted = format!(r"assert {name}\(\d+\) *== *\d+");
    let kept = format!(r"(?<kept>((const|let|var) +)?\w+ *= *{name}\(.*)");
    let call =
        regex(&format!(r"(?mR)^({printed}|{asserted}|{name}\(\d+\)|{kept})[ \t;]*((#|//).*)?$"));
    let mut notes = Vec::new();
    let rest = call.replace_all(text, |call: &Captures| {
        let start = call.get(0).unwrap().start();
        let line = 1 + text[..start].matches('\n').count();
        let (fate, rest) = match call.name("kept") {
            Some(kept) => (", which spoils a count kept in a global", kept.as_str()),
            None => (" and was left out", ""),
        };
        notes.push(format!("line {line} calls the function{fate}; delete it before you submit"));
        rest.to_owned()
    });
    (rest.into(), notes)
}

/// The name that javac wants for the file, and the class to run.
fn java_names(code: &str, judge: &Judge) -> Result<(String, String), String> {
    let is_outermost = |class: &Captures| {
        let before = &code[..class.get(0).unwrap().start()];
        before.matches('{').count() <= before.matches('}').count()
    };
    let declaration = regex(r"(\bpublic\s+(?:\w+\s+)*?)?\bclass\s+([^\s{<./\\]+)");
    let classes: Vec<_> = declaration.captures_iter(code).filter(is_outermost).collect();

    let main = regex(r"\bvoid\s+main\b").find(code).map_or(0, |main| main.start());
    let has_main = classes.iter().rfind(|class| class.get(0).unwrap().start() < main);
    let class = match (judge.java_class, &classes[..]) {
        (Some(wanted), [first, ..]) if classes.iter().all(|class| &class[2] != wanted) => {
            let (found, judge) = (&first[2], judge.title);
            return Err(format!("{judge} wants the class to be named `{wanted}`, not `{found}`"));
        }
        (wanted, _) => wanted.or(has_main.map(|class| &class[2])).unwrap_or("Main"),
    };
    let public = classes.iter().find(|class| class.get(1).is_some());
    let file = public.map_or(class, |class| &class[2]);
    Ok((format!("{file}.java"), class.into()))
}
