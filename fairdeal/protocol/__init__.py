"""Messages, the log, and the Dealer and Player: state machines with no I/O and no clock."""
