"""The Why tab: a value's reason, its history, and bot games with it lower and higher."""
