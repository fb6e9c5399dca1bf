"""The steps of preparation, one in each file, and their order."""

from ...spec import Recipe
from ..step import Step
from .changes import Changes
from .constant_variables import ConstantVariables
from .derivative import Derivative
from .empty_cases import EmptyCases
from .empty_variables import EmptyVariables
from .fill import Fill
from .incomplete_cases import IncompleteCases
from .left_out import LeftOut
from .most_variable import MostVariable
from .normalize import Normalize
from .transform import Transform
from .variable_range import VariableRange
from .where import Where

Steps = tuple[type[Step], ...]

# Variables that will not be kept go early, so that their gaps cost no case.
FINAL_STEPS: Steps = (
    EmptyVariables,  # again, since gaps spread through derivatives and changes
    ConstantVariables,
    MostVariable,
    EmptyCases,
    IncompleteCases,
    Fill,
    ConstantVariables,  # again, since a variable may have varied only in the cases that were dropped
)


def steps_for(recipe: Recipe) -> tuple[Steps, Steps]:
    """The steps that choose cases, and then those that see the active variables alone.

    The former may be shown more variables than are active, so that choosing other variables does not take
    them again. They must not decide anything from the matrix's values.
    """
    along_cases = (VariableRange, EmptyVariables, Normalize, Transform, Derivative)
    if recipe.changes == "none":
        return (Where, LeftOut), (*along_cases, *FINAL_STEPS)
    # A holiday's empty row would cost two changes, so it goes first. A case that the user leaves out is a
    # change, so it goes afterwards: or else it would only be added to the next one.
    return (Where,), (*along_cases, EmptyCases, Changes, LeftOut, *FINAL_STEPS)
