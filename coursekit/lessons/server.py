"""JupyterLab, set up for labs."""

from collections.abc import Sequence
from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyterlab.labapp import LabApp


class UndelayedConnection(ZMQChannelsWebsocketConnection):
    """TCP holds a short message back until the last is acknowledged, which takes 40 ms.

    The browser waits for just such a message after each frame, before it sends a control's next value.
    """

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


def launch(options: Sequence[str]) -> None:
    connection = f"--ServerApp.kernel_websocket_connection_class={__name__}.{UndelayedConnection.__name__}"
    LabApp.launch_instance([connection, *options])
