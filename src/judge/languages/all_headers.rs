//! Stands in for GCC's `<bits/stdc++.h>` under compilers that lack it, such as Apple's.

/// The standard headers, by standard. Each group needs a `__cplusplus` above the number before it.
const HEADERS: [(u32, &str); 6] = [
    (
        0,
        "algorithm bitset cassert cctype cerrno cfloat climits clocale cmath complex csetjmp csignal cstdarg \
         cstddef cstdio cstdlib cstring ctime cwchar cwctype deque exception fstream functional iomanip ios \
         iosfwd iostream istream iterator limits list locale map memory new numeric ostream queue set sstream \
         stack stdexcept streambuf string typeinfo utility valarray vector",
    ),
    (
        199_711,
        "array atomic cfenv chrono cinttypes codecvt condition_variable cstdint cuchar forward_list future \
         initializer_list mutex random ratio regex scoped_allocator system_error thread tuple type_traits \
         typeindex unordered_map unordered_set",
    ),
    (201_103, "shared_mutex"),
    (201_402, "any charconv execution filesystem memory_resource optional string_view variant"),
    (
        201_703,
        "barrier bit compare concepts coroutine format latch numbers ranges semaphore source_location span \
         stop_token syncstream version",
    ),
    (202_002, "expected flat_map flat_set generator mdspan print spanstream stacktrace stdfloat"),
];

/// The text of a header that includes each standard header which the compiler has.
pub fn text() -> String {
    let headers =
        HEADERS.iter().flat_map(|(after, names)| names.split(' ').map(move |name| (after, name)));
    let include = |(after, name)| {
        format!("#if __cplusplus > {after} && __has_include(<{name}>)\n#include <{name}>\n#endif\n")
    };
    headers.map(include).collect()
}
