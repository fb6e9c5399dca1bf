"""The steps of preparation, one in each file, and their order."""

from ..step import Step
from .constant_variables import ConstantVariables
from .empty_cases import EmptyCases
from .empty_variables import EmptyVariables
from .fill import Fill
from .incomplete_cases import IncompleteCases
from .left_out import LeftOut
from .most_variable import MostVariable
from .transform import Transform

# These change no value, and may be shown more variables than are active, so that choosing other
# variables does not take them again. They must not decide anything from the matrix's values.
SUBSET_STEPS: tuple[type[Step], ...] = (LeftOut,)

# These see the active variables alone. Those that will not be kept go early, so their gaps cost no case.
LATER_STEPS: tuple[type[Step], ...] = (
    Transform,
    EmptyVariables,
    ConstantVariables,
    MostVariable,
    EmptyCases,
    IncompleteCases,
    Fill,
    ConstantVariables,  # again, since a variable may have varied only in the cases that were dropped
)
