"""What this process counts, for Prometheus."""

from prometheus_client import Counter, Gauge, Histogram

ACTIONS = Counter("spiderhub_actions", "Actions committed and acknowledged")
COMMIT_SECONDS = Histogram("spiderhub_commit_seconds", "Time to commit one batch of actions")
COMMIT_FAILURES = Counter("spiderhub_commit_failures", "Actions that could not be committed")
SOCKETS = Gauge("spiderhub_sockets", "Open sockets", ["kind"])
REFUSALS = Counter("spiderhub_refusals", "Requests and commands refused", ["code"])
LIMITED = Counter("spiderhub_limited", "Refusals by a rate limit", ["limit"])
FEED_LOADS = Counter("spiderhub_feed_loads", "Loads of a live page, each shared by all who watch it", ["kind"])
SOLVER_JOBS = Gauge("spiderhub_solver_jobs", "Jobs running or waiting for a solver process", ["lane"])
SOLVER_DEATHS = Counter("spiderhub_solver_deaths", "Jobs whose solver process died", ["lane"])
BROADCAST_FAILURES = Counter("spiderhub_broadcast_failures", "Live updates that did not reach the other workers")
SWEEP_FAILURES = Counter("spiderhub_sweep_failures", "Background jobs that failed", ["sweep"])
PUSHES = Counter("spiderhub_pushes", "Tries at handing a reminder to a push service", ["service", "outcome"])
REQUESTS = Counter("spiderhub_requests", "HTTP requests, static files aside", ["route", "method", "status"])
REQUEST_SECONDS = Histogram("spiderhub_request_seconds", "Time to answer an HTTP request", ["route"])
