"""Calls the answer with each N in its arguments, and writes down what comes back."""

import json
import numbers
import sys
import traceback
import types
from pathlib import Path


def text_of(result: object) -> str:
    if isinstance(result, (list, tuple)):
        return json.dumps(result, default=repr)
    return str(result) if isinstance(result, numbers.Integral) else repr(result)


def main() -> None:
    sizes, folder = [int(word) for word in sys.argv[1:]], Path.cwd()
    source = Path(__file__).with_name("answer.py")
    answer = sys.modules["answer"] = types.ModuleType("answer")
    answer.__file__ = str(source)
    try:
        for code in "IMPLIED", compile(source.read_bytes(), source, "exec"):
            exec(code, vars(answer))  # noqa: S102
        for call, n in enumerate(sizes):
            text = text_of(eval("FUNCTION", vars(answer))(n))
            (folder / f"returned.{call}").write_text(text, encoding="utf-8")
    except Exception as error:  # noqa: BLE001
        # The first frame is this one, which the answer's author never wrote.
        frames = error.__traceback__ and error.__traceback__.tb_next
        traceback.print_exception(type(error), error, frames)
        sys.exit(1)


main()
