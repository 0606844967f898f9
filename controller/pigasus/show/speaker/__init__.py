"""The table's own voice. It runs in a process of its own, which the service reaches through `link.py`.

That process imports only the standard library, so that it stays small. Piper has a further process.
"""
