"""Calls the answer with the N in its arguments, and writes down what comes back."""

import numbers
import sys
import traceback
import types
from pathlib import Path


def main() -> None:
    n, returned = int(sys.argv[1]), Path("returned").resolve()
    source = Path(__file__).with_name("answer.py")
    answer = sys.modules["answer"] = types.ModuleType("answer")
    answer.__file__ = str(source)
    try:
        for code in "IMPLIED", compile(source.read_bytes(), source, "exec"):
            exec(code, vars(answer))  # noqa: S102
        result = eval("FUNCTION", vars(answer))(n)
    except Exception as error:  # noqa: BLE001
        # The first frame is this one, which the answer's author never wrote.
        frames = error.__traceback__ and error.__traceback__.tb_next
        traceback.print_exception(type(error), error, frames)
        sys.exit(1)
    is_integer = isinstance(result, numbers.Integral)
    returned.write_text(str(result) if is_integer else repr(result), encoding="utf-8")


main()
