"""Playing games between computers, or reading real ones, and counting what happens in them."""
