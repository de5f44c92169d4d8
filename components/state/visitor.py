"""Caps on what one visitor can spend in an hour."""

import secrets

import streamlit as st

from mostrador.base.allowance import Allowance
from mostrador.base.config import config
from mostrador.base.errors import InputError

_MODEL_CALLS, _SHORT_LINKS = Allowance(), Allowance()
_SHORT_LINKS_AN_HOUR = 30


def spend_model_calls(count: int) -> None:
    _spend(_MODEL_CALLS, count, each=config().calls_per_visitor, in_all=config().calls_per_server)


def spend_short_link() -> None:
    _spend(_SHORT_LINKS, 1, each=_SHORT_LINKS_AN_HOUR, in_all=100 * _SHORT_LINKS_AN_HOUR)


def _spend(allowance: Allowance, count: int, *, each: int, in_all: int) -> None:
    """A visitor is their network address, so that a reload does not start afresh; failing that, their session."""
    visitor = st.context.ip_address or st.session_state.setdefault("visitor", secrets.token_hex(8))
    if cap := allowance.take(str(visitor), count, each=each, in_all=in_all):
        raise InputError(f"cap.{cap}")
