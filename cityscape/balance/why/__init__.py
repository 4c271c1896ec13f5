"""Why a value is what it is: its history, its reason, and bot games with its neighbours."""
