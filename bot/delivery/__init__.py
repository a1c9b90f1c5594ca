"""Getting screens to Discord: the latest one wins, and no failure leaves a table stuck."""
