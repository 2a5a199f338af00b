"""Speech and screen frames, turned into text on this machine. Each needs its extra."""
