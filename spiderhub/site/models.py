from django.db import models


class Notice(models.Model):
    """A message from the operator, above every page but the table."""

    text = models.TextField(max_length=500, help_text="Plain text. A web address in it becomes a link.")
    language = models.CharField(
        max_length=16, blank=True, help_text="Only for those who read this one, in place of any notice for everyone."
    )
    until = models.DateTimeField(null=True, blank=True, help_text="Leave it empty to show it until it is deleted.")

    def __str__(self) -> str:
        return self.text[:60]
