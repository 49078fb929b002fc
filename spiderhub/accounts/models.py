from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from spiderhub.accounts.names import MAX_NAME, name_key, validate_name
from spiderhub.core.ids import ID_LENGTH, new_id
from spiderhub.core.text import has_control, tidy


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        if not username or has_control(username):
            raise self.model.DoesNotExist
        return self.get(name_key=name_key(username))

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "Player":
        player = self.model(username=tidy(username), **fields)
        player.set_password(password)
        player.save()
        return player

    def create_superuser(self, username: str, password: str | None = None, **fields: Any) -> "Player":
        return self.create_user(username, password, is_staff=True, is_superuser=True, **fields)


class Player(AbstractBaseUser, PermissionsMixin):
    """A guest is a player with no password, known only by their session. A banned player is not active."""

    username = models.CharField(_("name"), max_length=MAX_NAME, unique=True, validators=[validate_name])
    # Folded in Python, because SQLite and PostgreSQL disagree about the case of letters beyond ASCII.
    name_key = models.TextField(unique=True, editable=False)
    email = models.EmailField(_("email"), blank=True)
    is_guest = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField(default=False)
    joined_at = models.DateTimeField(default=timezone.now, editable=False)
    friend_code = models.CharField(max_length=ID_LENGTH, unique=True, default=new_id, editable=False)
    friends = models.ManyToManyField("self", blank=True)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = name_key(self.username)
        if "username" in (fields := kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = [*fields, "name_key"]
        super().save(*args, **kwargs)

    def clean(self) -> None:
        self.username = tidy(self.username)
        self.email = Player.objects.normalize_email(self.email)
        if len(self.username) > MAX_NAME:
            raise ValidationError({"username": _("A name has at most 30 characters.")})
        if Player.objects.filter(name_key=name_key(self.username)).exclude(pk=self.pk).exists():
            raise ValidationError({"username": ValidationError(_("That name is taken."), code="unique")})
