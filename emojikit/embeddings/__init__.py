"""Word vectors: corpus encoding, CBOW, neighbours and export."""
