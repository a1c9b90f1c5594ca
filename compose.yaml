services:
  bot:
    build: .
    env_file:
      # Without `raw`, Compose takes a $ in a password for a variable.
      - path: .env
        format: raw
    environment:
      # Whatever .env says, the database and its backups stay on their volumes.
      DATABASE_PATH: /data/cyclemental.db
      BACKUP_DIR: /backups
    volumes:
      - data:/data
      - backups:/backups
    restart: unless-stopped
    init: true
    stop_grace_period: 30s
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local

volumes:
  data:
  # Compose never deletes an external volume, not even on `down --volumes`.
  backups:
    name: cyclemental-backups
    external: true
