import pytest
from redis.connection import parse_url

from spiderhub import service_urls

PASSWORDS = [
    *((plain, plain) for plain in ["a/b+c=", "123/abc", "p@ss/w@rd", "why?", "no#1", "[x]:y", "100%sure", "ताश के"]),
    ("a%2Fb%25ff", "a/b%ff"),
]


@pytest.mark.parametrize(("written", "meant"), PASSWORDS)
def test_a_password_may_hold_any_mark(written, meant):
    database = service_urls.postgresql(f"postgres://me:{written}@db.example:6432/cards?sslmode=require")
    found = [database[key] for key in ("USER", "PASSWORD", "HOST", "PORT", "NAME", "OPTIONS")]
    assert found == ["me", meant, "db.example", 6432, "cards", {"sslmode": "require"}]
    mail = service_urls.email(f"smtp+tls://me@example.org:{written}@mail.example")
    found = [mail[key] for key in ("EMAIL_HOST_USER", "EMAIL_HOST_PASSWORD", "EMAIL_HOST")]
    assert found == ["me@example.org", meant, "mail.example"]
    redis = parse_url(service_urls.redis(f"redis://:{written}@redis.example/2"))
    assert redis == {"password": meant, "host": "redis.example", "db": 2}


@pytest.mark.parametrize(
    ("url", "host"),
    [
        ("postgres://me@%2Frun%2FPostgres/cards", "/run/Postgres"),
        ("postgres://me@%2Frun%2FPostgres:5433/cards", "/run/Postgres"),
        ("postgres://me@/run/Postgres/cards", "/run/Postgres"),
        ("postgres://me:a/b@//run/Postgres/cards", "/run/Postgres"),
        ("postgres:///cards?host=/run/Postgres&user=me@server", "/run/Postgres"),
        ("postgres:///cards", ""),
        ("postgresql://me@[2001:db8::1]/cards", "2001:db8::1"),
        ("postgres://me@one.example:5432,two.example:5432/cards", "one.example,two.example"),
    ],
)
def test_a_database_is_found_by_socket_or_by_address(url, host):
    database = service_urls.postgresql(url)
    assert (database["HOST"] or database.get("OPTIONS", {}).get("host", ""), database["NAME"]) == (host, "cards")


@pytest.mark.parametrize(
    ("url", "port", "security"),
    [
        ("smtps://me:pw@mail.example:465", 465, ["SSL"]),
        ("smtps://me:pw@mail.example", 465, ["SSL"]),
        ("smtps://me:pw@mail.example:587", 587, ["TLS"]),
        ("smtp+ssl://me:pw@mail.example", 465, ["SSL"]),
        ("smtp+tls://me:pw@mail.example", 587, ["TLS"]),
        ("smtp+tls://me:pw@mail.example:465/", 465, ["SSL"]),
        ("smtp+tls://me:pw@mail.example:1025", 1025, ["TLS"]),
        ("smtp://me:pw@mail.example:465", 465, ["SSL"]),
        ("smtp://me:pw@mail.example:587", 587, ["TLS"]),
        ("smtp://me:pw@mail.example", 25, ["TLS"]),
        ("smtp://me:pw@mail.example:1025?EMAIL_USE_TLS=false", 1025, ["TLS"]),
        ("smtp://mail.example", 25, []),
    ],
)
def test_mail_takes_the_port_and_the_security_that_were_meant(url, port, security):
    mail = service_urls.email(url)
    assert (mail["EMAIL_PORT"], [kind for kind in ("SSL", "TLS") if mail[f"EMAIL_USE_{kind}"]]) == (port, security)


@pytest.mark.parametrize(
    ("read", "url"),
    [
        (service_urls.postgresql, "postgres://me:50%ff@db.example/cards"),
        (service_urls.postgresql, "postgres://me:pw@db.example"),
        (service_urls.postgresql, "postgres://me:a/b?c=d@db.example/cards"),
        (service_urls.email, "smtp+tls://me:pw@"),
        (service_urls.email, "smtp+tls://me:pw@mail.example/587"),
    ],
)
def test_what_could_be_misread_is_refused(read, url):
    with pytest.raises(ValueError):  # noqa: PT011
        read(url)
