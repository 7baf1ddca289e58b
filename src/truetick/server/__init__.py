"""The arcade's server. Each feature is one folder with its routes, its logic and its tables."""
