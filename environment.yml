# Craft with a Python of its own, for micromamba or conda. docs/installing.md has the commands.
name: craft
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - --constraint requirements.lock
      - .
