"""Checks bundles against a receipt, by the numbered checks of `fairdeal.protocol.checks`."""
