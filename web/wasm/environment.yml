# The toolchain that gives the committed WebAssembly byte for byte, on x86-64 Linux.
channels:
  - conda-forge
dependencies:
  - rust=1.96.0
  - rust-std-wasm32-unknown-unknown=1.96.0
