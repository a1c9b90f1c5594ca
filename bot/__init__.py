"""The process: command line, settings, client, how a table looks, and delivery to Discord."""
