"""A setting as a command-line flag. Its type decides the flag's form, and the Spec validates its value."""

import argparse
import shlex
from collections.abc import Iterator, Mapping
from typing import Any, get_args, get_origin

from .setting import Setting


def add_flag(group: Any, setting: Setting) -> None:
    """A switch for a bool, NAME=VALUE for a dict, a repeated flag for a list, and two values for a pair."""
    flag = _flag(setting)
    if setting.type is bool:
        group.add_argument(
            flag, dest=setting.name, action=argparse.BooleanOptionalAction, help=_help(setting)
        )
        return
    form: dict[str, Any] = {"type": setting.parse, "metavar": setting.metavar or _metavar(setting)}
    items = get_args(setting.type)
    if get_origin(setting.type) is dict:
        form |= {"action": _Entry, "type": None, "const": setting.parse or str}
    elif get_origin(setting.type) is tuple:
        form |= {"action": "append"} if items[-1] is ... else {"nargs": len(items)}
    group.add_argument(flag, dest=setting.name, help=_help(setting, repeats="action" in form), **form)


def as_typed(change: Mapping[str, Any], settings: Mapping[str, Setting]) -> str:
    """The flags that make `change`, quoted for a shell."""
    return shlex.join(word for name, value in change.items() for word in _words(settings[name], value))


def _words(setting: Setting, value: Any) -> Iterator[str]:
    flag = _flag(setting)
    if isinstance(value, bool):
        yield flag if value else f"--no-{flag[2:]}"
        return
    if isinstance(value, Mapping):  # of roles, or of orders of answers
        value = [
            f"{name}={item if isinstance(item, str) else '<'.join(item)}" for name, item in value.items()
        ]
    for item in value if isinstance(value, list | tuple) else [value]:
        if item is not None:
            yield from [f"{flag}={item}"] if str(item).startswith("-") else [flag, str(item)]


def _flag(setting: Setting) -> str:
    return setting.flag or f"--{setting.name.replace('_', '-')}"


class _Entry(argparse.Action):
    """Adds NAME=VALUE to a dict. `const` reads the value, and a name that comes again gathers its values."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        text: Any,
        flag: str | None = None,
    ) -> None:
        # A column's name may hold "=", and so may a title, which follows a view's name.
        name, equals, value = (str.partition if str(self.metavar).startswith("VIEW=") else str.rpartition)(
            text, "="
        )
        if not equals:
            raise argparse.ArgumentError(self, f"write {self.metavar}, not {text}")
        entries = getattr(namespace, self.dest, {})
        match entries.get(name), self.const(value):
            case None, new:
                entry = new
            case list(old), list(new):
                entry = old + new
            case dict(old), dict(new) if old.keys().isdisjoint(new):
                entry = old | new
            case _:
                raise argparse.ArgumentError(self, f"{name} is given twice")
        setattr(namespace, self.dest, entries | {name: entry})


def _metavar(setting: Setting) -> str:
    if setting.choices:
        return "|".join(map(str, setting.choices))
    return "N" if setting.type in (int, float) else "VALUE"


def _help(setting: Setting, repeats: bool = False) -> str:
    text = setting.help
    if repeats:
        text += " Repeat the flag for more."
    elif setting.default and setting.type is not bool:
        text += f" The default is {setting.default}."
    return text.replace("%", "%%")
