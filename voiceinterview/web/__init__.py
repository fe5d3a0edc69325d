"""Interviews in a browser: the same loop and record, with the page as microphone, loudspeaker and screen."""
