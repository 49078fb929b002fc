"""``{% club_picture club as picture %}`` and the like, for pictures/meta.html and site/link.html."""

from django import template

from spiderhub.pictures import subjects

register = template.Library()
register.simple_tag(subjects.of_share, name="share_picture")
register.simple_tag(subjects.of_challenge, name="challenge_picture")
register.simple_tag(subjects.of_club, name="club_picture")
register.simple_tag(subjects.of_tournament, name="tournament_picture")
