services:
  bot:
    build: .
    env_file: .env
    environment:
      # Whatever .env says, the database and its backups stay on the volume.
      DATABASE_PATH: /data/cyclemental.db
      BACKUP_DIR: /data/backups
    volumes:
      - data:/data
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
