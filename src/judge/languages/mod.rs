//! What the judge must know of each programming language, as data.
//!
//! Only Java and Go also need code, for their packages and classes. That is in `source/java.rs` and `source/go.rs`.

mod all_headers;
mod machine;
mod safety;
mod table;

use std::path::Path;

pub use safety::Safety;
pub use table::{JAVASCRIPT, LANGUAGES, OTHER_EXTENSIONS};

/// A compiler or an interpreter.
#[derive(Clone, Copy)]
pub struct Tool {
    /// The environment variable in which the user may name another command.
    pub variable: &'static str,
    /// The names of the tool's command, the most usual first.
    pub names: &'static [&'static str],
}

/// Which function a site calls. Each language has its own spelling of it.
#[derive(Clone, Copy, PartialEq)]
pub enum Signature {
    Solution,
    TotalNQueens,
    SolveNQueens,
}

/// Names a language in a site's rules.
#[derive(Clone, Copy, PartialEq)]
pub enum LanguageId {
    Python,
    Java,
    C,
    Cpp,
    CSharp,
    JavaScript,
    Rust,
    Go,
}

/// All that the judge knows of one language.
pub struct Language {
    pub id: LanguageId,
    /// The endings of the language's files, the most usual first.
    pub extensions: &'static [&'static str],
    /// The name of the answer's copy in the build folder.
    pub file: &'static str,

    pub patterns: Patterns,
    pub safety: Safety,
    pub blocks: Blocks,
    /// Whether the lines outside any function run, even when a site only calls a function.
    pub is_script: bool,
    /// Whether answers use `#if` for code that runs only on their author's machine.
    pub has_preprocessor: bool,
    /// Whether the compiler takes a no-break space for a plain one.
    pub takes_any_space: bool,

    /// Patterns and their replacements, for code that only made sense on the author's machine.
    pub rewrites: &'static [(&'static str, &'static str)],
    /// Names and contents of other files that a build needs.
    pub support: &'static [(&'static str, &'static str)],
    /// One more such file, whose contents a function makes.
    pub generated: Option<GeneratedFile>,
    pub compiler: Tool,
    /// The compiler always gets these flags.
    pub flags: &'static [&'static str],
    /// The flags that choose the version of the language, on a site that has no rule for it.
    pub standard: &'static [&'static str],
    /// The environment variable that gives other flags in place of any standard.
    pub standard_variable: Option<&'static str>,

    /// `None` if the compiler makes an executable, called `answer.exe` on every system.
    pub runtime: Option<Tool>,
    /// Whether the runtime sizes its heap by the machine. The memory that an answer uses here then
    /// says nothing of the site.
    pub sizes_heap_by_machine: bool,
    /// Environment variables for the compiler and the runtime.
    pub environment: &'static [(&'static str, &'static str)],
    /// The arguments that make this machine behave as a site's does.
    pub machine: Arguments,
    /// The arguments for an answer that reads stdin.
    pub stdin: Arguments,
    /// The arguments for an answer that is a function.
    pub function: Arguments,
    pub driver: Driver,

    pub checker: Checker,
    /// A program that prints `1`. If it fails, the tools are at fault.
    pub simplest: &'static str,
    /// A file that the compiler makes of that program. If the file is there, the fault is the runtime's.
    pub simplest_product: Option<&'static str>,
}

/// The name of a file, and the function that makes its contents.
pub type GeneratedFile = (&'static str, fn() -> String);

/// How a language marks the body of a class or a function.
#[derive(Clone, Copy, PartialEq)]
pub enum Blocks {
    InBraces,
    Indented,
}

/// Which of the language's own tools can explain a failure.
#[derive(Clone, Copy)]
pub enum Checker {
    None,
    /// The warnings and sanitizers of GCC and Clang.
    WarningsAndSanitizers,
    /// JavaScript's strict mode.
    StrictMode,
}

/// Regular expressions that find things in a source file.
pub struct Patterns {
    pub comment: &'static str,
    pub literal: &'static str,
    /// Code that reads stdin or a file.
    pub reads_input: &'static str,
}

/// What the compiler and the runtime are given. `{folder}` stands for the build
/// folder, and `{class}` for the Java class that has `main`.
pub struct Arguments {
    pub compile: &'static [&'static str],
    pub run: &'static [&'static str],
}

/// A program that calls an answer's function, as the site does. It calls the function with each N in its
/// arguments, and writes what call number I returns to the file `../returned.I`.
///
/// In its texts, `FUNCTION` stands for the function to call.
pub struct Driver {
    pub file: &'static str,
    pub text: &'static str,
    /// Code that is added to the answer, on a line after its last.
    pub last_line: &'static str,
    /// Patterns and their replacements, which the answer needs only when it has a driver.
    pub rewrites: &'static [(&'static str, &'static str)],
    /// The names of the functions, in the order of [`Signature`].
    pub names: [&'static str; 3],
    pub method: Method,
    /// The word before `Solution`, where the site wants a class.
    pub class_keyword: &'static str,
}

/// When the function belongs to a class, and how it is then called. `{class}` and `{name}` stand for
/// the two names, and `{object}` for a new object of the class.
#[derive(Clone, Copy)]
pub enum Method {
    Never,
    OnLeetCode(&'static str),
    Always(&'static str),
}

impl Language {
    /// The language that a file's extension names.
    pub fn of(source: &Path) -> Option<&'static Self> {
        Self::with_extension(&source.extension()?.to_str()?.to_lowercase())
    }

    pub fn with_extension(extension: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension))
    }

    pub fn function_name(&self, signature: Signature) -> &'static str {
        self.driver.names[signature as usize]
    }

    /// How the function is called, if it must belong to a class.
    pub fn method_call(&self, signature: Signature) -> Option<&'static str> {
        match self.driver.method {
            Method::Always(call) => Some(call),
            Method::OnLeetCode(call) if signature != Signature::Solution => Some(call),
            _ => None,
        }
    }
}

/// The usual ending of each language, as a list for a message: `.py, .java`, and so on.
pub fn extensions() -> String {
    let dotted = |language: &Language| format!(".{}", language.extensions[0]);
    LANGUAGES.iter().map(dotted).collect::<Vec<_>>().join(", ")
}
