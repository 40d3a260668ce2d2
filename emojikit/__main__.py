from emojikit.cli.main import main

main()
