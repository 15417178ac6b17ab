"""Step 1: read HTML, Markdown or plain text into blocks and sentences."""
