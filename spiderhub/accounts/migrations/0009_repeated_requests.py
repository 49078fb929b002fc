import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_player_by_time"),
        ("sessions", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="signinlink",
            name="used_by",
            field=models.CharField(db_default="", default="", help_text="The browser's fingerprint.", max_length=64),
        ),
        migrations.CreateModel(
            name="NewGuest",
            fields=[
                (
                    "browser",
                    models.CharField(
                        help_text="The fingerprint of the POST and its sender.",
                        max_length=64,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "session",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="sessions.session",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="IdempotencyRecord",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("request", models.CharField(help_text="The fingerprint of its path, body and key.", max_length=64)),
                ("cookies", models.CharField(help_text="The fingerprint of its cookies.", max_length=64, null=True)),
                ("made_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("leased_at", models.DateTimeField(help_text="When its view last began to run.", null=True)),
                (
                    "made",
                    models.CharField(
                        default="", help_text="The model and key of the row that it made.", max_length=100
                    ),
                ),
                (
                    "reply",
                    models.TextField(default="", help_text="Encrypted, with a key that only the request itself gives."),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("request", "player"), name="idempotency_by_player"),
                    models.UniqueConstraint(fields=("request", "cookies"), name="idempotency_by_cookies"),
                ],
            },
        ),
    ]
