"""Games that are defined as data, in version 2 of `fairdeal-game`. See `spec/defined-games.md`."""
