// Programmers 12952: https://school.programmers.co.kr/learn/courses/30/lessons/12952
//
// The board is one array, with the row as index and the column as value. A depth-first search
// fills the rows in order, and steps back when one has no safe square.

function solution(n) {
  const board = [];

  // Two queens share a diagonal when their rows and their columns differ by the same amount.
  const isAttacked = (row, column) =>
    board.some((c, r) => c === column || Math.abs(column - c) === row - r);

  function countFrom(row) {
    if (row === n) return 1;
    let total = 0;
    for (let column = 0; column < n; column++) {
      if (isAttacked(row, column)) continue;
      board.push(column);
      total += countFrom(row + 1);
      board.pop();
    }
    return total;
  }

  return countFrom(0);
}
