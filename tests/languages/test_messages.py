"""Every catalogue has exactly the messages that are used. `make messages` adds and removes them."""

from functools import cache

import pytest

from pigasus.catalogues import FOLDER, LANGUAGES
from tests.languages import messages
from tests.languages.messages import BadCall, Message, faults, in_python, in_script, update

used = cache(messages.used)


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_no_message_is_missing_unused_or_untranslated(language):
    found = "\n".join(faults(FOLDER / f"{language}.po", used()))
    assert not found, found


def test_each_kind_of_fault_is_found_and_an_update_keeps_what_is_translated(tmp_path):
    path = tmp_path / "pl.po"
    pigs, hello = Message("A pig", many="{n} pigs"), Message("Hello, {name}!", "aloud")
    update(path, {pigs, hello, Message("Old")})
    assert "msgstr[2]" in path.read_text()
    path.write_text(path.read_text().replace('{name}!"\nmsgstr ""', '{name}!"\nmsgstr "Hej, {imie}!"'))
    now = {pigs, hello, Message("New")}
    assert set(faults(path, now)) == {
        f"missing: {Message('New')}",
        f"unused: {Message('Old')}",
        f"untranslated: {Message('Old')}",
        f"untranslated: {pigs}",
        f"other placeholders: {hello}",
    }
    path.write_text(path.read_text().replace("{imie}", "{name}"))
    update(path, now)
    assert set(faults(path, now)) == {f"untranslated: {pigs}", f"untranslated: {Message('New')}"}


def test_messages_are_found_in_nested_calls_and_across_lines():
    expected = {Message('Say "{what}"'), Message("Two lines", "verb"), Message("One", many="{n} more")}
    python = """tr('Say "{what}"', what=tr_in("verb", "Two "\n"lines")); tr_plural("One", "{n} more", 2)"""
    script = (
        """tr('Say "{what}"', {what: trIn("verb", "Two " +\n"lines")}); `${trPlural("One", "{n} more", 2)}`"""
    )
    assert set(in_python(python, "a.py")) == set(in_script(script, "a.js")) == expected


@pytest.mark.parametrize(
    ("read", "source"),
    [
        (in_python, 'tr(f"{name} wins")'),
        (in_python, 'tr("{name} wins", who=name)'),
        (in_script, "tr(`${name} wins`)"),
        (in_script, 'tr("Hello " + name)'),
    ],
)
def test_a_message_that_is_put_together_or_lacks_a_value_is_refused(read, source):
    with pytest.raises(BadCall, match="file:1"):
        list(read(source, "file"))
