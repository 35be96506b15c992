"""Campaigns and their people: members, invitations, characters and the bestiary."""
