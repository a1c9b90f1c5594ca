"""What keeps a busy process responsive, and within the limits of Discord."""
