"""The cryptography: a group, two proofs, signatures and unbiased rolls. It knows nothing of games."""
