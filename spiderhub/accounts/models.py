from contextlib import suppress
from hashlib import sha256
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import base36_to_int, int_to_base36
from django.utils.translation import gettext_lazy as _

from spiderhub.accounts.names import (
    MAX_NAME_CODE_POINTS,
    folded_skeleton,
    name_key,
    shown_skeleton,
    validate_length,
    validate_name,
)
from spiderhub.accounts.password_spellings import normalized, spellings
from spiderhub.core.errors import Refused
from spiderhub.core.ids import ID_LENGTH, id_from, new_id
from spiderhub.core.text import has_control, tidy

SIGNATURE_LENGTH = 10


def _with_skeleton(shown: str | None, folded: str) -> Q:
    return Q(shown_skeleton=shown) | Q(folded_skeleton=folded)


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        if not username or has_control(username):
            raise self.model.DoesNotExist
        return self.get(name_key=name_key(username))

    def by_profile_code(self, code: str) -> "Player":
        """Whether or not the profile is private."""
        with suppress(ValueError, Player.DoesNotExist):
            player_id = base36_to_int(code[SIGNATURE_LENGTH:])
            if constant_time_compare(code, Player(pk=player_id).profile_code):
                return self.get(pk=player_id, is_active=True, leaving=False, house_level=None)
        raise Refused("not_found")

    def name_is_taken(self, name: str, asker: "Player | None") -> bool:
        """Whether someone else has this name or one that looks like it. Twins may each keep the name they have."""
        rivals = self.filter(Q(name_key=name_key(name)) | _with_skeleton(shown_skeleton(name), folded_skeleton(name)))
        if asker and asker.pk:
            rivals = rivals.exclude(pk=asker.pk)
            if name_key(name) == asker.name_key:
                rivals = rivals.exclude(_with_skeleton(asker.shown_skeleton, folded_skeleton(name)))
        return rivals.exists()

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "Player":
        player = self.model(username=tidy(username), **fields)
        player.set_password(password)
        player.save()
        return player

    def create_superuser(self, username: str, password: str | None = None, **fields: Any) -> "Player":
        if self.name_is_taken(username, None):
            raise ValidationError(_("That name is taken."), code="unique")
        return self.create_user(username, password, is_staff=True, is_superuser=True, **fields)


