"""HTML, Markdown or plain text to speakable, readable units."""
