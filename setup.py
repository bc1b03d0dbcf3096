"""Names the packages, which live in three top-level folders, and the optional Rust extension.

The rest is in pyproject.toml.
"""

import os

from setuptools import find_packages, setup
from setuptools_rust import RustExtension

setup(
    packages=[*find_packages(include=["fairdeal", "fairdeal.*"]), *find_packages("cli"), "fairdeal_vectors"],
    package_dir={"fairdeal": "fairdeal", "fairdeal_cli": "cli/fairdeal_cli", "fairdeal_vectors": "vectors"},
    rust_extensions=[
        RustExtension(
            "fairdeal.crypto._native",
            "native/Cargo.toml",
            args=["--config", "native/simd.toml"],
            # An editable install would otherwise get a debug build.
            debug=False,
            optional=os.environ.get("FAIRDEAL_REQUIRE_NATIVE", "") in ("", "0"),
        )
    ],
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
