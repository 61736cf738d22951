"""WeasyPrint, with the stylesheets parsed and the fonts loaded once, and nothing else within its reach."""

from weasyprint import CSS, HTML
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import URLFetcher, URLFetcherResponse

from scoring import assets

FOLDER = assets.STATIC.resolve() / "print"


class ShippedAssets(URLFetcher):  # type: ignore[misc]
    """WeasyPrint's own fetcher would read any file and ask any host."""

    def fetch(self, url: str, headers: object = None) -> URLFetcherResponse:
        shipped = {path.as_uri(): path for path in FOLDER.rglob("*.*")}
        if url not in shipped:
            raise ValueError(f"{url} is not shipped with Tableside")
        return URLFetcherResponse(url, shipped[url].read_bytes())


class Typesetter:
    def __init__(self) -> None:
        self._fetcher = ShippedAssets()
        self._fonts = FontConfiguration()
        self._styles = {
            name: CSS(filename=FOLDER / f"{name}.css", url_fetcher=self._fetcher, font_config=self._fonts)
            for name in ("paper", "blank", "filled", "card")
        }

    def set(self, html: str, style: str, first_page: int | None = None) -> bytes:
        """Give `first_page` for one part of a longer document, whose length is not yet known."""
        styles = [self._styles["paper"], self._styles[style]]
        if first_page:
            numbering = '@page { @bottom-right { content: "Page " counter(page) } }'
            styles.append(CSS(string=f"{numbering} @page :first {{ counter-reset: page {first_page} }}"))
        page = HTML(string=html, url_fetcher=self._fetcher)
        pdf: bytes = page.write_pdf(stylesheets=styles, font_config=self._fonts, presentational_hints=True)
        return pdf
