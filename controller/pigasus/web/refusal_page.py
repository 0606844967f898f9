"""A refusal as a page in every language, for a browser that opened the address itself."""

from html import escape

from fastapi.responses import HTMLResponse

from pigasus.words import Text, tr

# The page fetches nothing, since a browser that used a refused host name can fetch nothing.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; frame-ancestors 'none'"
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Pigasus</title>
<style>
  body {{ margin: 0; padding: 8vh 1rem; color: #43302b; background: #fff6e5; text-align: center;
    font: 1.2rem/1.35 "Arial Rounded MT Bold", sans-serif; overflow-wrap: break-word; }}
  main {{ max-width: 32rem; margin: 0 auto; }}
  h1 {{ color: #c92f6b; font-size: 2.6rem; }}
  p {{ padding: 1rem; border: 2px solid #ead6b7; border-radius: 1.2rem; background: #fffefa; }}
  a {{ display: inline-block; margin: 0 0 1rem; padding: 0.8rem 1.4rem; border-radius: 2rem; color: #fff;
    background: #c92f6b; box-shadow: 0 0.2rem 0 #951f4d; text-decoration: none; }}
</style>
<main>
  <h1>Pigasus</h1>
  <a href="{address}">{label}</a>
  {paragraphs}
</main>
</html>
"""


def refusal_page(text: Text, status: int, address: str | None = None) -> HTMLResponse:
    """It links to the table: at `address`, or else at the address that the browser has used."""
    paragraphs = "".join(f'<p lang="{code}">{escape(words)}</p>' for code, words in text.json().items())
    label = address or " · ".join(each.replace(" ", "\xa0") for each in tr("To the table").versions())
    page = _PAGE.format(paragraphs=paragraphs, address=escape(address or "/"), label=escape(label))
    return HTMLResponse(page, status, {"Content-Security-Policy": _POLICY})
