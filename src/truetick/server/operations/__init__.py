"""What an operator needs: health, metrics, logs, clean-up, backups and moderation."""
