import pytest

from scoring.web import create_app


@pytest.fixture
def app(tmp_path):
    app = create_app(tmp_path / "data")
    app.testing = True
    return app


@pytest.fixture
def client(app):
    return app.test_client()
