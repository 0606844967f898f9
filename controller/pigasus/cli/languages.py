"""The choices of a `--language` option."""

from enum import StrEnum

from pigasus.catalogues import LANGUAGES

LanguageCode = StrEnum("LanguageCode", {code: code for code in LANGUAGES})  # type: ignore[misc]
