# Two nodes behind nginx, with PostgreSQL and Valkey. The arcade is on port 8080.
#   echo "DATABASE_PASSWORD=$(openssl rand -hex 16)" > deploy/.env
#   docker compose -f deploy/compose.yaml up --build

name: truetick

x-node: &node
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  # For your own game, mount its folder and name it: command: [serve, /games/mygame]
  environment:
    TRUETICK_DATABASE: postgresql://truetick:${DATABASE_PASSWORD:?put one in deploy/.env}@database/truetick
    TRUETICK_REDIS: redis://valkey:6379
    TRUETICK_TRUSTED_PROXY: 172.28.0.2
    TRUETICK_METRICS_HOST: 0.0.0.0 # Not published, so only this network can read them.
    TRUETICK_METRICS_PORT: "9100"
  depends_on:
    database: { condition: service_healthy }
    valkey: { condition: service_healthy }
  stop_grace_period: 30s # Time to hand rooms over.
  restart: unless-stopped

services:
  node1: *node
  node2: *node

  nginx:
    image: nginx:stable-alpine
    ports: ["8080:80"]
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    networks:
      default: { ipv4_address: 172.28.0.2 }
    depends_on:
      node1: { condition: service_healthy, restart: true }
      node2: { condition: service_healthy, restart: true }
    restart: unless-stopped

  database:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: truetick
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?put one in deploy/.env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, truetick]
      interval: 2s
      retries: 30
    restart: unless-stopped

  valkey:
    image: valkey/valkey:8-alpine
    command: [valkey-server, --save, ""] # Nothing in it has to survive.
    healthcheck:
      test: [CMD, valkey-cli, ping]
      interval: 2s
      retries: 30
    restart: unless-stopped

networks:
  default:
    ipam:
      config: [{ subnet: 172.28.0.0/24, ip_range: 172.28.0.128/25 }]

volumes:
  database:
