"""The Log tab: records of real playtests."""
