"""Seed-reveal records from older protocols and other sites."""
