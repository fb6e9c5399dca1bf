"""The one place where errors stop: a UserError is shown, and anything else is logged."""

import logging
from collections.abc import Callable
from typing import TypeVar

from werkzeug.exceptions import ClientDisconnected

from pca_core import DataError

from ...messages import UserError
from ...progress import Cancelled

T = TypeVar("T")
logger = logging.getLogger("pca_lab")


def attempt(work: Callable[[], T]) -> T | UserError:
    try:
        return work()
    except UserError as error:
        return error
    except DataError as error:
        return UserError(str(error))
    except MemoryError:
        return UserError("The server has too little memory for this. Keep fewer cases or variables.")
    except (Cancelled, ClientDisconnected):
        raise
    except Exception:
        logger.exception("Unexpected failure")
        return UserError("Something went wrong on our side. The server's log has the details.")
