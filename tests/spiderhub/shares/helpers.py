from tests.spiderhub.accounts.helpers import guest
from tests.spiderhub.people import give_up


def shared(person, game):
    """The path of the game's page."""
    return person.do(f"/api/games/{game['id']}/share")["url"]


def code_of(url):
    return url.split("/")[2]


def play_through(person, url, **body):
    return person.do(f"/api/shares/{code_of(url)}/play", **body)


def befriend(person, url):
    """Through a shared result's path, or a challenge's."""
    return person.post(
        "/friends/sender/", {"share" if url.startswith("/s/") else "challenge": code_of(url)}, follow=True
    )


def meeras_link(person):
    """Of today's one-suit daily."""
    return shared(person, give_up(guest(person, "Meera").start()))
