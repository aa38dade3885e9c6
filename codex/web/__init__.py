"""The web page: a viewer and chat, served on loopback."""
