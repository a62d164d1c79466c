"""The stage: the frame, what the models thought of it, and the handles that edit it."""
