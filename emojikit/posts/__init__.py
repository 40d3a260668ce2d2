"""The post record, the one reader and the writer."""
