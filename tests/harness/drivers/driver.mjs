// Calls the answer with the N in its arguments, and writes down what comes back.

import { writeFileSync } from "node:fs";
import { argv } from "node:process";
import { setImmediate } from "node:timers";
import { inspect } from "node:util";

export function call(answer) {
  // Later, so that a traceback lacks the line that was added to the answer.
  setImmediate(() => {
    const result = answer(Number(argv[2]));
    writeFileSync("returned", typeof result === "number" ? String(result) : inspect(result));
  });
}
