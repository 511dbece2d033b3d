"""What the package must know of the move rules."""

BETWEEN_CORNERS = "any-angle"
ANY_ANGLE_RULES = (BETWEEN_CORNERS, "any-angle-centres")


def rule_named(moves: object) -> str:
    """In the spelling above. The extension module refuses a name that is no rule."""
    return str(moves).strip().lower()
