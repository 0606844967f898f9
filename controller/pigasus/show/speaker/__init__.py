"""The table's own voice. It runs in a process of its own, which the service reaches through `link.py`.

That process imports only the standard library, so that it stays small. Piper has a further process.
"""

import os

# piper runs on onnxruntime, which reports to Microsoft unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
