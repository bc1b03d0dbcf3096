"""The inputs of the vectors. Everything here follows from fixed seeds."""
