"""The operator's pages at /admin/. Deals are not among them, so no page here can show a card."""

from django.conf import settings
from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin  # noqa: F401 (registers groups, so that they can be taken off)
from django.contrib.auth.models import Group

admin.site.site_header = admin.site.site_title = f"{settings.SITE_NAME} admin"
admin.site.index_title = "Players, games and reports"
admin.site.index_template = "operations/admin_index.html"
admin.site.enable_nav_sidebar = False
admin.site.unregister(Group)
