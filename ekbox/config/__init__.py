"""The YAML file as frozen, checked settings."""
