"""Pictures saved as figures. Only this package loads matplotlib, and only once a figure is asked for."""
