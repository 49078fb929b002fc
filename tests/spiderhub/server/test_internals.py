import inspect
import textwrap

import pytest
from django.core.exceptions import ImproperlyConfigured
from twisted.internet import abstract

from spiderhub.server import internals


def test_the_installed_libraries_have_every_name():
    assert internals.check() is None


def test_a_twisted_that_renamed_a_private_attribute_is_refused(monkeypatch):
    renamed = dict(vars(abstract))
    exec(textwrap.dedent(inspect.getsource(abstract.FileDescriptor)).replace("_tempDataLen", "_pending"), renamed)
    monkeypatch.setattr(abstract, "FileDescriptor", renamed["FileDescriptor"])
    with pytest.raises(ImproperlyConfigured, match=r"lacks \S+FileDescriptor\._tempDataLen\. Install"):
        internals.check()
