from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0010_has_new_friends"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="statistics_since",
            field=models.DateTimeField(
                editable=False,
                help_text="A fresh start: their own statistics leave out games that ended before it.",
                null=True,
            ),
        ),
    ]
