"""Word vectors: corpus encoding, CBOW, the size ladder, neighbours and export."""
