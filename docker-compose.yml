# A public SpiderHub on one machine. docs/deploying.md says what to put in .env.
name: spiderhub

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

x-spiderhub: &spiderhub
  <<: *service
  build: .
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file: .env
  environment:
    SPIDERHUB_URL: https://${SPIDERHUB_DOMAIN:?set it in .env}
    DATABASE_URL: postgres://spiderhub:${POSTGRES_PASSWORD:?set it in .env}@postgres/spiderhub
    REDIS_URL: redis://redis:6379/0
    # Docker's private networks. These publish no port, so only Caddy brings them requests from outside.
    SPIDERHUB_PROXIES: 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16 fc00::/7
  # The worker keeps daily backups in /data/backups. The servers put their static files where Caddy can read them.
  volumes: ["data:/data", "static:/data/static"]
  depends_on: &storage
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}

services:
  # Their health check is in the Dockerfile. docs/deploying.md says how to add more.
  pages:
    <<: *spiderhub
    command: &serve [spiderhub, serve, --no-jobs, --host, 0.0.0.0]

  sockets:
    <<: *spiderhub
    command: *serve
    # Docker fills an empty volume from the image, and two containers that are made at once can collide there.
    depends_on: &after-pages
      <<: *storage
      pages: {condition: service_started}

  worker:
    <<: *spiderhub
    command: [spiderhub, worker, --host, 0.0.0.0, --port, "8000"]
    depends_on: *after-pages

  caddy:
    <<: *service
    image: caddy:2.11.4-alpine
    environment:
      SPIDERHUB_DOMAIN: ${SPIDERHUB_DOMAIN:?set it in .env}
      # Each stands in for the other while that is down.
      SPIDERHUB_PAGES: pages:8000 sockets:8000
      SPIDERHUB_SOCKETS: sockets:8000 pages:8000
      SPIDERHUB_BALANCE: first
      SPIDERHUB_FILES: /srv
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "caddy:/data", "static:/srv/static:ro"]
    depends_on: [pages]
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "443"]
      interval: 5s

  postgres:
    <<: *service
    image: postgres:17.10-trixie
    # Each of our processes opens up to 20.
    command: [postgres, --max_connections=200]
    shm_size: 256mb
    environment:
      POSTGRES_USER: spiderhub
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, on which the image's first-run set-up does not listen.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=spiderhub]
      interval: 5s
      start_period: 120s

  redis:
    <<: *service
    image: redis:7.4.7-alpine
    # It holds only rate counts and passing news, so it keeps nothing on disk.
    command: [redis-server, --save, "", --maxmemory, 128mb, --maxmemory-policy, allkeys-lru]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

networks:
  default:
    # Without it Docker relays IPv6 visitors through its own proxy, and they all share one address's rate limits.
    enable_ipv6: true
    ipam:
      config: [{subnet: "fd53:7069:6465::/64"}]

volumes:
  caddy:
  data:
  postgres:
  static:
