"""The dashboard notebook and the design documents."""
