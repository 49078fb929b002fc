from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("challenges", "0005_urgent_bot_games"),
    ]

    operations = [
        migrations.AddField(
            model_name="result",
            name="game_key",
            field=models.CharField(
                blank=True, db_default="", help_text="Its game's id, which stays if the game is deleted.", max_length=16
            ),
        ),
        migrations.AlterField(
            model_name="challenge",
            name="kind",
            field=models.CharField(
                choices=[("friends", "Friends"), ("match", "Match"), ("round", "Round")],
                db_default="friends",
                default="friends",
                max_length=16,
            ),
        ),
    ]
