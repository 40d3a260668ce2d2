"""Quote a post without naming anybody."""
