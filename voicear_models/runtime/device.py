"""Which hardware this process should use."""

import os
import shutil


def default_device() -> str:
    """This rank's GPU if torch can use one, else "cpu". Torch is imported only on a machine with NVIDIA's driver."""
    if shutil.which("nvidia-smi"):
        import torch

        if torch.cuda.is_available():
            return f"cuda:{int(os.environ.get('LOCAL_RANK', 0)) % torch.cuda.device_count()}"
    return "cpu"


def cores() -> int:
    """This process's share of the CPU cores, when a launcher has started several ranks."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, usable // int(os.environ.get("LOCAL_WORLD_SIZE", 1)))
