"""Text as its writer typed it, from what a program, a web page or a wrong encoding made of it."""
