"""SQL storage: one schema and one transaction API over SQLite, PostgreSQL and MySQL."""
