//! Turns a source file, as its author saved it, into the files to compile. Every line keeps its
//! number, so that a tool's message points into the author's file.

use regex_lite::{Captures, Regex};

use super::judges::{Judge, Style};
use super::languages::Language;

pub struct Source {
    /// Names and contents. The answer comes first.
    pub files: Vec<(String, String)>,
    /// The Java class that has `main`.
    pub class: String,
    /// The numbers of the lines that tried the function out, and were left out.
    pub trial_calls: Vec<usize>,
}

impl Source {
    /// Fails if the file is plainly not an answer for this judge.
    pub fn new(bytes: &[u8], language: &Language, judge: &Judge) -> Result<Self, String> {
        let text = encoding_rs::UTF_8.decode(bytes).0;
        let mut text = rewritten(&text, language.rewrites);
        let code = regex(language.not_code)
            .replace_all(&text, " ")
            .into_owned();
        let mut others: Vec<_> = (language.support.iter())
            .map(|&(name, text)| (name.to_owned(), text.to_owned()))
            .collect();
        let mut trial_calls = Vec::new();

        if let Style::Function(signature) = judge.style {
            let (driver, function) = (&language.driver, language.function(signature));
            let name = function.name;
            // What follows `=` tells a function from a counter or a list of the same name.
            if !regex(&format!(r"\b{name}\s*(\(|<|=\s*[^\s\d=\[])")).is_match(&code) {
                return Err(format!(
                    "no function `{name}`, which {} calls; for another judge use --as, \
                     such as `--as baekjoon` for a program that reads stdin",
                    judge.title
                ));
            }
            let fill = |text: &str| {
                text.replace("FUNCTION", function.callee)
                    .replace("IMPLIED", function.implied)
            };
            (text, trial_calls) = without_trial_calls(&text, name);
            let [before, after] = driver.around.map(fill);
            text = before + &rewritten(&text, driver.rewrites) + &after;
            others.push((driver.file.into(), fill(driver.text)));
        }

        let (file, class) = match language.file {
            Some(file) => (file.into(), String::new()),
            None => java_names(&code, judge)?,
        };
        others.insert(0, (file, text));
        Ok(Self {
            files: others,
            class,
            trial_calls,
        })
    }
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the harness's patterns are valid")
}

fn rewritten(text: &str, rewrites: &[(&str, &str)]) -> String {
    rewrites.iter().fold(text.into(), |text, &(pattern, new)| {
        regex(pattern).replace_all(&text, new).into()
    })
}

/// Blanks lines such as `print(solution(4))`, which would add to a count that is kept in a global.
fn without_trial_calls(text: &str, name: &str) -> (String, Vec<usize>) {
    let printed = format!(r"(print|console\.log)\(.*\b{name}\(.*\).*\)");
    let call = regex(&format!(
        r"(?mR)^({printed}|{name}\(\d+\))[ \t;]*((#|//).*)?$"
    ));
    let mut lines = Vec::new();
    let rest = call.replace_all(text, |call: &Captures| {
        let start = call.get(0).unwrap().start();
        lines.push(1 + text[..start].matches('\n').count());
        ""
    });
    (rest.into(), lines)
}

/// The name that javac wants for the file, and the class to run.
fn java_names(code: &str, judge: &Judge) -> Result<(String, String), String> {
    let is_outermost = |class: &Captures| {
        let before = &code[..class.get(0).unwrap().start()];
        before.matches('{').count() <= before.matches('}').count()
    };
    let declaration = regex(r"(\bpublic\s+(?:\w+\s+)*?)?\bclass\s+([^\s{<./\\]+)");
    let classes: Vec<_> = declaration
        .captures_iter(code)
        .filter(is_outermost)
        .collect();

    let main = regex(r"\bvoid\s+main\b")
        .find(code)
        .map_or(0, |main| main.start());
    let has_main = classes
        .iter()
        .rfind(|class| class.get(0).unwrap().start() < main);
    let class = match (judge.java_class, &classes[..]) {
        (Some(wanted), [first, ..]) if classes.iter().all(|class| &class[2] != wanted) => {
            let (found, judge) = (&first[2], judge.title);
            return Err(format!(
                "{judge} wants the class to be named `{wanted}`, not `{found}`"
            ));
        }
        (wanted, _) => wanted.or(has_main.map(|class| &class[2])).unwrap_or("Main"),
    };
    let public = classes.iter().find(|class| class.get(1).is_some());
    let file = public.map_or(class, |class| &class[2]);
    Ok((format!("{file}.java"), class.into()))
}
