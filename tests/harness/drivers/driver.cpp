// Calls the answer with the N in its arguments, and writes down what comes back.

IMPLIED

// First, so that the answer cannot lean on the header below.
#define main leftover_main
#include "answer.cpp"
#undef main
#undef int

#include <cstdio>

int main(int, char** args) {
    int n = 0;
    std::sscanf(args[1], "%d", &n);
    // Exact for any count, and it keeps a fraction.
    const double result = FUNCTION(n);
    std::FILE* returned = std::fopen("returned", "w");
    std::fprintf(returned, "%.17g", result);
    return std::fclose(returned);
}
