"""Exercises of lesson 19: a language model."""

from typing import Any

import numpy as np

from ..arrays import Array
from ..checker import Code, Compute, Concept, Function, Mistake, tenths


def letter_windows(codes: list[int], length: int) -> tuple[Array, Array]:
    padded = [0] * length + list(codes) + [0]
    windows = [padded[t : t + length] for t in range(len(codes) + 1)]
    return np.array(windows), np.array(padded[length:])


def smoothed(counts: Array, fallback: Array, strength: float) -> Array:
    totals = counts.sum(axis=1, keepdims=True)
    return (counts + strength * fallback) / (totals + strength)


def embed(table: Any, windows: Array) -> Any:
    return table[windows].reshape(len(windows), -1)


def with_temperature(sums: Array, temperature: float) -> Array:
    powers = np.exp((sums - sums.max()) / temperature)
    return powers / powers.sum()


def _embedded(embed: Function, table: Array, windows: Array) -> Array:
    from coursekit.kernels.autodiff import Tensor, value_of  # the grader runs this function alone

    return value_of(embed(Tensor(table, [], []), windows))


def _word_score(first: float, second: float, end: float) -> tuple[float, ...]:
    error = -(np.log(first) + np.log(second) + np.log(end)) / 3
    return error, np.exp(error)


def _block_weights(d: int, times: int, blocks: int) -> tuple[float, ...]:
    attention = 4 * d * d
    mlp = 2 * times * d * d
    return blocks * mlp / 1e6, mlp / (mlp + attention)


def _shares(rng: np.random.Generator, P: int, m: int) -> Array:
    return (1 + rng.multinomial(10 - m, np.ones(m) / m, P)) / 10


