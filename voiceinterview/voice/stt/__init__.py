"""Speech to text: Whisper on two local runtimes, Parakeet, or a hosted service."""
