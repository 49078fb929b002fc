from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0002_club"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="removed",
            field=models.BooleanField(default=False, help_text="By the host. They cannot join again."),
        ),
    ]
