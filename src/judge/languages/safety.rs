//! What code may contain, if a search is to run it. This guards against accidents, not attackers.

/// Tells whether code might write or delete a file outside its scratch folder, start a process, or use the network.
///
/// What matches `harmless` is set aside first. If anything that is left matches `risky`, the code is not run. So an
/// import is risky unless it is known.
pub struct Safety {
    /// The modules that an answer may import, as patterns with white space between them.
    pub modules: &'static str,
    /// Patterns, in which `MODULE` stands for any of those modules.
    pub harmless: &'static [&'static str],
    pub risky: &'static [&'static str],
}

/// For a language that has no row here yet.
pub const NOTHING_IS_SAFE: Safety = Safety { modules: "", harmless: &[], risky: &["."] };

pub const PYTHON: Safety = Safety {
    modules: "__future__ abc array atexit bisect builtins cmath collections copy dataclasses datetime decimal doctest
        enum fileinput fractions functools gc heapq io itertools json math numbers operator pprint pypyjit pytest queue random re
        resource sortedcontainers statistics string sys threading time timeit types typing unittest",
    harmless: &[
        r"\bfrom\s+(MODULE(\.\w+)*|os\.path)\s+import\b",
        r"(?m)(^|[;:])([ \t]*import([ \t,]+((MODULE|numpy)(\.\w+)*( +as +\w+)?|os(\.path)?))+[ \t]*(;|$))+",
        // Fast input uses `os`.
        r"\bos\.(_exit|environ|fstat|getcwd|getenv|path|read|write)\b",
        r"(?m)\bfrom\s+os\s+import([ \t,]+(_exit|environ|fstat|getcwd|getenv|path|read|write))+[ \t]*(;|$)",
        r"\beval\s*\(\s*input\b",
        // A file that is only read.
        concat!(
            r#"\bopen\s*\(([^,()*"']|"[^"]*"|'[^']*'|\(([^()]|\([^()]*\))*\))*"#,
            r#"(,\s*(mode\s*=\s*)?["']r[bt]?["'])?(,\s*encoding\s*=[^,()]*)?\)"#,
        ),
        // A plain name lands in the scratch folder.
        r#"\bstdout\s*=\s*open\s*\(\s*["'](\./)?\w[\w.-]*["']\s*,"#,
    ],
    risky: &[
        r#"(?m)(^|[;:"'])[ \t]*(from\s+[\w.]+\s*)?import\b"#,
        r"\b(__import__|os|FileIO|inplace|memmap)\b",
        r"\b(open|exec|execfile|eval|discover|pytest\.main)\s*\(",
        r"\b((np|numpy)\.save|savetxt|savez\w*|tofile)\b",
    ],
};

pub const JAVA: Safety = Safety {
    modules: r"java\.(io|lang|math|nio\.charset|text|time|util(\.(concurrent(\.atomic)?|function|regex|stream))?) javafx\.util",
    harmless: &[
        r"\bimport\s+(static\s+)?(MODULE\.[A-Z*]|java\.awt\.Point\b)|\bMODULE\.",
        r"\bnew\s+Print(Writer|Stream)\s*\(\s*(System\s*\.\s*(out|err)\b|new\b|\w*[sS]tream\b)",
        r"\bFileOutputStream\s*\(\s*FileDescriptor\b",
        r"\b(Scanner|FileReader|FileInputStream)\s*\(\s*new\s+File\s*\(",
    ],
    risky: &[
        r"\bimport\b|\b(javax?|jdk|sun|logging|prefs)\.\w",
        r"\b(File|FileWriter|FileOutputStream|RandomAccessFile|PrintWriter|PrintStream|Formatter)\s*(\(|\.|::)",
        r"\b(ProcessBuilder|ProcessHandle)\b|\.\s*exec\s*\(",
    ],
};

/// For C++ too. Its standard headers are those with no ending.
pub const C: Safety = Safety {
    modules: r"[a-z_]+ (bits|ext)/[\w+./]+ std\w+\.h \w+intrin\.h (sys/)?time\.h sys/(mman|stat|types)\.h unistd\.h
        (assert|ctype|errno|float|inttypes|iso646|limits|locale|malloc|math|memory|setjmp|strings?|uthash|wchar)\.h",
    harmless: &[
        r#"#\s*include\s*[<"]MODULE[>"]"#,
        // A file that is only read, or that takes the output in the scratch folder.
        r#"\bf(re)?open\s*\([^,;]*,\s*"r[bt]?""#,
        r#"\bfreopen\s*\(\s*"(\./)?\w[\w.-]*"\s*,"#,
        // The function that deletes a file is no method, and has only one argument.
        r"(\.|->)\s*remove\b|\bremove\s*\(([^,()]|\([^()]*\))*,",
    ],
    risky: &[
        r"#\s*include\b|\b(asm|__asm__|filebuf|filesystem|w?o?fstream)\b",
        // A function may also be passed to another, and then `)` follows its name.
        r"\b_?(popen|fork|vfork|exec[lv]p?e?|posix_spawnp?|system|syscall|dlopen|kill|socket)\s*[()]",
        r"\b_?(f(re)?open(_s)?|open|creat|mk(dir|fifo|stemp)|remove|rename|rmdir|(sym|un)?link|truncate|f?ch(dir|mod|own))(at2?|64)?\s*[()]",
    ],
};

