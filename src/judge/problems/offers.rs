//! The versions and features that sites offer.

use super::rules::{
    Compiler, Feature, NO_RULES, RequiredFor, RetryOn, Rules, USUAL_VERSION, Version,
};
use crate::judge::languages::Tool;

/// A version that differs from the others only by these flags of the compiler.
pub const fn standard(name: &'static str, flags: &'static [&str]) -> Version {
    Version { name, standard: Some(flags), ..USUAL_VERSION }
}

const fn python(name: &'static str, variable: &'static str, names: &'static [&str]) -> Version {
    let tool = Some(Tool { variable, names });
    Version { name, tool, retry_on: RetryOn::TimeLimit, ..USUAL_VERSION }
}

pub const PYTHON_3: Version = standard("Python 3", &[]);
pub const PYPY: Version = python("PyPy3", "NQUEENS_PYPY", &["pypy3"]);

/// Python 2 is tried if the code has a word that only Python 2 has, such as `xrange`. It is also
/// tried if the code has LeetCode's template for Python 2, and uses something whose meaning has
/// changed, such as `/`.
pub const PYTHON_2: Version = Version {
    retry_on: RetryOn::Code(concat!(
        r"\b(xrange|iter(items|keys|values)|has_key|maxint|izip|imap|unichr)\b|\bprint +[^\s(=]|",
        r"(?s:class Solution\(object\).*([^/]/[^/]|\b(map|filter|zip|long|unicode)\(|[=+,(] *range\())",
    )),
    ..python("Python 2", "NQUEENS_PYTHON2", &["python2", "python2.7"])
};

const fn feature(
    name: &'static str,
    probe: &'static str,
    uses: &'static str,
    remedy: &'static str,
) -> Feature {
    Feature { name, flags: &[], probe, required_for: RequiredFor::Code(uses), remedy }
}

const PIP: &str = "install it with pip";
const NEWER_CPP: &str = "name a newer compiler in NQUEENS_CXX";

pub const NUMPY: Feature = feature("numpy", "import numpy", r"\bnumpy\b", PIP);
pub const SORTED_CONTAINERS: Feature = feature(
    "sortedcontainers",
    "import sortedcontainers",
    r"\bsortedcontainers\b|\bSorted(List|Dict|Set)\b",
    PIP,
);
pub const PYTHON_3_11: Feature = feature(
    "Python 3.11",
    "import sys; assert sys.version_info[0] == 2 or sys.version_info >= (3, 11)",
    r"(?m)^ *match .*:$|\b(cache|bit_count|pairwise|lcm|Self)\b|\b(list|set|dict|tuple)\[|\| *None",
    "name a newer Python in NQUEENS_PYTHON",
);
pub const LODASH: Feature = feature(
    "lodash",
    "require('lodash');",
    r"lodash|[^\w.$]_\s*(\.\s*\w+\s*)?\(",
    "install it with npm, and put its `node_modules` folder in NODE_PATH",
);
pub const UTHASH: Feature = feature(
    "uthash",
    "#include <uthash.h>",
    r"\b(uthash|UT_hash_handle|HASH_(ADD|FIND))",
    "install it, or put the folder of `uthash.h` in CPATH",
);
pub const NEW_GO: Feature = feature(
    "a recent Go",
    "import _ \"math/rand/v2\"",
    r"\b(slices|maps|cmp)\.|[^\w.](min|max|clear)\(|\brange +(n\b|\d|len\()",
    "name Go 1.22 or later in NQUEENS_GO",
);
pub const JAVA_21: Feature = Feature {
    flags: &["--release", "21"],
    ..feature(
        "Java 21",
        "",
        concat!(
            r"\.\s*((get|add|remove)(First|Last)|reversed|clamp|ceilDiv|toList|repeat|newHash(Map|Set))\s*\(|",
            r"\b(Sequenced\w+|record|sealed|yield|instanceof)\b|\bcase\b[^:\n]*->",
        ),
        "install JDK 21, or name it in NQUEENS_JAVAC and NQUEENS_JAVA",
    )
};

/// C++23, for a site that has no other standard. The flag has the older name `2b`, which more
/// compilers know.
pub const CPP_23: Feature =
    Feature { flags: &["-std=gnu++2b"], ..feature("C++23", "", "", NEWER_CPP) };
/// The parts of C++20 and C++23 that came late to GCC and Clang.
pub const LATE_CPP: Feature = feature(
    "all of C++20 and C++23",
    "#if __GNUC__ < 14 && __clang_major__ < 18\n#error\n#endif",
    concat!(
        r"\(\s*this\s+auto|<(format|print|generator|flat_\w+|mdspan)>|\b(format|print|println)\s*\(\s*\x22|",
        r"\branges::(to|fold_\w+|contains|iota)\b|\bviews::(zip|enumerate|repeat|pairwise|cartesian_product)",
    ),
    NEWER_CPP,
);

/// GCC takes some code that Clang and its library refuse, such as a global `count` or `int a[n] =
/// {0}`.
pub const GCC: Compiler = Compiler {
    command: "gcc",
    feature: Feature {
        name: "GCC",
        flags: &[],
        probe: "#ifdef __clang__\n#error\n#endif",
        required_for: RequiredFor::Compiling,
        remedy: "GCC takes some code that Clang refuses, so install it (on a Mac: `brew install gcc`)",
    },
};
pub const CLANG: Compiler = Compiler {
    command: "clang",
    feature: Feature {
        name: "Clang",
        probe: "#ifndef __clang__\n#error\n#endif",
        required_for: RequiredFor::Nothing,
        ..GCC.feature
    },
};
pub const GCC_CPP: Compiler = Compiler { command: "g++", ..GCC };
pub const CLANG_CPP: Compiler = Compiler { command: "clang++", ..CLANG };
/// On Linux, Clang also uses GCC's C++ library.
pub const GCC_LIBRARY: Feature = Feature {
    name: "the C++ library of Linux",
    probe: "#include <cstddef>\n#ifdef _LIBCPP_VERSION\n#error\n#endif",
    remedy: "it takes some code that a Mac's refuses, so install GCC and name it in NQUEENS_CXX",
    ..GCC.feature
};

/// `bounds` also finds a read past an array that lies inside an object.
pub const ADDRESS_SANITIZER: Feature = Feature {
    name: "AddressSanitizer",
    flags: &["-g", "-fsanitize=address,bounds", "-fno-sanitize-recover=bounds"],
    probe: "",
    required_for: RequiredFor::Pass,
    remedy: "name a compiler that has it in NQUEENS_CC or NQUEENS_CXX; on Windows, use WSL",
};
pub const BEHAVIOUR_SANITIZER: Feature = Feature {
    name: "UndefinedBehaviorSanitizer",
    flags: &["-fsanitize=undefined", "-fno-sanitize-recover=undefined"],
    ..ADDRESS_SANITIZER
};

/// Most sites build C and C++ with GCC, and define `ONLINE_JUDGE`.
pub const USUAL_C: Rules = Rules { compiler: Some(&GCC), compile: &["-DONLINE_JUDGE"], ..NO_RULES };
pub const USUAL_CPP: Rules = Rules { compiler: Some(&GCC_CPP), ..USUAL_C };
