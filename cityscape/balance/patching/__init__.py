"""The search for the smallest set of changes that balances the Cities."""
