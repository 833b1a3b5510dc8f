"""The reusable subsystem, a sub-package for each job. `stage` wires them together."""
