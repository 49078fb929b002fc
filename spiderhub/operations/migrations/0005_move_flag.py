from django.db import migrations


class Migration(migrations.Migration):
    """The table and its rows go to moderation, whose 0005_flag takes them up."""

    dependencies = [("operations", "0004_more_signs")]

    operations = [
        migrations.SeparateDatabaseAndState(
            database_operations=[migrations.AlterModelTable("flag", "moderation_flag")],
            state_operations=[migrations.DeleteModel("Flag")],
        ),
    ]
