"""What is wrong with a table, worked out from evidence and put into words. It touches no hardware.

`pigasus doctor` and the doctor on the tablet gather their evidence differently, and both are judged here.
"""
