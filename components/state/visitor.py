"""Caps on what one visitor can spend in an hour."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from ipaddress import IPv6Address, IPv6Network

import streamlit as st

from mostrador.base.allowance import Allowance
from mostrador.base.config import config
from mostrador.base.errors import InputError

_MODEL_CALLS, _SHORT_LINKS = Allowance(), Allowance()
_SHORT_LINKS_AN_HOUR = 30


def model_call_spender() -> Callable[[int], None]:
    """Spends this visitor's calls. It works from any thread, also one that cannot tell who the visitor is."""
    return partial(_spend, _MODEL_CALLS, _visitor(), each=config().calls_per_visitor, in_all=config().calls_per_server)


def spend_short_link() -> None:
    _spend(_SHORT_LINKS, _visitor(), 1, each=_SHORT_LINKS_AN_HOUR, in_all=100 * _SHORT_LINKS_AN_HOUR)


def network() -> str:
    """The visitor's address, or the block that an IPv6 subscriber picks theirs from. Empty on this machine."""
    address = str(st.context.ip_address or "")
    with suppress(ValueError):
        given = IPv6Address(address)
        return str(given.ipv4_mapped or IPv6Network((given, 64), strict=False))
    return address


def _visitor() -> str:
    """A visitor is their network address, so that a reload does not start afresh; failing that, their session."""
    return network() or str(st.session_state.setdefault("visitor", secrets.token_hex(8)))


def _spend(allowance: Allowance, visitor: str, count: int, *, each: int, in_all: int) -> None:
    if cap := allowance.take(visitor, count, each=each, in_all=in_all):
        raise InputError(f"cap.{cap}")
