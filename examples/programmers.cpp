// Programmers 12952: https://school.programmers.co.kr/learn/courses/30/lessons/12952
//
// The board is one array, with the row as index and the column as value. It stays a permutation,
// so only diagonals can clash, and a depth-first search leaves a branch as soon as one does.

#include <cstdlib>
#include <numeric>
#include <utility>
#include <vector>

// Two queens share a diagonal when their rows and their columns differ by the same amount.
static bool is_attacked(const std::vector<int>& board, int row, int column) {
    bool attacked = false;
    for (int other = 0; other < row; ++other) {
        attacked |= row - other == std::abs(column - board[other]);
    }
    return attacked;
}

// The rows before `row` have their queens; the rest of `board` holds the unused columns.
static int count_from(std::vector<int>& board, int row) {
    const int n = static_cast<int>(board.size());
    if (row == n) return 1;
    int total = 0;
    for (int unused = row; unused < n; ++unused) {
        if (is_attacked(board, row, board[unused])) continue;
        std::swap(board[row], board[unused]);
        total += count_from(board, row + 1);
        std::swap(board[row], board[unused]);
    }
    return total;
}

int solution(int n) {
    int total = 0;
    // A solution's mirror image is one too, so try only the left half of the first row.
    for (int column = 0; 2 * column < n; ++column) {
        std::vector<int> board(n);
        std::iota(board.begin(), board.end(), 0);
        std::swap(board[0], board[column]);
        const int images = 2 * column + 1 == n ? 1 : 2;
        total += images * count_from(board, 1);
    }
    return total;
}
