"""Films of the middle of a table during Zero Out, to test and measure Hands-free on."""
