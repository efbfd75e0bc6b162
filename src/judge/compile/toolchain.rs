//! Finds the tools of this machine. It learns what they can do by trying them on a program that is correct.

use std::collections::BTreeSet;
use std::env;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::Duration;

use super::Submission;
use crate::judge::cases::Case;
use crate::judge::error::Error;
use crate::judge::excerpt::{self, display_path, escaped};
use crate::judge::files;
use crate::judge::languages::Tool;
use crate::judge::problems::{Compiler, Feature, Format, Problem, Style};
use crate::judge::run::{self, Limits, scratch_folder};
use crate::judge::source::regex;
use crate::judge::verdict::{self, Verdict};

impl Tool {
    /// Finds the tool on this machine. The path is absolute, so that it also works from a scratch
    /// folder.
    pub fn find(self) -> Result<PathBuf, Error> {
        let Self { variable, names } = self;
        if let Some(name) = env::var_os(variable).filter(|name| !name.is_empty()) {
            let missing = |_| Error::NoNamedTool { name: name.display().to_string(), variable };
            return which::which(&name).map_err(missing);
        }
        let found: Vec<_> = names.iter().filter_map(|name| which::which(name).ok()).collect();
        // The `python` that comes with Windows only opens the Microsoft Store, while `py` may work.
        let working = found.iter().find(|path| found.len() > 1 && tells_its_version(path));
        let missing = || Error::NoTool { name: names.join(" or "), variable };
        working.or(found.first()).cloned().ok_or_else(missing)
    }
}

fn tells_its_version(path: &Path) -> bool {
    let mut command = Command::new(path);
    command.arg("--version");
    run::run_tool(command).is_ok_and(|run| run.output.status.success())
}

impl Submission {
    /// Switches to the compiler that the site uses, if one is installed that can do all the site's
    /// checks. A compiler that the user has named stays.
    #[must_use]
    pub fn with_site_compiler(self) -> Self {
        let is_named =
            env::var_os(self.language().compiler.variable).is_some_and(|it| !it.is_empty());
        let Some(Compiler { command, feature }) = self.rules().compiler else {
            return self;
        };
        if is_named || self.has(feature) {
            return self;
        }
        let flags: Vec<_> = self.rules().features.iter().flat_map(|it| it.flags).copied().collect();
        let implied = "#if __has_include(\"implied.h\")\n#include \"implied.h\"\n#endif";
        let probe = format!("{}\n{implied}", feature.probe);
        let newest_first = (8..40).rev().map(|version| format!("{command}-{version}"));
        let installed =
            [command.to_string()].into_iter().chain(newest_first).flat_map(which::which);
        let mut others = installed.map(|compiler| Self { compiler, ..self.clone() });
        others.find(|it| it.check_tools(&flags, &probe).is_ok()).unwrap_or(self.clone())
    }

    /// Whether this machine's tools have a feature that the site has.
    pub fn has(&self, feature: &Feature) -> bool {
        self.check_tools(feature.flags, feature.probe).is_ok()
    }

    /// Fails if the tools cannot build and run the language's simplest program. That program gets
    /// the lines of `probe` before it, and the compiler gets `flags` too.
    pub fn check_tools(&self, flags: &[&str], probe: &str) -> Result<(), Error> {
        static PASSED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
        let language = self.language();
        let problem =
            Problem { style: Style::Stdin, format: Format::Count, ..self.problem.clone() };
        let text = format!("{probe}\n{}", language.simplest);
        let mut simplest =
            Submission::new(language.file.into(), &text, language, &problem, self.version)?;
        simplest.compiler.clone_from(&self.compiler);
        simplest.add_flags(flags);
        let key = format!("{:?} {:?} {text}", simplest.compiler, simplest.compiler_arguments)
            + problem.name;
        if !PASSED.lock().unwrap().contains(&key) {
            simplest.must_print_one()?;
            PASSED.lock().unwrap().insert(key);
        }
        Ok(())
    }

    fn must_print_one(&self) -> Result<(), Error> {
        const QUICK: Limits = Limits::with_time(Duration::from_secs(10));
        let language = self.language();
        let broken = |path: &Path, tool: Tool, output: &[u8]| Error::BrokenTool {
            tool: display_path(path),
            variable: self.version.tool.unwrap_or(tool).variable,
            output: excerpt::message("its message", output.trim_ascii()),
        };
        let folder = scratch_folder()?;
        if let Some(output) = self.compile(folder.path())? {
            return Err(broken(&self.compiler, language.compiler, &output));
        }
        let one = folder.path().join("one");
        files::write(&one, "1")?;
        let case = Case::new(String::new(), one.clone(), Some(one));
        let output = match verdict::judge(&self.program(folder.path()), &case, QUICK) {
            Ok(outcome) if outcome.verdict == Verdict::Ok => return Ok(()),
            Ok(outcome) => [outcome.output.stdout, outcome.output.stderr].concat(),
            Err(Error::Run { source, .. })
                if self.runtime.is_none() && source.kind() == ErrorKind::PermissionDenied =>
            {
                return Err(Error::NoRunInScratch(source));
            }
            Err(error) => error.to_string().into(),
        };
        let made_nothing =
            language.simplest_product.is_some_and(|file| !folder.path().join(file).exists());
        Err(match self.runtime.as_ref().zip(language.runtime) {
            Some((path, tool)) if !made_nothing => broken(path, tool, &output),
            _ => broken(&self.compiler, language.compiler, &output),
        })
    }

    /// A note on the first line that is too new for the version that the site is reported to have.
    pub fn too_new(&self) -> Result<Option<String>, Error> {
        let Some((version, arguments)) = self.rules().reported_version else {
            return Ok(None);
        };
        // A compiler that does not know the old version names no line.
        let output = self.run_compiler(scratch_folder()?.path(), arguments)?.1;
        let output = String::from_utf8_lossy(&output);
        let error = regex(r"(?mR)^answer\.\w+:(\d+): (?:[^:\r\n]+: )?(.*)");
        let error = error.captures_iter(&output).find(|found| !found[0].contains("warning"));
        let symbol = regex(r"(?mR)^ +symbol: +(.*)").captures(&output);
        let symbol = symbol.map(|found| format!("no {}", &found[1]));
        Ok(error.map(|found| {
            let cause = symbol.filter(|_| found[2].ends_with("symbol")).unwrap_or(found[2].into());
            format!(
                "line {} is too new for {version}, which {} is reported to have ({}); rewrite it before you submit",
                &found[1], self.problem.title, escaped(&cause)
            )
        }))
    }
}
