"""The built-in model, which finds the posts whose writer is confused, blocked or asking."""
