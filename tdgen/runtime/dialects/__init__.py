"""The natives that tdgen ships. Each module is copied only where it is used."""
