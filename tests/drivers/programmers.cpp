// Plays Programmers: calls the submission with the N on stdin.

// First, so that the submission cannot lean on the headers below.
#include "../../examples/programmers.cpp"

#include <cctype>
#include <iostream>

int main() {
    // A plain case may open with a byte-order mark, space or a plus sign.
    while (std::cin && !std::isdigit(std::cin.peek())) std::cin.get();
    int n;
    if (!(std::cin >> n)) return 2;
    std::cout << solution(n) << '\n';
}
