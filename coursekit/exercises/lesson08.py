"""Exercises of lesson 08: RPROP."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Array
from ..checker import Case, Code, Compute, Concept, Function, Mistake, Written, tenths
from ..kernels.optimizer_base import State


def rprop_step(weights: Array, gradient: Array, state: State) -> tuple[Array, State]:
    signs = np.sign(gradient)
    agreement = signs * state.get("signs", 0)
    factors = np.where(agreement > 0, 1.2, np.where(agreement < 0, 0.5, 1))
    sizes = np.clip(state.get("sizes", 0.1) * factors, 1e-6, 50)
    signs = np.where(agreement < 0, 0, signs)
    return weights - signs * sizes, {"signs": signs, "sizes": sizes}


def epochs_needed(loss: Array, goal: float) -> Array:
    below = loss < goal
    first = np.argmax(below, axis=0) + 1
    return np.where(below.any(axis=0), first, 1 + len(loss))


def rmsprop_step(weights: Array, gradient: Array, state: State) -> tuple[Array, State]:
    square = 0.9 * state.get("square", gradient**2) + 0.1 * gradient**2
    return weights - 0.01 * gradient / (np.sqrt(square) + 1e-8), {"square": square}


def adam_step(weights: Array, gradient: Array, state: State) -> tuple[Array, State]:
    t = state.get("t", 0) + 1
    mean = 0.9 * state.get("mean", 0) + 0.1 * gradient
    square = 0.999 * state.get("square", 0) + 0.001 * gradient**2
    m = mean / (1 - 0.9**t)
    v = square / (1 - 0.999**t)
    move = -0.01 * m / (np.sqrt(v) + 1e-8)
    return weights + move, {"t": t, "mean": mean, "square": square}


def _five_moves(
    w: float, size: float, g1: float, g2: float, g3: float, g4: float, g5: float
) -> tuple[float, float]:
    last = 0.0
    for g in (g1, g2, g3, g4, g5):
        sign = np.sign(g)
        if sign * last > 0:
            size = size * 1.2
        if sign * last < 0:
            size, sign = size * 0.5, 0
        w, last = w - sign * size, sign
    return w, size


def _five_gradients(rng: np.random.Generator) -> dict[str, float]:
    signs = rng.choice([-1, 1]) * np.array(
        [[1, 1, -1, -1, -1], [1, 1, 1, -1, 1], [1, -1, -1, -1, -1]][rng.integers(3)]
    )
    gradients = {f"g{k + 1}": float(sign * tenths(rng, low=0.1, high=4)) for k, sign in enumerate(signs)}
    return {"w": tenths(rng), "size": tenths(rng, low=0.2, high=0.9)} | gradients


def _gradient_lists(rng: np.random.Generator) -> Iterator[Case]:
    for gradients in ([3], [3, 0.002], [3, -2], [3, -2, -2], [3, -2, 5], [3, 0, 3, 3]):
        yield np.zeros(1), np.array(gradients, float)[:, None]
    yield tenths(rng, 2), np.array([[1.0, 4.0], [2.0, -1.0], [0.5, -3.0]])
    yield tenths(rng, 4), tenths(rng, 10, 4)
    yield np.zeros(1), np.ones((40, 1))  # up to the largest step


def _rprop_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield from _gradient_lists(rng)
    yield np.zeros(1), np.array([1.0, -1.0] * 20 + [1.0] * 70)[:, None]  # down to the smallest, and up again


def _averaging_cases(rng: np.random.Generator) -> Iterator[Case]:
    yield np.zeros(1), np.array([[1.0], [3.0]])
    yield from _gradient_lists(rng)
    yield np.zeros(2), np.array([[0, 1e-8], [2e-8, -3e-8]])  # where the guard matters


def _curves(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([[0.9, 0.9], [0.3, 0.6], [0.1, 0.7]]), 0.5
    yield np.array([[0.1, 0.5, 0.9], [0.7, 0.4, 0.5], [0.6, 0.3, 0.5]]), 0.5
    yield tenths(rng, 6, 9, low=0.1), 0.35


def walk(step: Function, start: Array, gradients: Array) -> Array:
    """The weights after each of these gradients, from an empty state, whatever the step keeps in it."""
    weights, path = start, []
    state: State = {}
    for gradient in gradients:
        result = step(np.array(weights, float), gradient.copy(), state)
        if not isinstance(result, tuple | list) or len(result) != 2:
            raise TypeError("the step must end with `return weights, state`")
        weights, state = result
        path.append(np.array(weights, float))
    return np.array(path)


def _two_rmsprop_moves(w: float, a: float, rate: float, g1: float, g2: float) -> tuple[float, ...]:
    a1 = 0.9 * a + 0.1 * g1**2
    first = w - rate * g1 / np.sqrt(a1)
    a2 = 0.9 * a1 + 0.1 * g2**2
    return first, a2, first - rate * g2 / np.sqrt(a2)


EXERCISES = [
    Compute(
        name="one_rprop_move",
        lesson="08",
        labels=("The weight", "The step size"),
        draw=_five_gradients,
        question="A weight starts at ${w}$, with the step size {size} and no earlier sign. "
        "It then meets the gradients ${g1}$, ${g2}$, ${g3}$, ${g4}$ and ${g5}$.",
        solve=_five_moves,
        parts=("weight", "last_size"),
        mistakes=[
            Mistake("it moves uphill", "The move is against the gradient's sign.", ("w - sign", "w + sign")),
            Mistake(
                "it moves at the flip",
                "At a flip the step size is halved, and the weight does not move.",
                ("size * 0.5, 0", "size * 0.5, sign"),
            ),
            Mistake(
                "the flipped sign is stored",
                "At a flip we store the sign 0. So on the next step the size neither grows nor shrinks.",
                ("size, sign\n", "size, np.sign(g)\n"),
            ),
            Mistake(
                "the size grows when there is no earlier sign",
                "It grows only when two signs in a row agree.",
                ("last > 0", "last >= 0"),
            ),
            Mistake(
                "the gradient's size is used",
                "Only its sign counts.",
                ("w - sign * size", "w - abs(g) * sign * size"),
            ),
            Mistake(
                "the last move is taken back at the flip",
                "That is Rprop+. Here the weight does not move at a flip.",
                ("size, sign = size * 0.5, 0", "w, size, sign = w + last * size, size * 0.5, 0"),
            ),
        ],
        hints=[
            "Keep three columns: the stored sign, the size and the weight.",
            "At each gradient, change the size first and then move.",
            "At a flip: halve the size, do not move, and store the sign 0. "
            "The step after that keeps its size.",
        ],
        explanation="The first move has the size {size}. Each later size is the one before × 1.2 if the "
        "sign held, × 0.5 with no move at a flip, and unchanged just after a flip. "
        "The weight ends at {weight:.4f}, and the size at {last_size:.4f}.",
    ),
    Code(
        name="rprop_step",
        lesson="08",
        reference=rprop_step,
        through=walk,
        draw=_rprop_cases,
        mistakes=[
            Mistake("it moves uphill", "Subtract sign × size.", ("weights -", "weights +")),
            Mistake(
                "the gradient's size is used",
                "That is gradient descent with a rate for each weight. RPROP uses only the sign.",
                ("signs * sizes,", "np.abs(signs) * gradient * sizes,"),
            ),
            Mistake(
                "the weight moves at a flip",
                "Set the sign to 0 where it flipped, so that the weight does not move.",
                ("np.where(agreement < 0, 0, signs)", "signs"),
            ),
            Mistake(
                "the flipped sign is stored",
                "Store 0 after a flip, so that the next step neither grows nor shrinks the size.",
                ('"signs": signs', '"signs": np.sign(gradient)'),
            ),
            Mistake(
                "the size grows when there is no earlier sign",
                "An agreement of 0, at the start or after a flip, leaves the size alone.",
                ("agreement > 0", "agreement >= 0"),
            ),
            Mistake(
                "the size shrinks when there is no earlier sign",
                "There are three cases, not two: an agreement of 0 leaves the size alone.",
                ("0.5, 1)", "0.5, 0.5)"),
            ),
            Mistake(
                "the sizes have no limits",
                "Keep them between 1e-6 and 50, with `np.clip`.",
                ("1e-6, 50", "0, np.inf"),
            ),
            Mistake(
                "the sizes have no lower limit",
                "A size that has shrunk to nothing would need very many steps to grow again. "
                "Keep it at 1e-6 or more.",
                ("1e-6,", "0,"),
            ),
            Mistake(
                "the sizes are not remembered",
                "Put them in the state that you return, or every step starts from 0.1.",
                ('state.get("sizes", 0.1)', "0.1"),
            ),
            Mistake(
                "the move uses the old size",
                "Adapt the size first, and then move.",
                ("signs * sizes,", 'signs * state.get("sizes", 0.1),'),
            ),
            Mistake(
                "the state is never updated",
                "Return a state that holds the new signs and sizes.",
                ('{"signs": signs, "sizes": sizes}', "state"),
            ),
            Mistake(
                "the move is size × gradient",
                "RPROP uses only the sign.",
                ("signs * sizes,", "gradient * sizes,"),
            ),
            Mistake(
                "0 is stored, but the weight still moves",
                "The zeroed sign is also the one to move by.",
                ("signs * sizes,", "np.sign(gradient) * sizes,"),
            ),
        ],
        hints=[
            "The product of the new sign and the stored one is 1, −1 or 0, and that decides everything.",
            '`state.get("signs", 0)` and `state.get("sizes", 0.1)` cover the first step. '
            "`np.where` chooses the factor for each weight.",
            "Signs; agreement; sizes, clipped; zero the flipped signs; move; "
            "return the weights and a dictionary of the signs and sizes.",
        ],
        explanation="Zeroing a flipped sign does two jobs at once: the weight does not move now, "
        "and its size is left alone next time.",
    ),
    Code(
        name="epochs_needed",
        lesson="08",
        reference=epochs_needed,
        draw=_curves,
        mistakes=[
            Mistake(
                "a run that fails is reported as needing 1 epoch",
                "`argmax` of a column with no True is 0. Test for that with `.any`.",
                ("np.where(below.any(axis=0), first, 1 + len(loss))", "first"),
            ),
            Mistake(
                "the failures are dropped",
                "That makes an unreliable method look fast. Keep one entry for every start.",
                ("np.where(below.any(axis=0), first, 1 + len(loss))", "first[below.any(axis=0)]"),
            ),
            Mistake(
                "the last success is counted",
                "Stop at the first epoch that is below the goal.",
                ("np.argmax(below, axis=0) + 1", "len(loss) - np.argmax(below[::-1], axis=0)"),
            ),
            Mistake("the epochs are counted from 0", "Row 0 is the error after epoch 1.", (" + 1\n", "\n")),
            Mistake(
                "a run that never succeeds is counted as a success in the last epoch",
                "Give it one more than the number of epochs.",
                ("1 + len", "len"),
            ),
            Mistake(
                "only the last epoch decides success",
                "A run that touched the goal and rose again has reached it.",
                ("below.any(axis=0)", "below[-1]"),
            ),
            Mistake(
                "an error equal to the goal counts", "It must be below.", ("loss < goal", "loss <= goal")
            ),
            Mistake(
                "every epoch above the goal is counted",
                "The error may rise again later. Only the first success matters.",
                ("np.where(below.any(axis=0), first, 1 + len(loss))", "np.sum(~below, axis=0) + 1"),
            ),
        ],
        hints=[
            "Make a table of True and False, and look down each column.",
            "`np.argmax` along axis 0 finds the first True, but gives 0 if there is none.",
            "Use `np.where(below.any(axis=0), ..., len(loss) + 1)`.",
        ],
        explanation="With the failures ranked last, the median is honest as long as more than half the "
        "starts succeed. A mean is not: it depends on when you gave up.",
    ),
    Concept(
        name="outvoted",
        lesson="08",
        question="One weight has the gradient +1 on nine patterns in ten, and −20 on the tenth. "
        "It is trained on one random pattern at a time, "
        "with small moves of a fixed size against the gradient's sign. Which way does it drift?",
        options=[
            (
                "Up, which is right, since the mean gradient is negative.",
                "The mean is −1.1, so up is right. But signs do not know that the tenth pattern is worth "
                "twenty.",
            ),
            (
                "Down, which is wrong.",
                "It moves down nine times for each time that it moves up. "
                "The mean of the signs is not the sign of the mean.",
            ),
            (
                "Down, which is right, since most patterns ask for it.",
                "The error's gradient is the mean: 0.9 × 1 − 0.1 × 20 is negative, "
                "so it falls as the weight rises.",
            ),
            (
                "Nowhere: the noise cancels.",
                "Noise cancels when the gradients are added. Here nine moves go one way for each that goes "
                "the other.",
            ),
        ],
        right="b",
        hints=[
            "Find the mean gradient.",
            "Find the mean sign.",
            "The weight moves against the second, and should move against the first.",
        ],
        explanation="A smaller step size does not help. The weight would only go the wrong way more slowly.",
    ),
    Code(
        name="rmsprop_step",
        lesson="08",
        reference=rmsprop_step,
        through=walk,
        draw=_averaging_cases,
        mistakes=[
            Mistake("it moves uphill", "Subtract the move.", ("weights -", "weights +")),
            Mistake(
                "the root is missing",
                "Divide by the root of the mean square, which has the gradient's own units.",
                ("np.sqrt(square)", "square"),
            ),
            Mistake(
                "the average starts from 0",
                "That makes the first moves three times too long. Start from the first gradient's square.",
                ('"square", gradient**2', '"square", 0'),
            ),
            Mistake(
                "the two shares are swapped",
                "The old average keeps 0.9, and the new square gets 0.1.",
                ("0.9 * state", "0.1 * state"),
                ("+ 0.1 *", "+ 0.9 *"),
            ),
            Mistake(
                "the average is not remembered",
                "Then it is the sign again. Return it in the state.",
                ('{"square": square}', "{}"),
            ),
            Mistake(
                "the 1e-8 is under the root",
                "Add 1e-8 after taking the root.",
                ("(np.sqrt(square) + 1e-8)", "np.sqrt(square + 1e-8)"),
            ),
            Mistake(
                "the 1e-8 is missing", "A gradient of 0 gives 0/0. Add 1e-8 to the root.", (" + 1e-8", "")
            ),
            Mistake(
                "one average for all the weights",
                "Each weight keeps its own.",
                ("    return", "    square = np.mean(square)\n    return"),
            ),
            Mistake(
                "the old average is the divisor",
                "Update it first, so that a sudden large gradient is partly divided away.",
                ("np.sqrt(square)", 'np.sqrt(state.get("square", gradient**2))'),
            ),
            Mistake(
                "the last square is stored, not the average",
                "The average is what holds the past.",
                ('"square": square', '"square": gradient**2'),
            ),
        ],
        hints=[
            "It is lesson 06's moving average, of the squared gradient, for each weight.",
            '`state.get("square", gradient**2)` covers the first step.',
            "Update the average; divide the gradient by its root plus 1e-8; move by 0.01 of that.",
        ],
        explanation="A rare large gradient now moves the weight by up to about 3η, and makes the next moves "
        "smaller.",
    ),
    Code(
        name="adam_step",
        lesson="08",
        reference=adam_step,
        through=walk,
        draw=_averaging_cases,
        mistakes=[
            Mistake(
                "it moves uphill",
                "The move has a minus sign, and is then added.",
                ("weights + move", "weights - move"),
            ),
            Mistake(
                "the averages are not corrected",
                "Divide them by 1 − 0.9**t and by 1 − 0.999**t.",
                (" / (1 - 0.9**t)", ""),
                (" / (1 - 0.999**t)", ""),
            ),
            Mistake(
                "only the gradient's average is corrected",
                "Divide the average of the squares by 1 − 0.999**t too.",
                (" / (1 - 0.999**t)", ""),
            ),
            Mistake(
                "the step count stays at 1",
                "Store t in the state, and add 1 to it at each step.",
                ('"t": t', '"t": 0'),
            ),
            Mistake(
                "the steps are counted from 0",
                "At the first step t must be 1. With t = 0, the correction divides by 0.",
                ("0.9**t", "0.9 ** (t - 1)"),
                ("0.999**t", "0.999 ** (t - 1)"),
            ),
            Mistake(
                "the corrected averages are stored",
                "Store the averages from before the correction. "
                "Otherwise they are corrected again at every step.",
                ('"mean": mean, "square": square', '"mean": m, "square": v'),
            ),
            Mistake("the root is missing", "Divide by the square root of v.", ("np.sqrt(v)", "v")),
            Mistake(
                "the newest gradient is used in the move",
                "That is RMSprop. Adam moves by m, the corrected average.",
                ("0.01 * m", "0.01 * gradient"),
            ),
            Mistake(
                "the 1e-8 is under the root",
                "Add 1e-8 after taking the root.",
                ("(np.sqrt(v) + 1e-8)", "np.sqrt(v + 1e-8)"),
            ),
            Mistake(
                "the 1e-8 is missing",
                "A gradient of 0 then gives 0/0. Add 1e-8 to the root.",
                (" + 1e-8", ""),
            ),
            Mistake(
                "both averages use 0.9",
                "The average of the squares keeps 0.999, and the new square gets 0.001.",
                ("0.999", "0.9"),
                ("0.001", "0.1"),
            ),
        ],
        hints=[
            'Start from your RMSprop. `state.get("t", 0)` gives 0 at the first call.',
            "Give the corrected averages new names, because the state needs the uncorrected ones.",
            "Write one line each for t, the two averages, m, v and the move. "
            "Return a dictionary of the first three.",
        ],
        explanation="At the first step, m is g and v is g². So the first move has the size η, as in RPROP.",
    ),
    Concept(
        name="which_optimizer",
        lesson="08",
        question="You have ten million patterns, and can afford only a few epochs. What do you try first?",
        options=[
            ("Adam, on mini-batches", "It takes many steps in each epoch, and noise does not stop it."),
            ("RPROP, on mini-batches", "The noise flips the signs, so its step sizes shrink to almost 0."),
            ("RPROP, on all the patterns", "A few epochs would be only a few steps."),
            ("Adam, on all the patterns", "That too gives only one step in each epoch."),
        ],
        right="a",
        hints=[
            "How many steps does one epoch give, with all the patterns?",
            "So do you want mini-batches?",
            "Which optimizer still works when the gradients are noisy?",
        ],
        explanation="Large data needs mini-batches, and mini-batches rule out RPROP.",
    ),
    Written(
        name="any_units",
        lesson="08",
        rubric={
            "Uses the chain rule to show that no sign changes.": 2,
            "Says that gradient descent's rate is multiplied by 1,000, or by $1/E$.": 1,
            "Compares the directions $(-3, -1)$ and $(-1, -1)$.": 1,
        },
        hints=[
            "What does multiplying E by a positive number do to each sign?",
            r"By the chain rule, the gradient of $f(E)$ is $f'(E)\,\nabla E$.",
            "For the last part, draw the two moves as arrows.",
        ],
        explanation=r"""
