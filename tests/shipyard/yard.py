"""Works the builder as its page does."""

import io
import json

from django.urls import reverse
from PIL import Image

from combat.content.ships import STOCK
from combat.shipyard import designs
from tests.cast import client_of


def heron(member):
    return designs.create(member, STOCK["heron"])


def address(name, draft):
    return reverse(name, args=[draft.campaign_id, draft.pk])


def post(member, draft, fields, **view):
    """Send an edit, then bring `draft` up to date."""
    response = client_of(member).post(address("builder-parts", draft), fields, query_params=view)
    draft.refresh_from_db()
    return response


def do(member, draft, op, **values):
    return post(member, draft, {"command": json.dumps({"op": op, **values})})


def upload(content, name="file"):
    file = io.BytesIO(content)
    file.name = name
    return file


def png(width=400, height=100):
    file = io.BytesIO()
    Image.new("RGB", (width, height), "teal").save(file, "PNG")
    return file.getvalue()
