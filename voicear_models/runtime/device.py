"""Which hardware this process should use."""

import logging
import os
import shutil

from voicear_text.errors import VoicearError

logger = logging.getLogger(__name__)


def default_device() -> str:
    """This rank's GPU if torch can run on it, else "cpu". Torch is imported only on a machine with NVIDIA's driver."""
    if shutil.which("nvidia-smi"):
        import torch

        if torch.cuda.is_available():
            device = f"cuda:{int(os.environ.get('LOCAL_RANK', 0)) % torch.cuda.device_count()}"
            if not (fault := _fault(device)):
                return device
            logger.warning("Using the CPU, because torch cannot run on %s: %s", device, fault)
    return "cpu"


def choose_device(device: str | None) -> str:
    """The default device, or the one asked for once it is known to work."""
    if device not in (None, "cpu") and (fault := _fault(str(device))):
        raise VoicearError(f"torch cannot run on the device {device!r}: {fault}")
    return str(device or default_device())


def _fault(device: str) -> str | None:
    """Torch reports a card as available even if it was built without kernels for it, so run one."""
    import torch

    try:
        (torch.ones(1, device=device) + 1).item()
    except (AssertionError, ImportError, RuntimeError) as error:
        return str(error).strip().splitlines()[0]
    return None


def cores() -> int:
    """This process's share of the CPU cores, when a launcher has started several ranks."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, usable // int(os.environ.get("LOCAL_WORLD_SIZE", 1)))
