name: Test and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest, ubuntu-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Tests and static checks
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Tests
        if: runner.os != 'Linux'
        run: python installer/start.py test

  minimums:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python installer/retest.py minimums

  build:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest, ubuntu-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    env:
      SAMPLE: resources/sample/donors.csv
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - run: python installer/build.py

      - name: Install, run the sample and uninstall
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $program = "$env:LOCALAPPDATA\Programs\Dedupe Workbench"
          Start-Process (Get-Item dist\*-setup.exe).FullName /S -Wait
          & "$program\dedupe-workbench.exe" run $env:SAMPLE --out results
          if ($LASTEXITCODE) { throw "The installed command failed." }
          Start-Process "$program\uninstall.exe" /S -Wait
          if (Test-Path $program) { throw "The uninstaller left the program's folder." }
      - name: Open the disk image and run the sample
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg -mountpoint image -nobrowse
          "image/Dedupe Workbench.app/Contents/MacOS/dedupe-workbench" run "$SAMPLE" --out results
      - name: Install, run the sample and remove
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install --yes ./dist/*.deb
          dedupe-workbench run "$SAMPLE" --out results
          sudo apt-get remove --yes dedupe-workbench

      - uses: actions/upload-artifact@v5
        with:
          name: installer-${{ runner.os }}
          path: |
            dist/*-setup.exe
            dist/*.dmg
            dist/*.deb
          if-no-files-found: error
