"""The paper's measures and baselines, and the tables and pictures that are made from them."""
