"""Names the packages, which live in three top-level folders. The rest is in pyproject.toml."""

from setuptools import find_packages, setup

setup(
    packages=[*find_packages(include=["fairdeal", "fairdeal.*"]), *find_packages("cli"), "fairdeal_vectors"],
    package_dir={"fairdeal": "fairdeal", "fairdeal_cli": "cli/fairdeal_cli", "fairdeal_vectors": "vectors"},
)