The gradient of $f(E)$ is $f'(E)\,\nabla E$, and $f' > 0$, so every sign is unchanged. iRprop− uses nothing
but the signs, so it takes exactly the same path. Gradient descent's rate is in effect multiplied by $f'(E)$:
by 1,000 in the first case, and by $1/E$ for the logarithm.

For the gradient (3, 1), gradient descent moves along (−3, −1), and RPROP along (−1, −1). So RPROP does not
move exactly against the gradient. It still goes downhill, because each weight moves the right way.
""",
    ),
    Compute(
        name="two_rmsprop_moves",
        lesson="08",
        draw=lambda rng: {
            "w": tenths(rng, low=-2, high=2),
            "a": tenths(rng, low=0.2, high=3),
            "rate": tenths(rng, low=0.1, high=0.5),
            "g1": tenths(rng, low=-5, high=5),
            "g2": tenths(rng, low=-5, high=5),
        },
        question=r"Now $w = {w}$ and $a = {a}$, and $\eta = {rate}$. "
        r"The next two gradients are ${g1}$ and ${g2}$.",
        solve=_two_rmsprop_moves,
        parts=("first", "average", "second"),
        labels=("$w$ after step 1", "$a$ after step 2", "$w$ after step 2"),
        mistakes=[
            Mistake("it moves uphill", "The move has a minus sign.", ("- rate", "+ rate")),
            Mistake("the root is missing", "Divide by the square root of the average.", ("np.sqrt", "")),
            Mistake(
                "the old average is the divisor",
                "Update the average first, and then move.",
                ("sqrt(a1)", "sqrt(a)"),
                ("sqrt(a2)", "sqrt(a1)"),
            ),
            Mistake(
                "the average is not remembered",
                "The second update starts from the result of the first.",
                ("0.9 * a1", "0.9 * a"),
            ),
        ],
        hints=[
            "Update the average before you move.",
            "The square of a negative gradient is positive.",
            "The second step starts from the new average and the new weight.",
        ],
        explanation="The first step gives $w = {first:.3f}$. "
        "The average then becomes {average:.3f}, and $w$ becomes {second:.3f}.",
    ),
]
