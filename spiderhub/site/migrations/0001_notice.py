from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Notice",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField(help_text="Plain text. A web address in it becomes a link.", max_length=500)),
                (
                    "language",
                    models.CharField(
                        blank=True,
                        help_text="Only for those who read this one, in place of any notice for everyone.",
                        max_length=16,
                    ),
                ),
                (
                    "until",
                    models.DateTimeField(
                        blank=True, help_text="Leave it empty to show it until it is deleted.", null=True
                    ),
                ),
            ],
        ),
    ]
