"""Django's settings, fed by the environment. docs/settings.md lists the variables."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django
import platformdirs
from django.core.exceptions import ImproperlyConfigured

import game
from spiderhub import environment as env
from spiderhub import service_urls
from spiderhub.core.files import fingerprint

# A wheel carries the front end inside the package; a clone keeps it alongside.
_PACKAGE = Path(__file__).resolve().parent
FRONTEND = _PACKAGE / "frontend" if (_PACKAGE / "frontend").is_dir() else _PACKAGE.parent / "frontend"

_ESCAPES = "In a password, write % as %25 and ? as %3F"

DATA = env.writable_folder(
    Path(env.text("SPIDERHUB_DATA") or platformdirs.user_data_path("spiderhub", appauthor=False)).expanduser().resolve()
)
DEBUG = env.switch("SPIDERHUB_DEBUG", default=False)
if not os.access(Path(game.__file__).parent, os.W_OK):
    # The compiled coach is kept beside its source, unless that is read-only, as in the image.
    os.environ.setdefault("NUMBA_CACHE_DIR", str(DATA / "compiled"))

GIVEN_SECRET_KEY = env.text("SPIDERHUB_SECRET_KEY")
SECRET_KEY_FILE = DATA / "secret-key"
# Once a site has started, its database holds its key, and operations/site_settings.py puts that here.
SECRET_KEY = GIVEN_SECRET_KEY or env.stored_secret(SECRET_KEY_FILE)
BACKUPS_KEPT = env.read("SPIDERHUB_BACKUPS", env.count, 7, "how many daily backups to keep, such as 7, or 0 for none")
DEFAULT_SITE_NAME = "SpiderHub"
SITE_NAME = env.read("SPIDERHUB_NAME", env.line(40), DEFAULT_SITE_NAME, "one line of at most 40 characters")
CONTACT = env.read("SPIDERHUB_CONTACT", env.line(200), "", "one line of at most 200 characters")
DEAL_SECRET = env.text("SPIDERHUB_DEAL_SECRET")
METRICS_TOKEN = env.text("SPIDERHUB_METRICS_TOKEN")
RATE_LIMITS = env.switch("SPIDERHUB_RATE_LIMITS", default=True)
PREPARE_AHEAD = env.switch("SPIDERHUB_PREPARE_AHEAD", default=True)
TIME_ZONE = env.read("SPIDERHUB_TIME_ZONE", env.time_zone, "UTC", "a time zone such as Asia/Kolkata")
PUBLIC_URL = env.read("SPIDERHUB_URL", env.origin, "", "an origin with no path, such as https://spider.example.org")
TRUSTED_PROXIES: list[env.Network] = env.read(
    "SPIDERHUB_PROXIES", env.networks, [], "addresses or networks, such as 10.0.0.0/8, ::1"
)
PUSH_ORIGINS: list[str] = env.read(
    "SPIDERHUB_PUSH_ORIGINS", env.origins, [], "origins with no path, such as https://push.example.org"
)
REDIS_URL = env.read("REDIS_URL", service_urls.redis, "", f"a URL such as redis://:password@host:6379/0. {_ESCAPES}")

# Each app comes before its dependencies. A player is merged or deleted in this order.
INSTALLED_APPS = [
    "spiderhub.operations",
    "spiderhub.pictures",
    "spiderhub.site",
    "spiderhub.moderation",
    "spiderhub.shares",
    "spiderhub.reminders",
    "spiderhub.rivals",
    "spiderhub.tournaments",
    "spiderhub.clubs",
    "spiderhub.leaderboards",
    "spiderhub.casual",
    "spiderhub.matches",
    "spiderhub.challenges",
    "spiderhub.play",
    "spiderhub.deals",
    "spiderhub.accounts",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "spiderhub.operations.health.health_middleware",
    "spiderhub.operations.monitoring.metrics_middleware",
    "spiderhub.operations.unlisted_proxy.middleware",
    "spiderhub.core.limits.refund_middleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "spiderhub.site.content_security.content_security_middleware",
    "spiderhub.site.charsets.utf8_middleware",
    "spiderhub.accounts.repeats.record_middleware",
    "spiderhub.reminders.middleware.middleware",
    "spiderhub.accounts.middleware.SessionMiddleware",
    "spiderhub.operations.admin_language.EnglishAdminMiddleware",
    "spiderhub.site.languages.language_prefix_middleware",
    "spiderhub.site.pasted_links.pasted_links_middleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "spiderhub.accounts.middleware.AuthenticationMiddleware",
    "spiderhub.core.askers.middleware",
    "spiderhub.accounts.repeats.ReplayMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "spiderhub.site.errors.RefusalMiddleware",
]
ROOT_URLCONF = "spiderhub.urls"
ASGI_APPLICATION = "spiderhub.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [FRONTEND / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

# Storage

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_database: dict[str, Any] = env.read(
    "DATABASE_URL", service_urls.postgresql, {}, f"a URL such as postgres://user:password@host/name. {_ESCAPES}"
)
if _database:
    _database["CONN_HEALTH_CHECKS"] = True
    # Such a cursor belongs to a session, and a pooler may give each transaction a different one.
    _database["DISABLE_SERVER_SIDE_CURSORS"] = True
    _database["OPTIONS"] = {
        "connect_timeout": 5,
        # A peer that vanishes without closing must not hold the move writer for the system's quarter of an hour.
        "tcp_user_timeout": 10_000,
        **_database.get("OPTIONS", {}),
        # A short reconnect_timeout keeps the pool's back-off short, so that play resumes soon after an outage.
        "pool": {"min_size": 2, "max_size": 20, "timeout": 5, "reconnect_timeout": 3},
    }
else:
    _database = {
        "ENGINE": "spiderhub.server.sqlite",
        "NAME": DATA / "spiderhub.sqlite3",
        # The server's threads are kept, so their connections can be too.
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 5,
            # On macOS a plain fsync stops at the drive's cache. Other systems ignore fullfsync.
            "init_command": "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
DATABASES = {"default": _database}

# Each process has its own. A key names all that its value depends on, so nothing has to be invalidated.
_IN_MEMORY = "django.core.cache.backends.locmem.LocMemCache"
CACHES = {
    "default": {"BACKEND": _IN_MEMORY, "OPTIONS": {"MAX_ENTRIES": 4000}},
    "pictures": {"BACKEND": _IN_MEMORY, "LOCATION": "pictures", "TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 200}},
}

CHANNEL_LAYERS: dict[str, Any] = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
if REDIS_URL:
    # Unlike the core layer, this one subscribes again by itself when Redis returns.
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL], "prefix": "spiderhub"},
    }

# The whole folder is versioned, rather than each file, so ES modules import each other by their plain names.
STATICFILES_DIRS = [FRONTEND / "static"]
_static_version = fingerprint(FRONTEND / "static", [django.__version__])
STATIC_URL = f"/static/{_static_version}/"
STATIC_ROOT = DATA / "static" / _static_version
STORAGES = {"staticfiles": {"BACKEND": "spiderhub.site.static_storage.PlainUrls"}}

# Players

AUTH_USER_MODEL = "accounts.Player"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "spiderhub.accounts.passwords.NotTheNameValidator"},
]
LOGIN_URL = "players:login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "site:home"
# A guest's cookie is their only key. Browsers keep none for longer than 400 days.
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 400 * 24 * 3600
PASSWORD_RESET_TIMEOUT = 24 * 3600

_email: dict[str, Any] = env.read(
    "EMAIL_URL", service_urls.email, {}, f"a URL such as smtp+tls://user:password@host:587. {_ESCAPES}"
)
SENDS_MAIL = bool(_email)
vars().update(_email)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.text("SPIDERHUB_EMAIL_FROM") or f"spiderhub@{urlsplit(PUBLIC_URL).hostname or 'localhost'}"

# Languages

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("hi", "हिन्दी")]
FORMAT_MODULE_PATH = "spiderhub.site.formats"
LOCALE_PATHS = sorted((FRONTEND / "locale").glob("*/"))

# Security

DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
CSRF_FAILURE_VIEW = "spiderhub.site.errors.csrf_failure"
ALLOWED_HOSTS = ["*"]
if PUBLIC_URL:
    _host = urlsplit(PUBLIC_URL).hostname or ""
    ALLOWED_HOSTS = [f"[{_host}]" if ":" in _host else _host]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    if DEBUG:
        raise ImproperlyConfigured("SPIDERHUB_DEBUG must be off on an https site: its error pages show hidden cards.")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # Subdomains and the browsers' preload list bind the operator's other sites, so they are not ours to choose.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "spiderhub.operations.logs.JsonFormatter"}},
    "filters": {
        "outage": {"()": "spiderhub.operations.logs.Outage"},
        "faults": {"()": "spiderhub.operations.logs.Faults"},
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "spiderhub": {"level": "INFO"},
        "channels_redis.pubsub": {"filters": ["outage"]},
        "django.request": {"filters": ["faults"]},
        # A 4xx is the client's affair, and its path may hold a password reset token.
        "django": {"handlers": [], "level": "ERROR"},
    },
}
