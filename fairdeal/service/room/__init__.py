"""What a card room needs besides single matches: tables and sittings, search, deletion and staff's tokens."""
