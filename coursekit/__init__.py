"""A course on multilayer perceptrons. docs/reference.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .experiments.growing import add_unit
from .experiments.racing import race
from .experiments.scores import accuracy
from .experiments.sizing import cascade_correlation, prune
from .experiments.training import descend, interrupted_run, train
from .kernels.conjugate_gradient import ConjugateGradient
from .kernels.dataset import Dataset
from .kernels.levenberg_marquardt import LevenbergMarquardt
from .kernels.mean_error import loss_and_gradient
from .kernels.network import Network
from .kernels.objectives import Surface
from .kernels.optimizer_base import Optimizer
from .kernels.optimizers import Adam, GradientDescent, InverseTime, Quickprop
from .kernels.penalties import WeightDecay, WeightElimination
from .kernels.rprop import Rprop
from .kernels.run import DivergenceWarning, Run
from .kernels.stopping import ErrorBelow, GeneralisationLoss, Patience, ProgressQuotient, Rises, Settled
from .kernels.training import steps

if TYPE_CHECKING:
    from . import datasets, exercises, labs, plots
    from .exercises import check, differentiator, hint, problem, progress, solution, use
    from .experiments.installation import check_installation
    from .tables.model import Model

__all__ = [
    "Adam",
    "ConjugateGradient",
    "Dataset",
    "DivergenceWarning",
    "ErrorBelow",
    "GeneralisationLoss",
    "GradientDescent",
    "InverseTime",
    "LevenbergMarquardt",
    "Model",
    "Network",
    "Optimizer",
    "Patience",
    "ProgressQuotient",
    "Quickprop",
    "Rises",
    "Rprop",
    "Run",
    "Settled",
    "Surface",
    "WeightDecay",
    "WeightElimination",
    "accuracy",
    "add_unit",
    "cascade_correlation",
    "check",
    "check_installation",
    "datasets",
    "descend",
    "differentiator",
    "exercises",
    "hint",
    "interrupted_run",
    "labs",
    "loss_and_gradient",
    "plots",
    "problem",
    "progress",
    "prune",
    "race",
    "solution",
    "steps",
    "train",
    "use",
]


def __getattr__(name: str) -> Any:
    """Load plotting, widgets and exercises at first use, so that `import coursekit` stays quick."""
    if name in ("datasets", "exercises", "labs", "plots"):
        return import_module(f".{name}", __name__)
    if name in __all__:
        module = {"check_installation": ".experiments.installation", "Model": ".tables.model"}.get(
            name, ".exercises"
        )
        return getattr(import_module(module, __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
