from django.conf import settings
from django.http import HttpRequest
from django.middleware.locale import LocaleMiddleware
from django.utils import translation


class EnglishAdminMiddleware(LocaleMiddleware):
    """Our part of the admin is not translated, so Django's part would give sentences that change language halfway."""

    def process_request(self, request: HttpRequest) -> None:
        if request.path_info.startswith("/admin/") and request.path_info != "/admin/login/":
            translation.activate(settings.LANGUAGE_CODE)
            request.LANGUAGE_CODE = settings.LANGUAGE_CODE
        else:
            super().process_request(request)
