"""Everything that makes work wait when there is too much of it. docs/performance.md shows what each saves.

Admission   lets clicks in a few at a time, so that a rush cannot make all of them late
Backlog     spaces out edits that nobody is waiting for, while the event loop is behind
Budget      keeps channel requests under Discord's global limit, the most urgent first
OneEach     gives each user or server one costly read at a time
"""
