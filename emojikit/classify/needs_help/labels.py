"""The two labels of the built-in model and of `emojikit label`."""

LABEL = "needs-help"
OTHER_LABEL = "ok"
THRESHOLD = 0.5
BASE_RATE = 0.2  # the share of a forum's posts that the probabilities expect to need help
