"""Prints the API's OpenAPI description, with no server or database: ``python -m scripts.openapi``."""

import json
import os
import tempfile

import django

from spiderhub.api import openapi

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="spiderhub.settings", SPIDERHUB_DATA=folder)
        django.setup()
        print(json.dumps(openapi.document()))
