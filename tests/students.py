"""A student at a real kernel, who adds, edits, runs and deletes cells as a notebook program would."""

import copy

from classes import code
from jupyter_client.manager import start_new_kernel
from nbformat.v4 import output_from_msg


class Kernel:
    def __init__(self, folder):
        self.folder = folder
        self._manager, self._client = start_new_kernel(cwd=str(folder))

    def execute(self, source, **options):
        """The reply, and the outputs."""
        outputs = []

        def keep(message):
            if message["msg_type"] in ("execute_result", "display_data", "stream", "error"):
                outputs.append(output_from_msg(message))

        reply = self._client.execute_interactive(
            source, output_hook=keep, allow_stdin=False, stop_on_error=False, timeout=120, **options
        )
        return reply["content"], outputs

    def restart(self):
        """What a restart forgets, without the seconds that it takes."""
        self.execute(
            "import coursekit.exercises.study as s; s._own_numbers.clear()\n"
            "get_ipython().reset(new_session=True); get_ipython().compile.reset_compiler_flags()",
            silent=True,
        )

    def close(self):
        self._client.stop_channels()
        self._manager.shutdown_kernel(now=True)


class Student:
    """`saw` holds what each exercise's last check showed, and `checked` the value that it was given."""

    def __init__(self, kernel, paper):
        self.kernel, self.paper, self.cells = kernel, paper, paper.cells
        self.saw, self.checked = {}, {}
        self.restart()

    def restart(self):
        self.kernel.restart()
        self.run_lessons("import coursekit as ck")

    def cell(self, name, role="answer"):
        return self.cells[self.paper.at(name, role)]

    def place(self, cell):
        return next(k for k, other in enumerate(self.cells) if other is cell)

    def run(self, cell):
        reply, cell["outputs"] = self.kernel.execute(cell["source"])
        cell["execution_count"] = reply["execution_count"]
        return cell

    def run_lessons(self, words):
        """Run the first of the lesson's cells that holds these words."""
        self.run(next(cell for cell in self.cells if cell["cell_type"] == "code" and words in cell["source"]))

    def answer(self, name, source):
        self.cell(name)["source"] = source
        return self.run(self.cell(name))

    def add(self, source, below, run=True):
        self.cells.insert(self.place(below) + 1, cell := code(source))
        return self.run(cell) if run else cell

    def delete(self, cell):
        del self.cells[self.place(cell)]

    def check(self, name, below=None):
        """Run the given check, or a copy of it in a new cell."""
        given = self.cell(name, "check")
        cell = self.add(given["source"], below) if below else self.run(given)
        self.saw[name] = cell["outputs"][-1].get("data", {}).get("text/plain", "error")[0]
        reply, _ = self.kernel.execute("", silent=True, user_expressions={"it": name})
        self.checked[name] = reply["user_expressions"]["it"].get("data", {}).get("text/plain")
        return cell

    def handed_in(self, cleared):
        paper = copy.deepcopy(self.paper)
        for cell in (cell for cell in paper.cells if cleared and cell["cell_type"] == "code"):
            cell.update(outputs=[], execution_count=None)
        return paper
