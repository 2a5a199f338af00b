"""Times the commands and the Python API on generated inputs. Run by `make bench`."""
