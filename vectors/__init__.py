"""The test vectors. This file only makes the folder part of an installed fairdeal."""
