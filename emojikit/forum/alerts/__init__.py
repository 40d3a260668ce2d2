"""Nightly alerts, and the state that lets each come once."""
