from django.db import migrations, models

import spiderhub.accounts.names


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="folded_skeleton",
            field=models.TextField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="shown_skeleton",
            field=models.TextField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="twin",
            field=models.BigIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AlterField(
            model_name="player",
            name="username",
            field=models.CharField(
                max_length=120, unique=True, validators=[spiderhub.accounts.names.validate_name], verbose_name="name"
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(fields=("shown_skeleton", "twin"), name="player_shown_skeleton"),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(fields=("folded_skeleton", "twin"), name="player_folded_skeleton"),
        ),
    ]
