"""The Real games tab: records of real playtests."""
