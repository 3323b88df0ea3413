"""The redaction stage: from a call, a failure or typed questions to the only type that can be sent.

Raw text enters a `Draft` through the redactor. Spans are found on the whole text, the functions in
`gateway.minimise` choose what to show of it, and sealing the draft gives the `Payload`.
"""

from gateway.payload.draft import MODELS_REQUEST, Draft, Payload

__all__ = ["MODELS_REQUEST", "Draft", "Payload"]
