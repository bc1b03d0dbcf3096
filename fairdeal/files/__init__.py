"""Reading and writing bundles and receipts."""
