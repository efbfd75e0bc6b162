//! Which of the user's variables an answer inherits. Any other could change its output, as `FORCE_COLOR` does.

use std::env;
use std::ffi::OsString;

/// The variables that are needed to find a tool, its libraries or the system.
const NAMES: &str = "APPDATA CARGO_HOME COMSPEC CONDA_PREFIX DEVELOPER_DIR HOME JAVA_HOME LD_LIBRARY_PATH \
    LOCALAPPDATA NODE_PATH PATH PATHEXT PROGRAMDATA PYTHONHOME PYTHONPATH PYTHONUSERBASE SDKROOT SYSTEMDRIVE \
    SYSTEMROOT USER USERPROFILE VIRTUAL_ENV WINDIR";
/// The prefixes of further such variables. They belong to the system, and to the programs that
/// choose among a tool's versions.
const PREFIXES: &str = "ASAN_SYMBOLIZER ASDF_ DOTNET_ROOT DYLD_ FNM_ JENV_ MISE_ NIX_ NODENV_ NVM_ PROGRAMFILES \
    PYENV RBENV_ RUSTUP_ SDKMAN_ VOLTA_ XDG_";

/// The variables of this process that an answer gets too.
pub fn inherited() -> impl Iterator<Item = (OsString, OsString)> {
    env::vars_os().filter(|(name, _)| is_inherited(&name.to_string_lossy().to_uppercase()))
}

fn is_inherited(name: &str) -> bool {
    NAMES.split(' ').any(|it| name == it) || PREFIXES.split(' ').any(|it| name.starts_with(it))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_variables_that_find_tools_are_inherited() {
        let kept = "PATH JAVA_HOME NODE_PATH PYENV_VERSION SYSTEMROOT LD_LIBRARY_PATH";
        let dropped =
            "FORCE_COLOR NODE_OPTIONS _JAVA_OPTIONS LC_ALL ONLINE_JUDGE MY_DATA_DIR APP_HOME";
        assert!(kept.split(' ').all(is_inherited) && !dropped.split(' ').any(is_inherited));
    }
}
