"""Notice, in about a millisecond, that a network's weights have changed in memory."""

import torch

SAMPLE = 64


def stamp(model: torch.nn.Module) -> object:
    """Compare two with `==`.

    Each tensor's address and version tell of most changes. Fused optimisers and writes through `.data` leave the
    version as it is, so some of its values are taken too.
    """
    tensors = [parameter.detach() for parameter in model.parameters()]
    marks = [(tensor.data_ptr(), tensor.is_inference() or tensor._version) for tensor in tensors]
    values = torch.cat([tensor.flatten()[:: tensor.numel() // SAMPLE + 1].cpu() for tensor in tensors])
    return marks, values.float().numpy().tobytes()
