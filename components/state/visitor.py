"""Caps on what one visitor can spend."""

import secrets

import streamlit as st

from mostrador.base.allowance import Allowance
from mostrador.base.errors import InputError


def spend(allowance: Allowance, count: int, *, each: int, in_all: int) -> None:
    """A visitor is their network address, so that a reload does not start afresh; failing that, their session."""
    visitor = st.context.ip_address or st.session_state.setdefault("visitor", secrets.token_hex(8))
    if cap := allowance.take(str(visitor), count, each=each, in_all=in_all):
        raise InputError(f"cap.{cap}")
