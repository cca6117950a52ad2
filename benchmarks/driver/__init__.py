"""The load driver, shared by every subject.

It runs on the same cores as the server that it measures, so it speaks only as much HTTP and
WebSocket as it needs. With general-purpose clients the figures would be the driver's own.
"""
