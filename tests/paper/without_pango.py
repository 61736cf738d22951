"""A stand-in for a computer with no Pango."""


def hide_pango(folder, monkeypatch):
    """In processes started from now on, importing WeasyPrint prints advice and fails, as it really does."""
    (folder / "weasyprint.py").write_text("print('Advice')\nraise OSError('cannot load library libpango-1.0-0')\n")
    monkeypatch.setenv("PYTHONPATH", str(folder))
