name: Test and package

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The Linux build runs on systems at least as new as the one it was made on.
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: constraints.txt
      - name: Install system packages
        if: runner.os == 'Linux'
        run: sudo "$(command -v python)" -B build_scripts/system_packages.py
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --no-progress --yes
      - name: Enlarge the screen, since the tests' windows are real
        if: runner.os == 'Windows'
        shell: powershell
        run: Set-DisplayResolution -Width 1920 -Height 1080 -Force
      - name: Lint
        if: runner.os == 'Linux'
        run: python build_scripts/dev.py lint
      - name: Test
        run: python build_scripts/dev.py test
      - name: Package
        run: python build_scripts/dev.py package
      - name: Try the package, and on Windows the installer
        run: python build_scripts/dev.py test -m packaged
      - uses: actions/upload-artifact@v4
        with:
          name: dtree-gui-${{ runner.os }}
          path: |
            dist/*.tar.gz
            dist/*.zip
            dist/*-setup.exe
            dist/*.dmg
            dist/*.whl
          if-no-files-found: error