EXERCISES = [
    Code(
        name="letter_windows",
        lesson="19",
        reference=letter_windows,
        parts=("windows", "targets"),
        draw=lambda rng: [
            (rng.integers(1, 27, letters).tolist(), length)
            for letters, length in [(2, 1), (1, 2), (3, 2), (2, 4), (6, 3)]
        ],
        mistakes=[
            Mistake(
                "the end of the word is not a target",
                "The model must learn where words stop. The last target is 0.",
                (" + [0]\n", "\n"),
                (" + 1)", ")"),
            ),
            Mistake(
                "the target is inside its own window",
                "A window ends just before its target.",
                ("t : t + length", "t + 1 : t + length + 1"),
            ),
            Mistake(
                "the newest letter comes first",
                "Keep the order of the word.",
                ("length] for", "length][::-1] for"),
            ),
        ],
        hints=[
            "First build one list: `length` zeros, the codes, and one more zero.",
            "The targets are that list without its first `length` entries.",
            "Window number t is `padded[t : t + length]`.",
        ],
        explanation="This is lesson 15's sliding window. The zeros let it start at the first letter.",
    ),
    Compute(
        name="word_score",
        lesson="19",
        draw=lambda rng: {name: int(rng.integers(4, 60)) / 100 for name in ("first", "second", "end")},
        question="The model gives the first letter the probability {first}, the second {second}, and the "
        "end {end}.",
        solve=_word_score,
        parts=("error", "perplexity"),
        labels=("The cross-entropy", "The perplexity"),
        tolerance=0.006,
        mistakes=[
            Mistake("the logarithms are to base 10", "ln is the natural logarithm.", ("np.log", "np.log10")),
            Mistake("a sum is used in place of a mean", "Divide by the three predictions.", (" / 3", "")),
            Mistake("the end is not counted", "It is a prediction too.", (" + np.log(end)) / 3", ") / 2")),
        ],
        hints=[
            "There are three predictions.",
            "Take the natural logarithm of each probability, and change its sign.",
            "Keep four decimals of the mean, before you take its exponential.",
        ],
        explanation="The mean of the three values of −ln p is {error:.3f}, and its exponential is "
        "{perplexity:.3f}.",
    ),
    Code(
        name="smoothed",
        lesson="19",
        reference=smoothed,
        draw=lambda rng: [
            (np.array([[3, 1, 0]]), _shares(rng, 1, 3), 2),
            (np.array([[0, 0], [5, 2]]), _shares(rng, 2, 2), 3),
            (rng.integers(0, 9, (4, 3)), _shares(rng, 4, 3), 0.5),
        ],
        mistakes=[
            Mistake(
                "the total leaves out the extra counts",
                "Each row must add up to 1.",
                ("(totals + strength)", "(totals + 1e-12)"),
            ),
            Mistake(
                "one total serves all the rows",
                "Each window has its own: `axis=1`.",
                ("axis=1, keepdims=True", ""),
            ),
            Mistake(
                "the fallback is not multiplied", "It counts k times.", ("strength * fallback", "fallback")
            ),
            Mistake(
                "each symbol gets all the extra counts",
                "The fallback shares them out.",
                ("strength * fallback", "strength"),
            ),
        ],
        hints=[
            "Find each row's total first.",
            "`keepdims=True` keeps the totals as a column.",
            "Put brackets round the top of the fraction, and round the bottom.",
        ],
        explanation="With many counts, the counts decide. With none, the result is the fallback.",
    ),
    Code(
        name="embed",
        lesson="19",
        reference=embed,
        through=_embedded,
        draw=lambda rng: [
            (tenths(rng, 3, 2), np.array([[2, 0]])),
            (tenths(rng, 4, 2), np.array([[1, 3], [2, 1]])),
            (tenths(rng, 5, 3), rng.integers(0, 5, (4, 2))),
        ],
        mistakes=[
            Mistake(
                "the rows are not joined",
                "An MLP reads one flat row for each pattern.",
                (".reshape(len(windows), -1)", ""),
            ),
            Mistake(
                "the embeddings are added",
                "That would forget the letters' order.",
                (".reshape(len(windows), -1)", ".sum(axis=1)"),
            ),
            Mistake(
                "all the patterns are in one row",
                "Keep one row for each pattern.",
                ("len(windows), -1", "1, -1"),
            ),
            Mistake(
                "the two lengths in `reshape` are swapped",
                "The first length is the number of rows, and we need one row for each pattern.",
                ("len(windows), -1", "-1, len(windows)"),
            ),
        ],
        hints=[
            "Index the table with the whole array of windows.",
            "`table[windows]` has the shape (P, length, size).",
            "Reshape it to P rows. A length of −1 means: whatever fits.",
        ],
        explanation="Lesson 17's `index_back` sends each gradient to the row that it came from.",
    ),
    Concept(
        name="unseen_window",
        lesson="19",
        question="Suppose that, in some training words, *n* often follows *ba*, but *bo* never occurs. "
        "Why can the network still give *n* a good probability after *bo*?",
        options=[
            (
                "It has stored every training word.",
                "That would not help with a window that is in none of them.",
            ),
            (
                "Its softmax gives every letter the same probability.",
                "It would then be no better than guessing.",
            ),
            ("It has seen the held-out words.", "They were never used for training."),
            (
                "*a* and *o* have similar embeddings.",
                "Similar inputs give similar outputs, so what it learns for *a* also serves for *o*.",
            ),
        ],
        right="d",
        hints=[
            "What does the hidden layer read, in place of the letters?",
            "Which letters behave alike?",
            "A network gives nearby inputs nearby outputs.",
        ],
        explanation="A counting model knows nothing of which letters are alike.",
    ),
    Code(
        name="with_temperature",
        lesson="19",
        reference=with_temperature,
        draw=lambda rng: [
            *((tenths(rng, m), temperature) for m, temperature in [(2, 1), (2, 2), (3, 0.5), (5, 1.5)]),
            (np.array([9.0, 20.0, 19.99]), 0.01),
        ],
        mistakes=[
            Mistake(
                "the temperature multiplies",
                "A high temperature must bring the sums closer together.",
                ("/ temperature", "* temperature"),
            ),
            Mistake(
                "the temperature is outside exp",
                "There it cancels. Divide the sums.",
                (") / temperature)", ")) / temperature"),
            ),
            Mistake("large sums overflow", "Subtract the largest sum first.", (" - sums.max()", "")),
        ],
        hints=[
            "This is lesson 05's softmax, for one row.",
            "Subtract the largest sum, and then divide by the temperature.",
            "Take exponentials, and divide by their total.",
        ],
        explanation="Near 0, the largest sum takes all the probability. A high temperature makes all equal.",
    ),
    Compute(
        name="block_weights",
        lesson="19",
        draw=lambda rng: {
            "d": 128 * int(rng.integers(2, 17)),
            "times": int(rng.integers(3, 7)),
            "blocks": int(rng.integers(6, 33)),
        },
        question="There are {blocks} blocks, with $d = {d}$. Each MLP has {times} times $d$ hidden units.",
        solve=_block_weights,
        parts=("millions", "share"),
        labels=("Millions of weights", "The share"),
        tolerance=0.006,
        mistakes=[
            Mistake(
                "the MLP has only one matrix",
                "It has one into the hidden units, and one out of them.",
                ("2 * times", "times"),
            ),
            Mistake("only one block is counted", "Each block has its own MLP.", ("blocks * mlp", "mlp")),
            Mistake(
                "the MLP is compared with the attention alone",
                "Divide by the weights of both.",
                ("(mlp + attention)", "attention"),
            ),
        ],
        hints=[
            "The MLP has two matrices of the same size.",
            "Each has d times the number of hidden units.",
            "For the share, d² cancels.",
        ],
        explanation="The MLPs have {millions:.2f} million weights, which is the share {share:.3f}.",
    ),
]
