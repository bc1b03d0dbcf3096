"""Games against the house, in which one deal is a whole shoe of rounds, on fresh draws."""
