# A Neo4j for a team: see docs/database.md.
#   NEO4J_PASSWORD=... docker compose up --wait
name: codex-graph

services:
  neo4j:
    image: neo4j:5.26.30-community
    restart: unless-stopped
    stop_grace_period: 1m
    ports:
      - "127.0.0.1:${CODEX_GRAPH_BOLT_PORT:-7687}:7687"
      - "127.0.0.1:${CODEX_GRAPH_HTTP_PORT:-7474}:7474"
    # The image reads NEO4J_* as settings, with `_` for a dot and `__` for an underscore.
    environment:
      NEO4J_AUTH: "neo4j/${NEO4J_PASSWORD:?choose a password of 8 or more characters, without a slash}"
      NEO4J_server_memory_heap_max__size: "${CODEX_GRAPH_NEO4J_HEAP:-2g}"
      # What one query may hold: keep it at 60% of the heap.
      NEO4J_db_memory_transaction_max: "${CODEX_GRAPH_NEO4J_QUERY_MEMORY:-1229m}"
      NEO4J_server_memory_pagecache_size: "${CODEX_GRAPH_NEO4J_PAGE_CACHE:-512m}"
      NEO4J_server_bolt_advertised__address: "127.0.0.1:${CODEX_GRAPH_BOLT_PORT:-7687}"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      # Keeps Neo4j Browser from calling any host but this server.
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self' 'unsafe-inline' 'unsafe-eval' data:; worker-src 'self' blob:;
        connect-src 'self' ws://127.0.0.1:${CODEX_GRAPH_BOLT_PORT:-7687}; frame-ancestors 'none'
      # LOAD CSV counts as a read, so a read-only query could otherwise open files and URLs.
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_internal_dbms_cypher__ip__blocklist: "0.0.0.0/0,::/0"
    volumes:
      - data:/data
    healthcheck:
      # The password goes through the environment, to stay out of the process list.
      test:
        - CMD-SHELL
        - NEO4J_USERNAME=neo4j NEO4J_PASSWORD="$${NEO4J_AUTH#*/}" cypher-shell "RETURN 1"
      interval: 30s
      timeout: 20s
      retries: 3
      start_period: 2m

volumes:
  data:
