"""Reading a PDF back."""

import io

from pypdf import PdfReader

from scoring import games
from scoring.engine import fold
from scoring.paper.documents import filled_sheet
from scoring.paper.pdf import render
from scoring.paper.sizes import A4

POINTS = {"a4": (595, 842), "letter": (612, 792)}
LONG_NAMES = [
    f"{name} {seat:02}"
    for seat, name in enumerate(
        [
            "Maximiliana Wolfeschlegelsteinhäuser-",
            "Анастасия Щербакова-Преображенская мл",
            "Ελευθέριος Παπαδημητρακόπουλος ο Νέος",
        ]
        * 4
    )
]


class Printed:
    def __init__(self, pdf):
        self.reader = PdfReader(io.BytesIO(pdf))
        self.pages = [" ".join(page.extract_text().split()) for page in self.reader.pages]
        self.text = " ".join(self.pages)

    @property
    def size(self):
        (size,) = {(round(page.mediabox.width), round(page.mediabox.height)) for page in self.reader.pages}
        return size

    @property
    def fonts(self):
        fonts = self.reader.pages[0]["/Resources"]["/Font"].values()
        return {font.get_object()["/BaseFont"].partition("+")[2].partition("-")[0] for font in fonts}

    def has(self, words):
        """However the lines happened to break."""
        return "".join(words.split()) in self.text.replace(" ", "")


def filled(record, paper=A4):
    record = games.read(record)
    return Printed(render(filled_sheet(record, fold.score(record), paper)))
