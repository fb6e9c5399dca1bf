"""Each column's role: the reader's guess, unless the user has said otherwise."""

from collections.abc import Mapping

from ..data import Role, Table
from ..messages import Action, UserError

NUMERIC_ROLES = ("active", "supplementary")


def assign_roles(table: Table, chosen: Mapping[str, Role]) -> dict[str, Role]:
    undo = Action("Reset the roles", {"roles": {}})
    for name, role in chosen.items():
        try:
            column = table.column(name)
        except UserError as error:
            raise UserError(str(error), undo) from None
        if role in NUMERIC_ROLES and column.slot is None:
            raise UserError(f"{name} holds text, so it cannot be {role}. Make it a group or a label.", undo)
    roles: dict[str, Role] = dict(zip(table.columns.names, table.columns.roles, strict=True))
    if "label" in chosen.values():
        roles.update(dict.fromkeys(with_role(roles, "label"), "ignored"))
    roles.update(chosen)
    return roles


def with_role(roles: Mapping[str, Role], role: Role) -> tuple[str, ...]:
    return tuple([name for name, given in roles.items() if given == role])
