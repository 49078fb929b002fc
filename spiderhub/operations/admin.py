"""The operator's pages at /admin/. Deals are not among them, so no page here can show a card."""

from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin  # noqa: F401 (registers groups, so that they can be taken off)
from django.contrib.auth.models import Group

admin.site.site_header = admin.site.site_title = "SpiderHub admin"
admin.site.index_title = "Results, players and flags"
admin.site.enable_nav_sidebar = False
admin.site.unregister(Group)
