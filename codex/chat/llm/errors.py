from codex.errors import CodexError


class ModelError(CodexError):
    """The model's server cannot be reached, refused the request, or broke off its answer."""

    code = "model_error"


class NoModelError(CodexError):
    """No model is configured, or its key is not set."""

    code = "no_model"


class ApprovalError(CodexError):
    """`codex.toml` asks for something that only the user can allow."""

    code = "not_approved"
