"""Shows results: in a terminal, and as JSON, JUnit, Markdown and HTML."""
