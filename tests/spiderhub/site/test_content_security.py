import pytest


def connect_sources(response):
    directives = dict(each.split(" ", 1) for each in response["Content-Security-Policy"].split("; "))
    return set(directives["connect-src"].split())


@pytest.mark.parametrize(
    ("public_url", "origin"), [("", "ws://phone.test:8000"), ("https://spider.example", "wss://spider.example")]
)
def test_the_policy_names_the_origin_of_the_sockets(client, settings, public_url, origin):
    settings.PUBLIC_URL = public_url
    assert connect_sources(client.get("/guide/", headers={"Host": "phone.test:8000"})) == {"'self'", origin}


def test_a_malformed_host_does_not_reach_the_policy(client):
    response = client.get("/guide/", headers={"Host": "a; script-src *"})
    assert (response.status_code, connect_sources(response)) == (400, {"'self'"})
