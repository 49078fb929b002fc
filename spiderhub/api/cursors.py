"""Keyset paging: a list goes on from the last row that was read, so changes above that row shift nothing."""

from datetime import datetime
from typing import Any

from django.core import signing
from django.db.models import Q

from spiderhub.core.errors import Refused

PAGE = 50
"""How many rows a page of a board or a table holds."""

Key = dict[str, Any]
"""A row's values in the fields of an order. The row itself may have moved or gone since."""


class Order:
    """`fields` are as for `order_by`. None may be null, and together they must tell any two rows apart."""

    def __init__(self, *fields: str) -> None:
        self.fields = fields
        self._names = [field.removeprefix("-") for field in fields]

    def key_of(self, row: object) -> Key:
        return {name: getattr(row, name) for name in self._names}

    def cursor_of(self, row: object) -> str:
        """The row's key, for an address. It is signed, so a key that comes back needs no other check."""
        values = [each.isoformat() if isinstance(each, datetime) else each for each in self.key_of(row).values()]
        return self._signer().sign_object(values)

    def key_in(self, cursor: str) -> Key:
        try:
            return dict(zip(self._names, self._signer().unsign_object(cursor), strict=True))
        except signing.BadSignature:
            raise Refused("malformed", detail="`after` is not a cursor of this list") from None

    def after(self, key: Key) -> Q:
        return self._beyond(key, ascending="gt", descending="lt")

    def before(self, key: Key) -> Q:
        return self._beyond(key, ascending="lt", descending="gt")

    def _beyond(self, key: Key, ascending: str, descending: str) -> Q:
        beyond, equal = Q(), Q()
        for field, name in zip(self.fields, self._names, strict=True):
            beyond |= equal & Q((f"{name}__{ascending if field == name else descending}", key[name]))
            equal &= Q((name, key[name]))
        return beyond

    def _signer(self) -> signing.Signer:
        return signing.Signer(salt=f"{__name__}:{','.join(self.fields)}", sep=".")
