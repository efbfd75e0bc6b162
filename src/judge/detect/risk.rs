//! Decides whether a search may run a source file.

use regex_lite::Captures;

use crate::judge::excerpt::escaped;
use crate::judge::languages::{Language, Safety};
use crate::judge::source::{Code, blank, regex};

/// Says which line might change something outside the scratch folder. `None` if the code is safe to run.
pub fn find(text: &str, language: &'static Language) -> Option<String> {
    let Safety { modules, harmless, risky } = language.safety;
    // The lexer is not exact, so a glob or an address in a string must not get the chance to start a comment.
    let without_false_comments =
        regex(r#"([\w.*\\'"`}])/(\*)|(:)/(/)"#).replace_all(text, "$1$3 $2$4");
    let code = Code::new(without_false_comments.into(), language);

    // Literals stay, because they name modules and files, and an f-string may hold code.
    let mut rest = code.uncommented.clone();
    let any_module = format!("({})", modules.split_whitespace().collect::<Vec<_>>().join("|"));
    let harmless = harmless.iter().map(|pattern| pattern.replace("MODULE", &any_module));
    for pattern in harmless.chain(calls_of_own_functions(&code)) {
        rest = regex(&pattern).replace_all(&rest, |found: &Captures| blank(&found[0])).into();
    }
    let line = code.line_at(regex(&risky.join("|")).find(&rest)?.start());
    let shown = escaped(text.lines().nth(line - 1)?.trim());
    Some(format!(
        "a search does not run it, because line {line} (`{shown:.40}`) is not known to be harmless"
    ))
}

/// A pattern for each function of integers that the code defines. An answer's `remove(int row)` deletes no file.
fn calls_of_own_functions(code: &Code) -> Vec<String> {
    let definition = regex(r"\b(?:bool|int|void)\s+(\w+)\s*\(\s*int\b[^;{]*\{");
    let definitions = definition.captures_iter(&code.bare).take(50);
    definitions.map(|found| format!(r"[^\w.:]{}\s*\(", &found[1])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::files::read_source;

    fn risk_of(extension: &str, text: &str) -> Option<String> {
        find(text, Language::with_extension(extension).unwrap())
    }

    #[rustfmt::skip]
    const SAFE: &[(&str, &[&str])] = &[
        ("py", &[
            "import sys, math as m; import io\nfrom collections import deque  # import shutil",
            "import os, io\ninput = io.BytesIO(os.read(0, os.fstat(0).st_size)).readline",
            "n = int(open(0).read())\nsys.stdin = open(name(), 'r', encoding='utf8')\nseen.remove(n)",
            "sys.stdout = open('out.txt', 'w')\nn = eval(input())",
            "'''We import nothing.'''\nimport numpy as np, pypyjit, os\nos._exit(0)",
            "open(os.path.join(os.path.dirname(__file__), 'input.txt'))",
        ]),
        ("java", &[
            "import java.io.*; import static java.lang.Math.abs; import java.util.stream.IntStream;",
            "new java.io.PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));",
            "new java.util.Scanner(new File(name)); text.delete(0, 1);",
            "import java.nio.charset.*; new PrintWriter(outputStream); /* new File(name) */",
        ]),
        ("cpp", &[
            "#include<bits/stdc++.h>\n#include <fstream>\n# include \"stdio.h\"",
            r#"freopen(name, "r", stdin); freopen("out.txt", "w", stdout); ifstream in("a");"#,
            "remove(row, column); remove(v.begin(), v.end(), 0); list.remove(1);",
            "void remove(int row) {} void link(int a, int b) {} int main() { remove(1); link(1, 2); }",
        ]),
        ("cs", &[
            "using System; using System.Collections.Generic; using static System.Console;",
            "using var to = new StreamWriter(Console.OpenStandardOutput()); File.ReadAllLines(name);",
        ]),
        ("js", &["require('fs').readFileSync('/dev/stdin'); import { createInterface } from \"node:readline\";"]),
        ("rs", &["use std::{io::{self, Read}, cmp}; std::process::exit(2); std::fs::read_to_string(name); use std::process;"]),
        ("go", &["import (\n\t\"bufio\" // fast\n\t\"os\"\n\t. \"fmt\"\n)\nvar in = bufio.NewReader(os.Stdin)"]),
    ];

    #[rustfmt::skip]
    const RISKY: &[(&str, &[&str])] = &[
        ("py", &[
            "import pathlib", "import sys, subprocess", "import sys, \\\n  shutil", "from shutil import copy",
            "if x: import socket", "from . import helper", "__import__('shutil')", "import os as system",
            "from os import path, remove", "os.remove(name)", "print(f'{os.system(command)}')",
            "open(name, 'w')", "open('a', mode='r+')", "open(name, mode)", "sys.stdout = open('../a', 'w')",
            "exec(open(name).read())", "np.save(name, board)", "fileinput.input(name, inplace=True)",
            "from numpy import save", "open(f'{n}) notes.md', 'w')", "from .helper import run", "import sys; import shutil",
        ]),
        ("java", &[
            "import java.nio.file.*;", "import org.jsoup.Jsoup;", "import java.util.logging.*;",
            "java.nio.file.Files.delete(path);", "new java.io.FileWriter(name);", "new File(name).delete();",
            "new PrintWriter(name);", "new PrintWriter(new File(name));", "Runtime.getRuntime().exec(command);",
            "new ProcessBuilder(words);", "new java.net.URL(address);",
        ]),
        ("cpp", &[
            "#include <windows.h>", "#include <sys/socket.h>", "#include \"helper.h\"", "system(\"pause\");",
            "std::remove(name.c_str());", "unlink(name);", "fopen(name, \"w\");", "fopen(name, \"r+\");",
            "freopen(\"../out\", \"w\", stdout);", "freopen(\"C:\\\\out\", \"w\", stdout);", "ofstream out(name);",
            "namespace fs = std::filesystem;", "for_each(first, last, ::remove);", "unlinkat(folder, name, 0);",
            "void remove(int n) { std::remove(names[n]); }",
        ]),
        ("cs", &[
            "using System.Net;", "using static System.IO.File;", "System.IO.File.Delete(name);", "Process.Start(name);",
            "var to = new StreamWriter(name);", "StreamWriter to = new(name);", "new HttpClient();",
            "var p = new System.Diagnostics.Process();", "using Process p = new();",
        ]),
        ("js", &[
            "require('child_process')", "require(name)", "import axios from 'axios'", "await import('node:net')",
            "fs.writeFileSync('README.md', text)", "const { rmSync } = require('fs')", "fetch(address)",
            "name.replace(/\\/*$/, '');\nfs.unlinkSync(name)", "promisify(fs.rm)",
            "import { rm as remove } from 'node:fs/promises'",
            "t.replace(/'/g, ''); const glob = 'boj/*.js';\nfs.writeFileSync(name, t)",
            "t.replace(/'/g, ''); const site = 'https://a.b'; fs.writeFileSync(name, t)",
        ]),
        ("rs", &[
            "use std::fs;", "use std::{io, fs};", "use std::{process::Command};", "std::net::TcpStream::connect(a);",
            "std::fs::File::create(name);", "std::fs::write(name, text);", "extern \"C\" { fn system(); }",
        ]),
        ("go", &[
            "import \"os/exec\"", "import (\n\"fmt\"\n\"net/http\"\n)", "import system \"os\"", "os.Remove(name)",
            "ioutil.WriteFile(name, text, 0)",
        ]),
    ];

    #[test]
    fn code_that_answers_usually_have_is_safe() {
        for (extension, texts) in SAFE {
            for text in *texts {
                assert_eq!(risk_of(extension, text), None, "{text}");
            }
        }
        for entry in std::fs::read_dir("examples").unwrap() {
            let path = entry.unwrap().path();
            if let Some(language) = Language::of(&path) {
                assert_eq!(find(&read_source(&path).unwrap(), language), None);
            }
        }
    }

    #[test]
    fn code_that_may_reach_outside_its_folder_is_risky() {
        for (extension, texts) in RISKY {
            for text in *texts {
                assert!(risk_of(extension, text).is_some(), "{text}");
            }
        }
    }
}
