"""What spans the other apps: the admin, the home pages, import and export."""
