//! The flags that make this machine behave as a site's does.
//!
//! On Windows and macOS, the linker sets the size of the stack. On Linux, the judge sets it as it runs the program.

use super::Arguments;

pub const NONE: Arguments = Arguments { compile: &[], run: &[] };

/// For C and C++.
pub const C: Arguments = Arguments {
    compile: if cfg!(windows) {
        // A static program cannot pick up another compiler's DLLs.
        &["-Wl,--stack,0x10000000", "-static"]
    } else if cfg!(target_os = "macos") {
        &["-Wl,-stack_size,0x10000000"]
    } else {
        &[]
    },
    ..NONE
};

/// The user's `rustc` is taken to use the same linker as the one that built the judge.
pub const RUST: Arguments = Arguments {
    compile: if cfg!(target_env = "msvc") {
        &["-Clink-arg=/STACK:268435456"]
    } else if cfg!(windows) {
        &["-Clink-arg=-Wl,--stack,0x10000000"]
    } else if cfg!(target_os = "macos") {
        &["-Clink-arg=-Wl,-stack_size,0x10000000"]
    } else {
        &[]
    },
    ..NONE
};

/// `javac` runs on a JVM too, and passes on what follows `-J`.
pub const JAVA: Arguments = Arguments {
    compile: &[
        "-J-Dfile.encoding=UTF-8",
        "-J-Dstdout.encoding=UTF-8",
        "-J-Dstderr.encoding=UTF-8",
        "-J-XX:-UsePerfData",
        "-J-XX:MaxNewSize=256m",
    ],
    run: &[
        // Without these, Java writes `?` for every letter that the system's own encoding lacks.
        "-Dfile.encoding=UTF-8",
        "-Dstdout.encoding=UTF-8",
        "-Dstderr.encoding=UTF-8",
        // A JVM that is killed would leave its performance data in /tmp.
        "-XX:-UsePerfData",
        // On a large machine, garbage alone would otherwise pass the limit on memory.
        "-XX:MaxNewSize=256m",
    ],
};
