"""The command line: argument handling only. Commands import their work late, to keep start-up fast."""
