"""What a console offers, worked out from the actions' own records and one audience's view."""
