"""A control for a setting: what the setting declares, and what only the analysis can say."""

from collections.abc import Callable, Mapping
from typing import Any

from ..analysis import Analysis
from ..setting import Kind
from ..spec import SETTINGS, Display

Options = Mapping[Any, str]  # value -> label


class Control:
    """The label, the kind and the options are those of the setting's declaration, unless given here."""

    def __init__(
        self,
        setting: str,
        *,
        label: str | None = None,
        kind: Kind | None = None,
        options: Options | Callable[[Analysis], Options] | None = None,
        value: Callable[[Analysis, Display], Any] | None = None,
        applies: Callable[[Analysis, Display], bool] = lambda analysis, display: True,
        find: Callable[[Analysis, str, int], Options] | None = None,
        maximum: Callable[[Analysis], int] | None = None,
    ) -> None:
        declared = SETTINGS[setting]
        self.setting = setting
        self.label = label or declared.label
        self.kind = kind or declared.kind
        self.options = declared.choices if options is None else options
        self.value = value  # the value in force, where the setting alone does not decide it
        self.applies = applies
        self.find = find  # for options too many to look through: the first few that match a text
        self.maximum = maximum  # for a slider or a number whose top depends on the table

    def options_for(self, analysis: Analysis) -> Options:
        return self.options(analysis) if callable(self.options) else self.options

    def range_for(self, analysis: Analysis) -> tuple[float | None, float | None]:
        """The least and the greatest value of a slider or a number, or None where there is no limit."""
        declared = SETTINGS[self.setting]
        return declared.minimum, self.maximum(analysis) if self.maximum else declared.maximum
