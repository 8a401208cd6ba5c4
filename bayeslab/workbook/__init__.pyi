# The public names. Type checkers and editors read them here, and so does __init__.py.

from .chapter import open_chapter as open_chapter
from .derivation.exercise import Derivation as Derivation
from .exercise import Choice as Choice
from .exercise import Example as Example
from .exercise import Function as Function
from .exercise import Mistake as Mistake
from .exercise import Value as Value
from .exercise import Values as Values
