"""Turns a night's raw frames into brightness measurements."""
