"""Plumbing: users' tables, atomic writes, ranks, and pushing to the Hub."""
