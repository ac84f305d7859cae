"""Exercises of lesson 12: pruning."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Array
from ..checker import Case, Code, Compute, Concept, Mistake, Written, tenths


def elimination_pull(w: Array, scale: float) -> Array:
    return 2 * scale**2 * w / (scale**2 + w**2) ** 2


def windows(series: Array, lags: int) -> tuple[Array, Array]:
    X = np.array([series[t - lags : t] for t in range(lags, len(series))])
    return X, series[lags:]


def saliencies(w: Array, K: Array) -> tuple[Array, Array]:
    damage = np.diag(K) * w**2 / 2
    surgeon = w**2 / (2 * np.diag(np.linalg.inv(K)))
    return damage, surgeon


def remove_weight(w: Array, K: Array, q: int) -> Array:
    inverse = np.linalg.inv(K)
    return w - w[q] / inverse[q, q] * inverse[:, q]


def _two_weights(w1: float, w2: float, a: int, b: int, c: int) -> tuple[float, float, float]:
    inverse = np.array([[c, -b], [-b, a]]) / (a * c - b * b)
    return a * w1**2 / 2, w1**2 / (2 * inverse[0, 0]), w2 - w1 * inverse[1, 0] / inverse[0, 0]


def _minima(rng: np.random.Generator) -> Iterator[Case]:
    for W in (2, 3, 5):
        root = tenths(rng, W, W)
        yield tenths(rng, W), (root @ root.T + np.eye(W)).round(2)


EXERCISES = [
    Code(
        name="elimination_pull",
        lesson="12",
        reference=elimination_pull,
        draw=lambda rng: [(tenths(rng, W), scale) for W, scale in [(1, 0.5), (3, 1.0), (6, 3.0)]],
        mistakes=[
            Mistake(
                "the charge itself is returned",
                "We want its derivative.",
                ("2 * scale**2 * w / (scale**2 + w**2) ** 2", "w**2 / (scale**2 + w**2)"),
            ),
            Mistake(
                "the denominator is treated as a constant",
                "It depends on w too. Use the quotient rule.",
                ("2 * scale**2 * w / (scale**2 + w**2) ** 2", "2 * w / (scale**2 + w**2)"),
            ),
            Mistake("the denominator is not squared", "The quotient rule squares it.", (") ** 2", ")")),
            Mistake(
                "the factor w₀² is missing",
                "It is what remains of the numerator, and a test with w₀ = 1 hides it.",
                ("2 * scale**2 *", "2 *"),
            ),
            Mistake(
                "the 2 is missing", "This charge has no ½ in front to cancel it.", ("return 2 * ", "return ")
            ),
            Mistake(
                "the sign is flipped",
                "Return the derivative. The optimizer does the subtracting.",
                ("return ", "return -"),
            ),
            Mistake("w₀ is not squared", "`scale` is w₀, and the charge has w₀².", ("scale**2", "scale")),
        ],
        hints=[
            "Use the quotient rule.",
            r"Or write the charge as $1 - w_0^2/(w_0^2 + w^2)$ first.",
            r"The derivative is $2w_0^2\,w/(w_0^2 + w^2)^2$.",
        ],
        explanation=r"For small $w$ it is $2w/w_0^2$, a plain decay. For large $w$ it dies away as $1/w^3$.",
    ),
    Code(
        name="windows",
        lesson="12",
        reference=windows,
        parts=("X", "y"),
        draw=lambda rng: [
            (np.arange(1.0, 6), 2),
            (np.arange(1.0, 4), 1),
            (tenths(rng, 4), 3),
            (tenths(rng, 12), 4),
        ],
        mistakes=[
            Mistake(
                "the target is inside its own window",
                "The network would copy it and look perfect. The window must end just before the target.",
                ("t - lags : t]", "t - lags + 1 : t + 1]"),
            ),
            Mistake(
                "the target is the window's last value",
                "It must be the value after the window.",
                ("series[lags:]", "series[lags - 1 : -1]"),
            ),
            Mistake(
                "the newest value comes first",
                "Keep each window in the order of time.",
                ("t - lags : t]", "t - lags : t][::-1]"),
            ),
            Mistake(
                "the last pattern is lost",
                "The last value of the series is a target too.",
                ("len(series))", "len(series) - 1)"),
                ("series[lags:]", "series[lags:-1]"),
            ),
            Mistake(
                "the windows do not overlap",
                "Slide along by one value at a time.",
                ("len(series))", "len(series), lags)"),
                ("series[lags:]", "series[lags::lags]"),
            ),
        ],
        hints=[
            "The first value that has a full window before it is `series[lags]`.",
            "The window for target t is `series[t - lags : t]`.",
            "Collect those for t from `lags` to the end. The targets are `series[lags:]`.",
        ],
        explanation="A forecast has become an ordinary regression, with `lags` inputs.",
    ),
    Compute(
        name="two_weights",
        lesson="12",
        draw=lambda rng: {
            "w1": tenths(rng),
            "w2": tenths(rng),
            "a": int(rng.integers(4, 10)),
            "b": int(rng.integers(2, 4)),
            "c": int(rng.integers(4, 10)),
        },
        question=r"The weights are $w_1 = {w1}$ and $w_2 = {w2}$, at a minimum whose Hessian is "
        r"$\begin{{pmatrix}} {a} & {b} \\ {b} & {c} \end{{pmatrix}}$.",
        solve=_two_weights,
        parts=("obd", "obs", "new_w2"),
        mistakes=[
            Mistake(
                "the halves are missing",
                "The quadratic model has a ½.",
                ("w1**2 / 2", "w1**2"),
                ("(2 * inverse[0, 0])", "inverse[0, 0]"),
            ),
            Mistake(
                "the entries are inverted one by one",
                "The corner of the inverse is not 1 over the corner.",
                ("np.array([[c, -b], [-b, a]]) / (a * c - b * b)", "1 / np.array([[a, b], [b, c]])"),
            ),
            Mistake(
                "the inverse has the wrong signs",
                "Its off-diagonal entries are negated.",
                ("[[c, -b], [-b, a]]", "[[c, b], [b, a]]"),
            ),
            Mistake(
                "the inverse's diagonal is not swapped",
                "For a 2 × 2 matrix, the two diagonal entries change places.",
                ("[[c, -b], [-b, a]]", "[[a, -b], [-b, c]]"),
            ),
            Mistake("the change in w₂ is given", "Add it to w₂.", ("w2 - w1", "-w1")),
            Mistake(
                "the determinant is forgotten",
                "Divide the inverse by ac − b².",
                (" / (a * c - b * b)", ""),
            ),
            Mistake(
                "OBS multiplies by the inverse's entry",
                "It divides by it.",
                ("w1**2 / (2 * inverse[0, 0])", "w1**2 * inverse[0, 0] / 2"),
            ),
        ],
        hints=[
            "OBD needs only the corner of K. The rest needs its inverse.",
            r"The inverse of $\begin{pmatrix}a & b\\ b & c\end{pmatrix}$ is $\begin{pmatrix}c & -b\\ -b & "
            r"a\end{pmatrix}\big/(ac - b^2)$.",
            r"The new $w_2$ is $w_2 - w_1\,[K^{-1}]_{21}/[K^{-1}]_{11}$.",
        ],
        explanation=r"OBD: ${a}\,({w1})^2/2 = {obd:.3f}$. OBS: $({w1})^2\,({a}\cdot{c} - "
        r"{b}^2)/(2\cdot{c}) = {obs:.3f}$. The new $w_2 = {w2} + ({w1})\,{b}/{c} = {new_w2:.3f}$.",
    ),
    Code(
        name="saliencies",
        lesson="12",
        reference=saliencies,
        parts=("obd", "obs"),
        draw=_minima,
        mistakes=[
            Mistake(
                "the diagonal is inverted, not the matrix",
                "That makes OBS the same as OBD. Invert all of K, and then take the diagonal.",
                ("np.diag(np.linalg.inv(K))", "1 / np.diag(K)"),
            ),
            Mistake(
                "OBS multiplies by the inverse's diagonal",
                "It divides. A large entry there means a soft direction, and a cheap cut.",
                ("/ (2 * np.diag(np.linalg.inv(K)))", "* np.diag(np.linalg.inv(K)) / 2"),
            ),
            Mistake(
                "the halves are missing", "The quadratic model has a ½.", (" / 2", ""), ("(2 * np", "(np")
            ),
            Mistake(
                "the weights are not squared",
                "The rise in the error does not depend on a weight's sign.",
                ("w**2", "w"),
            ),
            Mistake(
                "OBS's 2 is on top",
                "`/ 2 * x` multiplies by x. Bracket the denominator.",
                ("(2 * np.diag(np.linalg.inv(K)))", "np.diag(np.linalg.inv(K)) * 2"),
            ),
            Mistake(
                "K is not inverted",
                "OBS divides by the diagonal of K's inverse, not of K.",
                ("np.linalg.inv(K)", "K"),
            ),
            Mistake(
                "OBD's half is missing",
                "The quadratic model has a ½ in both.",
                ("w**2 / 2", "w**2"),
            ),
        ],
        hints=[
            "Both need a diagonal: `np.diag`.",
            r"$\frac12K_{qq}w_q^2$, and $w_q^2/2[K^{-1}]_{qq}$.",
            "`np.diag(np.linalg.inv(K))`.",
        ],
        explanation="The surgeon's saliency is never the larger, since doing nothing to the other weights "
        "is one of the things that it could choose.",
    ),
    Code(
        name="remove_weight",
        lesson="12",
        reference=remove_weight,
        draw=lambda rng: [(w, K, len(w) // 2) for w, K in _minima(rng)],
        mistakes=[
            Mistake(
                "only that weight is changed",
                "That is OBD's move. The surgeon shifts all the others too.",
                ("w[q] / inverse[q, q] * inverse[:, q]", "w * (np.arange(len(w)) == q)"),
            ),
            Mistake(
                "the sign is flipped",
                "That doubles the weight. Entry q of the result must be 0.",
                ("w - ", "w + "),
            ),
            Mistake(
                "K is not inverted", "The move follows a column of the inverse.", ("np.linalg.inv(K)", "K")
            ),
            Mistake(
                "the column is not scaled",
                "Divide by its own entry q, so that weight q lands on 0.",
                (" / inverse[q, q]", ""),
            ),
            Mistake("only the change is returned", "Add it to `w`.", ("w - ", "-")),
            Mistake(
                "the column is scaled by K's own entry",
                "Divide by the inverse's entry, so that weight q lands on 0.",
                ("inverse[q, q]", "K[q, q]"),
            ),
            Mistake(
                "[K⁻¹]qq is taken as 1/Kqq",
                "That holds only if K is diagonal. Invert the whole matrix, and then take the entry.",
                ("/ inverse[q, q]", "* K[q, q]"),
            ),
        ],
        hints=[
            "The move is a multiple of one column of the inverse.",
            r"$\Delta\mathbf w = -\frac{w_q}{[K^{-1}]_{qq}}\,K^{-1}\mathbf e_q$.",
            "`inverse[:, q]` is that column. Check that entry q comes out as 0.",
        ],
        explanation="On a quadratic this is exactly what retraining would reach, with weight q held at 0.",
    ),
    Concept(
        name="twin_inputs",
        lesson="12",
        question="Two inputs are exact copies of each other, and both matter a great deal. "
        "Each has a large weight into the same unit. Which method sees that one of them can go?",
        options=[
            ("Magnitude.", "Both weights are large, so it keeps both."),
            ("OBD.", "Removing either, with everything else held still, does great harm. It keeps both."),
            ("OBS.", "It sees that the twin can take over the whole job, so the saliency is almost 0."),
            ("All three.", "Two of them judge each weight with the others held still."),
        ],
        right="c",
        hints=[
            "What happens if one weight is set to 0 and nothing else changes?",
            "What if its value is added to the other?",
            "Which method lets the others move?",
        ],
        explanation="Redundancy lives in the Hessian's off-diagonal entries.",
    ),
    Written(
        name="two_halves",
        lesson="12",
        hints=[
            "Write the charge for one weight of size w, and for two of size w/2.",
            "For elimination, take w far below $w_0$ and then far above it.",
            "Which does each penalty prefer: sharing a job, or giving it to one?",
        ],
        explanation=r"""
Decay charges $w^2/2$ for one weight, and $2\cdot(w/2)^2/2 = w^2/4$ for two halves. It always prefers to
spread a job over many small weights, which is the opposite of pruning.

Elimination charges $w^2/(w_0^2 + w^2)$ against $2w^2/(4w_0^2 + w^2)$. The single weight is cheaper when
$4w_0^2 + w^2 < 2w_0^2 + 2w^2$, that is, when $w > \sqrt2\,w_0$. Small jobs are shared, as with decay. Large
ones go to one weight, at a charge near 1 in place of 2, and that is why whole units fall silent.
""",
    ),
]
