// Programmers 12952: https://school.programmers.co.kr/learn/courses/30/lessons/12952
//
// The board is one array, with the row as index and the column as value. A depth-first search
// fills the rows in order, and steps back when one has no safe square.

using System;

public class Solution
{
    public int solution(int n) => CountFrom(new int[n], 0);

    private static int CountFrom(int[] board, int row)
    {
        if (row == board.Length) return 1;
        int total = 0;
        for (int column = 0; column < board.Length; column++)
        {
            if (!IsSafe(board, row, column)) continue;
            board[row] = column;
            total += CountFrom(board, row + 1);
        }
        return total;
    }

    // Two queens share a diagonal when their rows and their columns differ by the same amount.
    private static bool IsSafe(int[] board, int row, int column)
    {
        for (int other = 0; other < row; other++)
        {
            int apart = Math.Abs(column - board[other]);
            if (apart == 0 || apart == row - other) return false;
        }
        return true;
    }
}
