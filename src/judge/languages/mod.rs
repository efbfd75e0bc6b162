//! What the judge must know of each programming language, as data.

mod machine;
mod safety;
mod table;

pub use safety::Safety;
pub use table::{JAVASCRIPT, LANGUAGES, OTHER_EXTENSIONS, extensions};

/// A compiler or an interpreter.
#[derive(Clone, Copy)]
pub struct Tool {
    /// The environment variable that names another.
    pub variable: &'static str,
    /// Its usual names, the most usual first.
    pub names: &'static [&'static str],
}

/// Which function a site calls. Each language has its own spelling of it.
#[derive(Clone, Copy, PartialEq)]
pub enum Signature {
    Solution,
    TotalNQueens,
    SolveNQueens,
}

/// Names a language in the few rules that hold for only some.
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

/// One row of the table.
pub struct Language {
    pub id: LanguageId,
    pub extensions: &'static [&'static str],
    /// The name of the answer's copy in the build folder.
    pub file: &'static str,
    pub patterns: Patterns,
    pub safety: Safety,
    /// Patterns and their replacements, for what only made sense on the author's machine.
    pub rewrites: &'static [(&'static str, &'static str)],
    /// Names and contents of other files that a build needs.
    pub support: &'static [(&'static str, &'static str)],
    pub compiler: Tool,
    pub flags: &'static [&'static str],
    /// More flags, which choose the version of the language on a site that has no rule for it.
    pub standard: &'static [&'static str],
    /// `None` if the compiler makes an executable, called `answer.exe` on every system.
    pub runtime: Option<Tool>,
    /// If so, the memory that an answer uses here says nothing of the site.
    pub sizes_heap_by_machine: bool,
    /// For the compiler and the runtime.
    pub environment: &'static [(&'static str, &'static str)],
    /// What makes this machine behave as a site's does.
    pub machine: Arguments,
    pub stdin: Arguments,
    pub function: Arguments,
    pub driver: Driver,
    /// Whether the lines outside any function run, even when a site only calls a function.
    pub is_script: bool,
    pub checker: Checker,
    /// A program that prints `1`. If it fails, the tools are at fault.
    pub simplest: &'static str,
}

/// Which of the language's own tools can explain a failure.
#[derive(Clone, Copy)]
pub enum Checker {
    None,
    /// Those of GCC and Clang.
    WarningsAndSanitizers,
    /// That of JavaScript.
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
    /// Goes on a line after the answer.
    pub last_line: &'static str,
    /// Further rewrites of the answer.
    pub rewrites: &'static [(&'static str, &'static str)],
    /// The names of the functions, in the order of [`Signature`].
    pub names: [&'static str; 3],
    pub method: Method,
}

/// When the function belongs to a class, and how it is then called. `{class}` and `{name}` stand for
/// the two names.
#[derive(Clone, Copy)]
pub enum Method {
    Never,
    OnLeetCode(&'static str),
    Always(&'static str),
}

impl Language {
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

    pub fn is_c_or_cpp(&self) -> bool {
        matches!(self.id, LanguageId::C | LanguageId::Cpp)
    }
}