pub const CSHARP: Safety = Safety {
    modules: r"Buffers Collections(\.\w+)? Console Diagnostics Globalization IO Linq Math Numerics
        Runtime\.CompilerServices Text(\.\w+)? Threading(\.Tasks)?",
    harmless: &[
        r"\busing\s+(static\s+)?System(\.MODULE)?\s*;",
        r"\bFile\s*\.\s*(Exists|OpenRead|OpenText|Read\w+)\b",
        r"\bStreamWriter(\s+\w+\s*=\s*new(\s+StreamWriter)?)?\s*\(\s*(new\s+BufferedStream\s*\(\s*)?(Console\s*\.\s*)?OpenStandard",
    ],
    risky: &[
        r"\busing\s+(static\s+|\w+\s*=\s*)?[\w.]+\s*;|\bSystem\s*\.\s*(Net|Xml|IO\s*\.\s*(Compression|Pipes))\b",
        r"\b(File|Directory|Microsoft)\s*\.|\bStreamWriter(\s+\w+\s*=\s*new)?\s*\(",
        r"\b(FileInfo|DirectoryInfo|FileStream|Process|ProcessStartInfo|HttpClient|DllImport|LibraryImport)\b",
    ],
};

pub const JAVASCRIPT: Safety = Safety {
    modules: "assert(/strict)? console events fs(/promises)? lodash os path perf_hooks process readline(/promises)? util",
    harmless: &[
        r#"\b(require|import)\s*\(\s*["'`](node:)?MODULE["'`]"#,
        r#"\bfrom\s*["'](node:)?MODULE["']"#,
        r#"\bwriteFileSync\s*\(\s*(1|["']/dev/stdout["'])\s*,"#,
    ],
    risky: &[
        r#"\b(from|import)\s*["'][\w@./]|\b(import|require|eval|fetch)\s*\("#,
        r"\bWebSocket\b|\bprocess\s*\.\s*(binding|dlopen|execve|getBuiltinModule|kill)\b",
        // An answer needs `fs` to read its input.
        r"\b((write|append|copy)File|mkdir|mkdtemp|rename|rmdir|symlink|truncate|unlink|chmod|chown|utimes)(Sync)?\b",
        r"\b(cp|link|open|rm)(Sync\b|\s*\()|\.\s*(cp|link|open|rm)\b|\bcreateWriteStream\b",
        r"\{[\w\s,:]*\b(cp|link|open|rm)\b[\w\s,:]*\}",
    ],
};

pub const RUST: Safety = Safety {
    modules: "array borrow boxed cell char clone cmp collections convert default env error f32 f64 fmt hash hint
        [iu](8|16|32|64|128|size) io iter marker mem num ops option primitive process ptr rc result slice str string sync thread time vec",
    harmless: &[
        r"\bstd\s*::\s*MODULE\b",
        r"\b(std\s*::\s*)?(fs::(File|read|read_to_string)|os::(fd|unix::io))\b",
    ],
    risky: &[
        r"\bstd\s*::\s*\w",
        // The same modules, if they are imported in a group.
        r"\b(fs|net|os)\s*(::|[,}]|as\b)",
        r"::\s*(create|create_new|options)\s*\(|\b(extern|Command)\b|\b(asm|include)!|#\[path\b",
    ],
};

pub const GO: Safety = Safety {
    modules: r"bufio bytes cmp container/\w+ errors fmt io io/ioutil log maps math(/\w+)* reflect runtime(/debug)?
        slices sort strconv strings sync sync/atomic testing time unicode(/\w+)?",
    harmless: &[
        r#"\bimport\s*(([\w.]+\s+)?"MODULE"|"os"|\(([\s;]*(([\w.]+\s+)?"MODULE"|"os"))*[\s;]*\))"#,
        r"\bos\.(Args|Exit|File|Getenv|Open|ReadFile|Stderr|Stdin|Stdout)\b",
    ],
    risky: &[r"\bimport\b|\bos\.", r"\b(WriteFile|TempFile|TempDir)\b"],
};
