"""The servers that are compared."""

from benchmarks.subjects.floor import Floor
from benchmarks.subjects.peer import Peer
from benchmarks.subjects.referee import Referee
from benchmarks.subjects.stack import Stack
from benchmarks.subjects.subject import Subject

__all__ = ["Floor", "Peer", "Referee", "Stack", "Subject"]
