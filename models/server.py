"""A firm's own vLLM server, through its OpenAI-compatible completions API."""

import ssl
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import openai

from law.draft import Draft
from law.errors import JobFailed
from models.chat import Chat
from models.engine import MOST_NEW_TOKENS, Request
from models.prompt import Message
from models.store import ServerSettings


class Server:
    def __init__(self, chat: Chat, model: str, settings: ServerSettings) -> None:
        self._chat, self._model, self._settings = chat, settings.model or model, settings
        self._served: set[str] = set()
        # No proxy and no key from the environment: a client's text goes to this address alone.
        direct = openai.DefaultHttpxClient(
            trust_env=False, follow_redirects=False, verify=ssl.create_default_context()
        )
        self._client = openai.OpenAI(
            base_url=settings.url,
            api_key=settings.key or "none",
            timeout=settings.timeout,
            max_retries=settings.retries,
            http_client=direct,
        )

    def prompt(self, messages: Sequence[Message]) -> str:
        return self._chat.prompt(messages)

    def drafts(self, requests: Sequence[Request]) -> list[Draft]:
        try:
            for adapter in {request.adapter for request in requests}:
                self._require(adapter)
            with ThreadPoolExecutor(self._settings.concurrency) as pool:
                return list(pool.map(self._draft, requests))
        except openai.OpenAIError as error:
            # Not the server's message, which can repeat the prompt.
            cause = getattr(error, "status_code", None) or type(error).__name__
            raise ConnectionError(
                f"the model server at {self._settings.url} failed ({cause}); the questions stay "
                "queued"
            ) from None

    def _require(self, adapter: Path | None) -> None:
        """Some servers answer to any name, and the audit log would then name the wrong model."""
        name = adapter.name if adapter else self._model
        if name not in self._served:
            self._served = {model.id for model in self._client.models.list()}
        if name not in self._served and adapter:
            try:
                body = {"lora_name": name, "lora_path": str(adapter)}
                self._client.post("/load_lora_adapter", body=body, cast_to=str)
                self._served.add(name)
            except openai.APIStatusError:
                mend = f"start it with --enable-lora --lora-modules {name}={adapter}"
                raise JobFailed(f"the model server lacks the adapter {name}; {mend}") from None
        if name not in self._served:
            raise JobFailed(f"the model server does not serve {name}; set server.model to its name")

    def _draft(self, request: Request) -> Draft:
        body = {
            "model": request.adapter.name if request.adapter else self._model,
            "prompt": self.prompt(request.messages),
            "max_tokens": MOST_NEW_TOKENS,
            "temperature": 0,
            "structured_outputs": {"grammar": request.grammar},
            "grammar": request.grammar,  # llama.cpp's name for it; vLLM ignores it
            "add_special_tokens": False,
            "cache_salt": request.salt,
        }
        match self._client.post("/completions", body=body, cast_to=object):
            case {"choices": [{"text": str(text), "finish_reason": reason}]}:
                return Draft(text=text, finished=reason == "stop")
        raise openai.OpenAIError
