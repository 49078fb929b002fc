import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_fill_skeletons"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="heir",
            field=models.ForeignKey(
                editable=False,
                help_text="Whom a leaving guest joins.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="leaving",
            field=models.BooleanField(
                default=False, editable=False, help_text="Being merged or deleted, step by step."
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(condition=models.Q(("leaving", True)), fields=["id"], name="player_leaving"),
        ),
    ]