class Player(AbstractBaseUser, PermissionsMixin):
    """A guest is a player with no password, known only by their session. A banned player is not active."""

    username = models.CharField(_("name"), max_length=MAX_NAME_CODE_POINTS, unique=True, validators=[validate_name])
    # Folded in Python, because SQLite and PostgreSQL disagree about the case of letters beyond ASCII.
    name_key = models.TextField(unique=True, editable=False)
    shown_skeleton = models.TextField(null=True, editable=False)  # noqa: DJ001
    folded_skeleton = models.TextField(null=True, editable=False)  # noqa: DJ001
    # 0, except for a player who was stored beside an older lookalike: theirs is their id, until they change their name.
    twin = models.BigIntegerField(db_default=0, default=0, editable=False)
    email = models.EmailField(_("email"), blank=True)
    is_guest = models.BooleanField(default=False)
    is_bot = models.BooleanField(
        default=False, db_default=False, editable=False, help_text="A program, for good: an account's, or the site's."
    )
    house_level = models.PositiveSmallIntegerField(
        null=True, editable=False, help_text="Of one of the site's own bots."
    )
    private_profile = models.BooleanField(default=False, db_default=False)
    statistics_since = models.DateTimeField(
        null=True, editable=False, help_text="A fresh start: their own statistics leave out games that ended before it."
    )
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now, editable=False)
    friend_code = models.CharField(max_length=ID_LENGTH, unique=True, default=new_id, editable=False)
    sign_in_version = models.PositiveIntegerField(
        default=0, db_default=0, editable=False, help_text="A ban raises it, to void links and guest cookies for good."
    )
    recap_seen = models.DateField(null=True, editable=False, help_text="The day of the last recap shown to them.")
    friends = models.ManyToManyField("self", blank=True)
    has_new_friends = models.BooleanField(
        default=False, db_default=False, editable=False, help_text="Spares every page a query for the Friends badge."
    )
    leaving = models.BooleanField(default=False, editable=False, help_text="Being merged or deleted, step by step.")
    heir = models.ForeignKey(
        "self", models.SET_NULL, null=True, editable=False, related_name="+", help_text="Whom a leaving guest joins."
    )

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["shown_skeleton", "twin"], name="player_shown_skeleton"),
            models.UniqueConstraint(fields=["folded_skeleton", "twin"], name="player_folded_skeleton"),
            models.UniqueConstraint(
                fields=["house_level"], condition=Q(house_level__isnull=False), name="player_house_level"
            ),
        ]
        indexes = [
            models.Index(fields=["id"], condition=models.Q(leaving=True), name="player_leaving"),
            models.Index(fields=["joined_at"], name="player_by_time"),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        fields = kwargs.get("update_fields")
        if fields is None or "username" in fields:
            self._derive_from_name()
            if fields:
                kwargs["update_fields"] = [*fields, "name_key", "shown_skeleton", "folded_skeleton", "twin"]
        super().save(*args, **kwargs)

    def set_password(self, raw_password: str | None) -> None:
        super().set_password(raw_password and normalized(raw_password))

    def check_password(self, raw_password: str | None) -> bool:
        """A hash of another spelling is left as it is, since a new one would end the player's sessions and token."""
        return any(map(super().check_password, spellings(raw_password or "")))

    @property
    def profile_code(self) -> str:
        """The id, signed: it outlasts a rename, and nobody can count their way through the players."""
        signature = id_from(salted_hmac("profile", str(self.pk), algorithm="sha256").digest())
        return signature[:SIGNATURE_LENGTH] + int_to_base36(self.pk)

    @property
    def profile_url(self) -> str | None:
        """The path of the player's public profile, if they have one."""
        has_one = self.is_active and not (self.private_profile or self.house_level)
        return reverse("site:player", args=[self.profile_code]) if has_one else None

    def _derive_from_name(self) -> None:
        key, shown, folded = name_key(self.username), shown_skeleton(self.username), folded_skeleton(self.username)
        if key != self.name_key:
            self.twin = 0
        elif folded != self.folded_skeleton:
            # The name is the same, so it was stored under other Unicode data or none. It must not now be refused.
            self.twin = self.pk or 0
        self.name_key, self.shown_skeleton, self.folded_skeleton = key, shown, folded

    def clean(self) -> None:
        self.username = tidy(self.username)
        self.email = Player.objects.normalize_email(self.email)
        try:
            # Tidying can lengthen a name that its field has passed.
            validate_length(self.username)
        except ValidationError as error:
            raise ValidationError({"username": error}) from None
        if Player.objects.name_is_taken(self.username, self):
            raise ValidationError({"username": ValidationError(_("That name is taken."), code="unique")})


class SignInLink(models.Model):
    """A one-time link. Once used, it works only for that browser, and only until its new cookie comes back."""

    digest = models.CharField(primary_key=True, max_length=64, help_text="Of its token.")
    player = models.ForeignKey(Player, models.CASCADE, related_name="sign_in_links")
    stamp = models.CharField(max_length=64, help_text="The player's sign-in stamp when it was made.")
    expires_at = models.DateTimeField(db_index=True)
    used_by = models.CharField(max_length=64, default="", db_default="", help_text="The browser's fingerprint.")

    def __str__(self) -> str:
        return f"Link for player {self.player_id}"


class Token(models.Model):
    """What a program signs in with."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    stamp = models.CharField(max_length=64, help_text="The player's sign-in stamp when it was made.")
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Token of player {self.player_id}"

    @staticmethod
    def digest_of(token: str) -> str:
        """A token is too random to be guessed, so it needs no salt and no slow hash."""
        return sha256(token.encode(errors="replace")).hexdigest()


class Rename(models.Model):
    """An operator's change to a name, kept so that its player can be told, and cannot take the name back.

    `new_name` is empty if the account itself was not renamed, as when the name was one in a club.
    """

    player = models.ForeignKey(Player, models.CASCADE, related_name="renames")
    old_name = models.TextField()
    old_key = models.TextField(db_index=True)
    new_name = models.TextField()

    def __str__(self) -> str:
        return f"{self.old_name} → {self.new_name}"


class NewGuest(models.Model):
    """A guest whose cookie has yet to come back, and so may have been lost with the reply that carried it."""

    browser = models.CharField(primary_key=True, max_length=64, help_text="The fingerprint of the POST and its sender.")
    session = models.ForeignKey(
        Session, models.DO_NOTHING, null=True, db_constraint=False, db_index=False, related_name="+"
    )
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"New guest of {self.made_at}"


class IdempotencyRecord(models.Model):
    """A POST that had an idempotency key."""

    request = models.CharField(max_length=64, help_text="The fingerprint of its path, body and key.")
    # With no constraint, a request in flight cannot make its player's deletion fail. What it leaves expires.
    player = models.ForeignKey(Player, models.CASCADE, null=True, db_constraint=False, related_name="+")
    cookies = models.CharField(max_length=64, null=True, help_text="The fingerprint of its cookies.")  # noqa: DJ001
    made_at = models.DateTimeField(default=timezone.now, db_index=True)
    leased_at = models.DateTimeField(null=True, help_text="When its view last began to run.")
    made = models.CharField(max_length=100, default="", help_text="The model and key of the row that it made.")
    reply = models.TextField(default="", help_text="Encrypted, with a key that only the request itself gives.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["request", "player"], name="idempotency_by_player"),
            models.UniqueConstraint(fields=["request", "cookies"], name="idempotency_by_cookies"),
        ]

    def __str__(self) -> str:
        return f"Request of {self.made_at}"
