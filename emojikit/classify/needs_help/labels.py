"""The two labels of the built-in model and of `emojikit label`."""

LABEL = "needs-help"
OTHER_LABEL = "ok"
THRESHOLD = 0.5
