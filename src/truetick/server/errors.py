"""The one shape of every error that a client sees, and the error that an operator sees."""

from typing import Any

from pydantic import BaseModel, ConfigDict
from starlette.exceptions import HTTPException


class ApiError(HTTPException):
    """A refusal. `code` is for programs; `message` tells the player what to do."""

    def __init__(
        self, status: int, code: str, message: str, retry_after: int | None = None, **details: Any
    ) -> None:
        headers = {} if retry_after is None else {"Retry-After": str(retry_after)}
        if status == 401:
            headers["WWW-Authenticate"] = "Bearer"
        super().__init__(status, message, headers)
        self.code = code
        self.message = message
        self.details = details

    def body(self) -> dict[str, Any]:
        return {"error": {"code": self.code, "message": self.message, **self.details}}


class SetupError(Exception):
    """The server cannot start as configured. The message is one line for the operator."""


class Problem(BaseModel):
    model_config = ConfigDict(extra="allow")

    code: str
    message: str


class ErrorBody(BaseModel):
    error: Problem
