"""Emblems: functions that draw with a pen, between -50 and 50 each way."""

from collections.abc import Callable

from ..canvas import Pen

Emblem = Callable[[Pen], None]
