//! What one site does with one language.

use crate::judge::languages::Tool;

/// How a site builds and runs a language.
pub struct Rules {
    /// Which compiler the site uses, if the language has several.
    pub compiler: Option<&'static Compiler>,
    /// Flags and macros for the compiler.
    pub compile: &'static [&'static str],
    /// Options for the runtime, such as the size of its stack.
    pub run: &'static [&'static str],
    /// The language gets the time limit × a factor + some seconds.
    pub extra_time: (u32, u64),
    /// The language gets the memory limit × a factor + some megabytes.
    pub extra_memory: (u64, u64),
    /// Code that goes before the answer on its first line, so that the line numbers do not change.
    pub prefix: &'static str,
    /// Names and contents of the files that the site supplies. A driver loads the one that is
    /// called `implied`.
    pub files: &'static [(&'static str, &'static str)],
    /// Patterns and their replacements in the answer.
    pub rewrites: &'static [(&'static str, &'static str)],
    /// The versions that the site offers, the most usual first. An answer passes if it passes on
    /// one.
    pub versions: &'static [Version],
    pub features: &'static [Feature],
    /// An old version that the site is reported to have, and the compiler's arguments to test a file against it.
    pub reported_version: Option<(&'static str, &'static [&'static str])>,
    /// What the site itself declares beside the answer: the words that name it, and code that would clash with it.
    pub declares: &'static [(&'static str, &'static str)],
}

pub const NO_RULES: Rules = Rules {
    compiler: None,
    compile: &[],
    run: &[],
    extra_time: (1, 0),
    extra_memory: (1, 0),
    prefix: "",
    files: &[],
    rewrites: &[],
    versions: &[USUAL_VERSION],
    features: &[],
    reported_version: None,
    declares: &[],
};

/// The only version of a language on a site that offers no choice.
pub const USUAL_VERSION: Version = Version {
    name: "",
    standard: None,
    tool: None,
    extra_memory: None,
    retry_on: RetryOn::CompileError,
};

/// One entry of a site's menu of languages.
pub struct Version {
    pub name: &'static str,
    /// Flags that replace the language's usual standard.
    pub standard: Option<&'static [&'static str]>,
    /// An interpreter that replaces the language's usual one.
    pub tool: Option<Tool>,
    /// Replaces [`Rules::extra_memory`] for this version.
    pub extra_memory: Option<(u64, u64)>,
    pub retry_on: RetryOn,
}

/// The failure after which a version is worth trying.
pub enum RetryOn {
    CompileError,
    TimeLimit,
    /// Any failure of code that matches this pattern.
    Code(&'static str),
}

/// Something that the site has, and this machine may lack.
pub struct Feature {
    pub name: &'static str,
    /// The flags that turn the feature on. They are used only if the compiler takes them.
    pub flags: &'static [&'static str],
    /// Lines that fail at the start of a program if the feature is missing.
    pub probe: &'static str,
    pub required_for: RequiredFor,
    /// What the user can do to get the feature.
    pub remedy: &'static str,
}

/// A compiler of C or C++.
pub struct Compiler {
    /// The compiler's command. A version may follow this name, as in `g++-14`.
    pub command: &'static str,
    /// A feature that only this compiler has, which tells GCC from Clang.
    pub feature: Feature,
}

/// Which verdicts are in doubt without a feature.
pub enum RequiredFor {
    /// A pass is in doubt, because the feature is a check.
    Pass,
    /// A compile error is in doubt.
    Compiling,
    /// No verdict is in doubt.
    Nothing,
    /// A compile error or a runtime error is in doubt, if the code matches this pattern.
    Code(&'static str),
}
