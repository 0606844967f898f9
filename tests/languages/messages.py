"""Finds every message, and brings the catalogues up to date: python -m tests.languages.messages [NEW_CODE]"""

import ast
import re
import sys
from dataclasses import dataclass
from string import Formatter

from babel.messages import plurals, pofile

from pigasus import catalogues
from pigasus.pieces.data_file import read_data
from tests.needs import ROOT

# How many of each function's first arguments are words, and whether the first of them is a context.
FUNCTIONS = {
    "tr": (1, False),
    "tr_in": (2, True),
    "trIn": (2, True),
    "tr_plural": (2, False),
    "trPlural": (2, False),
}
CALL = re.compile(rf"(?<![\w.])(?<!function )({'|'.join(FUNCTIONS)})\((?!\))")
STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
JS_ARGUMENT = re.compile(rf"\s*((?:{STRING})(?:\s*\+\s*(?:{STRING}))*)\s*[,)]")


@dataclass(frozen=True, order=True)
class Message:
    """Its English words. Only a plural has `many`."""

    words: str
    context: str = ""
    many: str = ""


class BadCall(Exception):
    """A call whose message cannot be found by reading, or whose values do not fit it."""


def placeholders(words):
    return {name for _, name, _, _ in Formatter().parse(words) if name is not None}


def _message(function, arguments, where):
    count, has_context = FUNCTIONS[function]
    if len(arguments) < count or not all(isinstance(each, str) for each in arguments[:count]):
        raise BadCall(f"{where}: {function} needs its words as plain strings")
    if has_context:
        return Message(arguments[1], arguments[0])
    return Message(arguments[0], many=arguments[1] if count == 2 else "")


def in_python(source, path):
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and (function := getattr(call.func, "id", None)) in FUNCTIONS:
            where = f"{path}:{call.lineno}"
            arguments = [each.value if isinstance(each, ast.Constant) else None for each in call.args]
            message = _message(function, arguments, where)
            given = {each.arg for each in call.keywords} | ({"n"} if message.many else set())
            if None not in given and (lacking := placeholders(message.words + message.many) - given):
                raise BadCall(f"{where}: no value for {', '.join(sorted(lacking))}")
            yield message


def in_script(source, path):
    for call in CALL.finditer(source):
        arguments, at = [], call.end()
        while found := JS_ARGUMENT.match(source, at):
            arguments.append("".join(map(ast.literal_eval, re.findall(STRING, found[1]))))
            at = found.end()
        line = source.count("\n", 0, at) + 1
        yield _message(call[1], arguments, f"{path}:{line}")


def used(root=ROOT):
    """The messages of the package and of the examples."""
    found = set()
    for folder in ("controller", "examples"):
        for pattern, read in (("*.py", in_python), ("*.js", in_script)):
            for path in (root / folder).rglob(pattern):
                if CALL.search(source := path.read_text(encoding="utf-8")):
                    found.update(read(source, path))
    for path in root.glob("controller/pigasus/pieces/*/*.toml"):
        read_data(path, lambda context, words: found.add(Message(words, context)))
    return found


def _read(path):
    """The number of plural forms, and each message's entry."""
    with path.open("rb") as file:
        catalogue = pofile.read_po(file, abort_invalid=True)
    entries = {}
    for entry in catalogue:
        if entry.id:
            words, many = entry.id if entry.pluralizable else (entry.id, "")
            entries[Message(words, entry.context or "", many)] = entry
    return catalogue.num_plurals, entries


def _forms(entry):
    return list(entry.string) if entry.pluralizable else [entry.string]


def faults(path, messages):
    """A line for each thing that is wrong with the catalogue."""
    _, entries = _read(path)
    yield from (f"missing: {each}" for each in sorted(messages - entries.keys()))
    yield from (f"unused: {each}" for each in sorted(entries.keys() - messages))
    for message, entry in entries.items():
        if entry.fuzzy or not all(forms := _forms(entry)):
            yield f"untranslated: {message}"
        elif not _placeholders_fit(message, forms):
            yield f"other placeholders: {message}"


def _placeholders_fit(message, forms):
    wanted = placeholders(message.many or message.words)
    try:
        *first, last = map(placeholders, forms)
    except ValueError:
        return False
    # "One pig" needs no number, and may have fewer placeholders where the English has.
    fewest = (wanted & placeholders(message.words)) - {"n"}
    return last == wanted and all(fewest <= each <= wanted | placeholders(message.words) for each in first)


def update(path, messages):
    """Adds the missing messages untranslated, and removes the unused. A file that is not there is begun."""
    if not path.exists():
        fields = {
            "Language": path.stem,
            "Content-Type": "text/plain; charset=utf-8",
            "Plural-Forms": plurals.get_plural(path.stem).plural_forms,
        }
        lines = (pofile.escape(f"{name}: {value}\n") for name, value in fields.items())
        path.write_text("\n".join(['msgid ""', 'msgstr ""', *lines]), encoding="utf-8")
    count, entries = _read(path)
    header = path.read_text(encoding="utf-8").split("\n\n")[0].rstrip()
    written = ("\n".join(_lines(each, entries.get(each), count)) for each in sorted(messages))
    path.write_text("\n\n".join([header, *written]) + "\n", encoding="utf-8")


def _lines(message, entry, count):
    """Without places in the source and without wrapping, so that a change touches only its own lines."""
    if entry:
        yield from (f"# {comment}" for comment in entry.user_comments)
        yield from ["#, fuzzy"] * entry.fuzzy
    if message.context:
        yield f"msgctxt {pofile.escape(message.context)}"
    yield f"msgid {pofile.escape(message.words)}"
    forms = _forms(entry) if entry else [""] * count
    if message.many:
        yield f"msgid_plural {pofile.escape(message.many)}"
        yield from (f"msgstr[{n}] {pofile.escape(form)}" for n, form in enumerate(forms))
    else:
        yield f"msgstr {pofile.escape(forms[0])}"


def main(new_codes):
    messages = used()
    for code in (*catalogues.LANGUAGES[1:], *new_codes):
        path = catalogues.FOLDER / f"{code}.po"
        update(path, messages)
        print(f"{path}: {len(messages)} messages, {len(list(faults(path, messages)))} still to be done")


if __name__ == "__main__":
    main(sys.argv[1:])
