"""The grid that heat maps are stored on."""

HEAT_SHAPE = (45, 60)
