"""The kernels run to their end, with progress bars and safety from interrupts."""
