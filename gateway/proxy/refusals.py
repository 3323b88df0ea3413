"""Saying no in the shape of Jev's own errors, so that its clients show the reason."""

import math

from starlette.responses import JSONResponse

from gateway.results import AskError

_STATUSES = {"invalid": 422, "forbidden": 403, "too_large": 413, "no_key": 401, "local": 503, "upstream": 502}
_ERROR_TYPES = {401: "authentication_error", 403: "permission_error", 429: "rate_limit_error"}


class Refusal(Exception):
    """The message quotes nothing of the request."""

    def __init__(self, status: int, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.status, self.retry_after = status, retry_after

    @classmethod
    def of(cls, error: AskError) -> "Refusal":
        is_jevs_own = error.status is not None and error.status >= 400
        return cls(error.status or 0 if is_jevs_own else _STATUSES[error.cause], str(error), error.retry_after)

    def response(self) -> JSONResponse:
        message = f"jev-gateway: {self}"
        error_type = _ERROR_TYPES.get(self.status, "api_usage_error" if self.status < 500 else "api_error")
        invalid = [{"loc": ["body"], "msg": message, "type": "value_error"}]
        detail = invalid if self.status == 422 else {"error_type": error_type, "message": message}
        headers = {} if self.retry_after is None else {"retry-after": str(math.ceil(self.retry_after))}
        return JSONResponse({"detail": detail}, self.status, headers)
