"""What all charts share: their look, their text equivalent, and saving them."""
