"""What `craft train describer` and `craft evaluate describer` do. See docs/describing.md."""

from core.training.describer.commands import evaluate, train

__all__ = ["evaluate", "train"]
