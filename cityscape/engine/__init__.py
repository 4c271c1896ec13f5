"""The only implementation of Cityscape's rules."""
