"""Walks the fields of a model, so that a test also covers those that are added after it was written."""

import datetime
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from pydantic import BaseModel


def bare(kind):
    """A type without its constraints, and without None."""
    if get_origin(kind) is Annotated:
        return bare(get_args(kind)[0])
    if get_origin(kind) in (Union, UnionType):
        return bare(next(each for each in get_args(kind) if each is not NoneType))
    return kind


def is_model(kind):
    return isinstance(kind, type) and get_origin(kind) is None and issubclass(kind, BaseModel)


def fields(kind, path=()):
    """The path and the type of everything inside a type. In a path, 0 is an item and "key" is a dictionary's key."""
    kind = bare(kind)
    yield path, kind
    if is_model(kind):
        for name, field in kind.model_fields.items():
            yield from fields(field.annotation, (*path, name))
    elif get_origin(kind) is tuple:
        yield from fields(get_args(kind)[0], (*path, 0))
    elif get_origin(kind) is dict:
        yield from fields(get_args(kind)[0], (*path, "key"))
        yield from fields(get_args(kind)[1], (*path, 0))


def least(kind):
    """The smallest valid value of a type, as JSON would hold it."""
    kind = bare(kind)
    if is_model(kind):
        return {name: least(field.annotation) for name, field in kind.model_fields.items() if field.is_required()}
    if get_origin(kind) is Literal:
        return get_args(kind)[0]
    return {str: "a", int: 1, float: 1.0, bool: False, datetime.date: "2026-01-01"}[kind]
