//! Decides whether a search may run a source file.

use regex_lite::Captures;

use crate::judge::excerpt::escaped;
use crate::judge::languages::Safety;
use crate::judge::source::{Code, blank, regex};

/// Says which line might change something outside the scratch folder. `None` if the code is safe to run.
pub fn find(code: &Code) -> Option<String> {
    let Safety { modules, harmless, risky } = code.language.safety;
    let any_module = format!("({})", modules.split_whitespace().collect::<Vec<_>>().join("|"));
    // Literals stay, because they name modules and files, and an f-string may hold code.
    let mut rest = code.uncommented.clone();
    for pattern in harmless {
        let pattern = regex(&pattern.replace("MODULE", &any_module));
        rest = pattern.replace_all(&rest, |found: &Captures| blank(&found[0])).into();
    }
    let line = code.line_at(regex(&risky.join("|")).find(&rest)?.start());
    let text = code.uncommented.lines().nth(line - 1)?.trim();
    Some(format!(
        "a search does not run it, because line {line} (`{:.40}`) may write a file, start a process or use the network",
        escaped(text)
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::files::read_source;
    use crate::judge::languages::Language;

    fn risk_of(extension: &str, text: &str) -> Option<String> {
        find(&Code::new(text.into(), Language::with_extension(extension).unwrap()))
    }

    #[rustfmt::skip]
    const SAFE: &[(&str, &[&str])] = &[
        ("py", &[
            "import sys, math as m; import io\nfrom collections import deque  # import shutil",
            "import os, io\ninput = io.BytesIO(os.read(0, os.fstat(0).st_size)).readline",
            "n = int(open(0).read())\nsys.stdin = open(name(), 'r', encoding='utf8')\nseen.remove(n)",
            "sys.stdout = open('out.txt', 'w')\nn = eval(input())",
        ]),
        ("java", &[
            "import java.io.*; import static java.lang.Math.abs; import java.util.stream.IntStream;",
            "new java.io.PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));",
            "new java.util.Scanner(new File(name)); text.delete(0, 1);",
        ]),
        ("cpp", &[
            "#include<bits/stdc++.h>\n#include <fstream>\n# include \"stdio.h\"",
            r#"freopen(name, "r", stdin); freopen("out.txt", "w", stdout); ifstream in("a");"#,
            "remove(row, column); remove(v.begin(), v.end(), 0); list.remove(1);",
        ]),
        ("cs", &[
            "using System; using System.Collections.Generic; using static System.Console;",
            "using var to = new StreamWriter(Console.OpenStandardOutput()); File.ReadAllLines(name);",
        ]),
        ("js", &["require('fs').readFileSync('/dev/stdin'); import { createInterface } from \"node:readline\";"]),
        ("rs", &["use std::{io::{self, Read}, cmp}; std::process::exit(2); std::fs::read_to_string(name);"]),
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
            "namespace fs = std::filesystem;",
        ]),
        ("cs", &[
            "using System.Net;", "using static System.IO.File;", "System.IO.File.Delete(name);", "Process.Start(name);",
            "var to = new StreamWriter(name);", "StreamWriter to = new(name);", "new HttpClient();",
        ]),
        ("js", &[
            "require('child_process')", "require(name)", "import axios from 'axios'", "await import('node:net')",
            "fs.writeFileSync('README.md', text)", "const { rmSync } = require('fs')", "fetch(address)",
            "name.replace(/\\/*$/, '');\nfs.unlinkSync(name)",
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
                assert_eq!(find(&Code::new(read_source(&path).unwrap(), language)), None);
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
