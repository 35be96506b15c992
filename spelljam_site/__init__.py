"""The Django project and its launcher."""
